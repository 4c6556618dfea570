"""How the commands and the workers tune their own process. The Python API leaves its caller's alone."""

import gc


def collect_garbage_seldom() -> None:
    """What is loaded stays for good, and the young objects are a few decisions, which hold few cycles."""
    gc.freeze()
    gc.set_threshold(20_000)

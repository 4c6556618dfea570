"""Plain text."""

import re

from charset_normalizer import from_bytes

from kivonat.errors import Refused

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1250"]
# NUL is left out: real decisions come padded with it.
_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19\x1b-\x1d\x7f-\x9f\ufffd]")
_SAMPLE = 20_000
_MOST_CONTROLS = 0.02


def decode(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False).best()
    text = str(match)
    if match is None or len(_CONTROLS.findall(text, 0, _SAMPLE)) > _MOST_CONTROLS * len(text[:_SAMPLE]):
        raise Refused("unreadable", "the file is binary, or text that is not UTF-8, UTF-16 or Windows-1250")
    return text.lstrip("\ufeff")

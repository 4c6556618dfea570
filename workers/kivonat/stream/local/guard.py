"""Runs a program that cannot watch the lifeline itself: `guard SCRATCH COMMAND...`.

SCRATCH is a folder to delete afterwards, or empty if the program's data is to be kept.
"""

import select
import shutil
import subprocess
import sys
from contextlib import suppress

_STOP_SECONDS = 20


def main(scratch: str, *command: str) -> int:
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    while process.poll() is None and not select.select([sys.stdin], [], [], 0.2)[0]:
        pass
    if not scratch:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(_STOP_SECONDS)
    process.kill()
    status = process.wait()
    if scratch:
        shutil.rmtree(scratch, ignore_errors=True)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

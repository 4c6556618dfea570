"""A child process on a lifeline: its standard input closes when we stop it, and also when we are killed."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO

_STOP_SECONDS = 30


@contextmanager
def child(
    module: str,
    *arguments: str,
    log: IO[bytes] | None = None,
    variables: Mapping[str, str | None] | None = None,
) -> Iterator["subprocess.Popen[bytes]"]:
    """A variable whose value is None is taken out of the environment."""
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", **(variables or {})}
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.{module}", *arguments],
        stdin=subprocess.PIPE,
        stdout=log or subprocess.DEVNULL,
        stderr=log,
        bufsize=0,
        env={name: value for name, value in environment.items() if value is not None},
        start_new_session=True,  # Ctrl-C reaches us alone, so workers stop before their broker
    )
    try:
        yield process
    finally:
        assert process.stdin
        process.stdin.close()
        try:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_STOP_SECONDS)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

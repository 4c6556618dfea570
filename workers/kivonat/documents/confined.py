"""A process of its own for a native library, whose time and memory cannot be counted beforehand."""

import os
import pickle
import resource
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from math import ceil
from typing import TypeVar

from kivonat.errors import Refused

Value = TypeVar("Value")

_ONE_AT_A_TIME = threading.Lock()


class Stopped(Exception):
    """The process reached a limit, or crashed."""


def read_confined(read: Callable[[bytes], Value], data: bytes, cpu_seconds: int, megabytes: int) -> Value:
    with _ONE_AT_A_TIME:
        if _helper(os.getpid()).poll() is not None:
            _helper.cache_clear()
        helper = _helper(os.getpid())
        assert helper.stdin and helper.stdout
        try:
            pickle.dump((read, data, cpu_seconds, megabytes), helper.stdin)
            helper.stdin.flush()
            answer: Value | Refused = pickle.load(helper.stdout)
        except BaseException as error:
            _helper.cache_clear()
            helper.kill()
            helper.communicate()
            if isinstance(error, EOFError | BrokenPipeError | pickle.UnpicklingError):
                raise Stopped from None
            raise
    if isinstance(answer, Refused):
        raise answer
    return answer


@cache
def _helper(_owner: int) -> "subprocess.Popen[bytes]":
    """It is kept for the next file, and ends with its owner, when the pipe closes."""
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def _limit(kind: int, value: int) -> None:
    with suppress(ValueError):  # a lower limit is in force, or the system has none of this kind
        resource.setrlimit(kind, (value, resource.getrlimit(kind)[1]))


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _limit(resource.RLIMIT_CORE, 0)
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        read, data, cpu_seconds, megabytes = pickle.load(sys.stdin.buffer)
        _limit(resource.RLIMIT_CPU, ceil(time.process_time()) + cpu_seconds)
        _limit(resource.RLIMIT_DATA, megabytes * 10**6)
        try:
            answer = read(data)
        except Refused as refusal:
            answer = refusal
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()

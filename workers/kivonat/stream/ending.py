"""How a worker's process ends, or starts afresh. It never unwinds: Faust would commit on the way out."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from typing import NoReturn

from aiokafka import errors

from kivonat.errors import SetupError
from kivonat.stream.adapter.consumer import SESSION_SECONDS, OffsetsLost
from kivonat.stream.connections import NoBroker
from kivonat.stream.denial import denial_in

log = logging.getLogger("worker")

FAILED, WRONG_SETUP, START_AGAIN = 1, 2, 75
RESTARTED = "KIVONAT_WORKER_RESTARTED"

_PASSING = (
    OffsetsLost,
    ConnectionError,
    TimeoutError,
    errors.KafkaTimeoutError,
    errors.OutOfOrderSequenceNumber,
    errors.UnknownProducerId,
    errors.IllegalStateError,
)


stopping = threading.Event()


def is_restart() -> bool:
    return RESTARTED in os.environ


def abort(error: BaseException, has_connected: bool = True) -> NoReturn:
    """End the process. If a new connection may cure the error, restart from the committed offsets."""
    error = denial_in(error) or error
    is_outage = isinstance(error, NoBroker) and (has_connected or is_restart())
    if is_outage or isinstance(error, _PASSING) or getattr(error, "retriable", False):
        _start_afresh(type(error).__name__)
    # Another exception's own words may quote a decision.
    log.error(
        "stopped: %s", error if isinstance(error, SetupError | errors.KafkaError) else type(error).__name__
    )
    os._exit(WRONG_SETUP if isinstance(error, SetupError) else FAILED)


def _start_afresh(why: str) -> NoReturn:
    if stopping.is_set():
        os._exit(0)
    log.warning("starting afresh after %s", why)
    if multiprocessing.parent_process():
        os._exit(START_AGAIN)
    os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {RESTARTED: "1"})


def leave_if_paused() -> None:
    """After a long SIGSTOP the partitions are another's, so what is still unsent must never be sent."""
    ticks = [time.monotonic()] * 2

    def tick() -> None:
        while True:
            ticks[:] = ticks[1], time.monotonic()
            time.sleep(0.5)

    def on_continue(*_: object) -> None:
        if time.monotonic() - ticks[0] > SESSION_SECONDS - 2:
            time.sleep(0.1)  # a SIGTERM that was sent during the pause may be on its way to another thread
            _start_afresh("a pause")

    threading.Thread(target=tick, daemon=True).start()
    signal.signal(signal.SIGCONT, on_continue)

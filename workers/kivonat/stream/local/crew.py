"""Runs a worker for each pickled job on standard input, until that closes or a setup proves wrong.

The libraries are imported once, while the broker starts, and the workers are forked with them.
"""

import gc
import multiprocessing
import os
import pickle
import sys
import threading
import time
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from kivonat.stream.ending import RESTARTED, START_AGAIN, WRONG_SETUP
from kivonat.stream.job import Job
from kivonat.stream.worker import run_worker

_STOP_SECONDS = 10
_RESTART_SECONDS = 1


def main() -> int:
    try:
        jobs, is_temporary = pickle.load(sys.stdin.buffer)
    except EOFError:
        return 0
    gc.freeze()  # keeps the imported pages shared
    workers = list(map(_start, jobs))
    os.environ[RESTARTED] = "1"
    is_sound = True
    while is_sound and sys.stdin.fileno() not in wait(
        [sys.stdin.fileno(), *(each.sentinel for each in workers)]
    ):
        time.sleep(_RESTART_SECONDS)
        for number, worker in enumerate(workers):
            if worker.exitcode is None:
                continue
            is_sound = is_sound and worker.exitcode != WRONG_SETUP
            if worker.exitcode != START_AGAIN:
                print(
                    f"kivonat: the {worker.name} worker ended with status {worker.exitcode}", file=sys.stderr
                )
            if is_sound:
                workers[number] = _start(jobs[number])
    for worker in workers:
        if is_temporary:
            worker.kill()
        else:
            worker.terminate()
    for worker in workers:
        worker.join(_STOP_SECONDS)
        worker.kill()
    return 0 if is_sound else 1


def _start(job: Job) -> BaseProcess:
    worker = multiprocessing.get_context("fork").Process(target=_work, args=(job,), name=job.stage)
    worker.start()
    return worker


def _work(job: Job) -> None:
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    run_worker(job)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


if __name__ == "__main__":
    os._exit(main())  # unloading the libraries would only keep the user waiting

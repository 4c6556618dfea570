"""Runs a worker for each pickled job on standard input, until that closes or one of them ends.

The libraries are imported once, while the broker starts, and the workers are forked with them.
"""

import gc
import multiprocessing
import os
import pickle
import sys
import threading
from multiprocessing.connection import wait

from kivonat.stream.job import Job
from kivonat.stream.worker import run_worker

_STOP_SECONDS = 10


def main() -> int:
    try:
        jobs, is_temporary = pickle.load(sys.stdin.buffer)
    except EOFError:
        return 0
    gc.freeze()  # keeps the imported pages shared
    fork = multiprocessing.get_context("fork")
    workers = [fork.Process(target=_work, args=(job,), name=job.stage) for job in jobs]
    for worker in workers:
        worker.start()
    ended = wait([sys.stdin.fileno(), *(worker.sentinel for worker in workers)])
    failed = [worker for worker in workers if worker.sentinel in ended]
    for worker in workers:
        if is_temporary:
            worker.kill()
        else:
            worker.terminate()
    for worker in workers:
        worker.join(_STOP_SECONDS)
        worker.kill()
    for worker in failed:
        print(f"kivonat: the {worker.name} worker ended with status {worker.exitcode}", file=sys.stderr)
    return 1 if failed else 0


def _work(job: Job) -> None:
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    run_worker(job)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


if __name__ == "__main__":
    os._exit(main())  # unloading the libraries would only keep the user waiting

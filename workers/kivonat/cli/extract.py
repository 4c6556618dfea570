"""`kivonat extract`: files to results, with no broker."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import Annotated

from cyclopts import Parameter, validators
from threadpoolctl import threadpool_limits

from kivonat.cli.cards import print_answers
from kivonat.cli.options import DEFAULT_SETUP, AsJson, ListingFile, Paths, SetupOptions, required
from kivonat.cli.output import say
from kivonat.documents import Item, Unread, scan_paths, to_item
from kivonat.errors import Refused
from kivonat.messages import Decision, Result, Withdrawal
from kivonat.stages.pipeline import summarise_batch
from kivonat.stages.setup import Setup

Input = Item | Unread
Answer = tuple[str, Result | Withdrawal | Refused]

# A batch is large enough to hide the cost of sending it, and small enough to keep memory flat.
BATCH_INPUTS = 40
_BATCH_BYTES = 1_500_000
_BATCHES_PER_JOB = 4


def extract(
    *paths: Paths,
    listing: ListingFile = None,
    as_json: AsJson = False,
    explain: bool = False,
    jobs: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=256))] = 1,
    setup: SetupOptions = DEFAULT_SETUP,
) -> int:
    """Print the extract of each decision in these files and folders. Needs no broker.

    Parameters
    ----------
    explain
        Show every segment of the text, with its role and score.
    jobs
        How many processes share the work. Results keep the order of the input.
    """
    setup.verify()
    inputs = scan_paths(required(paths), listing=listing, say=say)
    if jobs == 1:
        return print_answers(_in_turn(inputs, setup, explain), as_json)
    # Forking saves importing everything again. It is safe on Linux, until the progress bar starts its thread.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(jobs, context, _start_job)
    try:
        pool.submit(int).result()
        return print_answers(_in_parallel(pool, jobs, inputs, setup, explain), as_json)
    finally:
        pool.shutdown(cancel_futures=True)


def _in_turn(inputs: Iterable[Input], setup: Setup, explain: bool) -> Iterator[Answer]:
    # The matrices are small: more BLAS threads only spin.
    with threadpool_limits(1):
        for batch in _batches(inputs):
            yield from _answer_batch(batch, setup, explain)


def _in_parallel(
    pool: Executor, jobs: int, inputs: Iterable[Input], setup: Setup, explain: bool
) -> Iterator[Answer]:
    waiting: deque[Future[list[Answer]]] = deque()
    for batch in _batches(inputs):
        waiting.append(pool.submit(_answer_batch, batch, setup, explain))
        if len(waiting) >= jobs * _BATCHES_PER_JOB:
            yield from waiting.popleft().result()
    while waiting:
        yield from waiting.popleft().result()


def _batches(inputs: Iterable[Input]) -> Iterator[list[Input]]:
    batch: list[Input] = []
    size = 0
    for scanned in inputs:
        batch.append(scanned)
        if isinstance(scanned, Unread):
            size += len(scanned.document.data)
        elif isinstance(scanned.content, Decision):
            size += len(scanned.content.text)
        if len(batch) == BATCH_INPUTS or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _answer_batch(batch: list[Input], setup: Setup, explain: bool) -> list[Answer]:
    items = list(map(to_item, batch))
    decisions = [content for _, content in items if isinstance(content, Decision)]
    results = iter(summarise_batch(decisions, setup, explain=explain))
    return [
        (origin, next(results) if isinstance(content, Decision) else content) for origin, content in items
    ]


def _start_job() -> None:
    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

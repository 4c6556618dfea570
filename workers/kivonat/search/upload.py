"""The extract of an upload. It stands apart from the pages, so that its process need not load them."""

from threadpoolctl import threadpool_limits

from kivonat.documents import read_bytes
from kivonat.errors import Refused
from kivonat.messages import Decision, Result
from kivonat.stages.pipeline import summarise
from kivonat.stages.setup import Setup


def summarise_upload(name: str, data: bytes, setup: Setup) -> Result:
    items = read_bytes(name, data)
    first = next(items, None)
    if first and isinstance(first.content, Refused):
        raise first.content
    if not first or not isinstance(first.content, Decision) or next(items, None):
        raise Refused("not_a_decision", "send exactly one decision")
    return summarise_on_one_core(first.content, setup)


def summarise_on_one_core(decision: Decision, setup: Setup) -> Result:
    with threadpool_limits(1, "blas"):
        return summarise(decision, setup)

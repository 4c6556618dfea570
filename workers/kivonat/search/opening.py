"""Choosing the back end from the place that the user names."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from kivonat.search.backend import Backend

_URL = ("http://", "https://")


def open_index(place: str, *, to_write: bool = False, rebuild: bool = False, renew: bool = False) -> Backend:
    """A folder holds the embedded index; a URL names one in OpenSearch. Only that back end is loaded.

    `renew` says that the rebuild is from the index's own results.
    """
    if place.startswith(_URL):
        from kivonat.search.opensearch import OpenSearchIndex

        return OpenSearchIndex(place, to_write=to_write, rebuild=rebuild, renew=renew)
    from kivonat.search.folder import EmbeddedIndex

    return EmbeddedIndex(Path(place), to_write=to_write, rebuild=rebuild)


def renewal_turn(place: str) -> AbstractContextManager[None]:
    if place.startswith(_URL):
        return nullcontext()
    from kivonat.search.folder import turn_to_renew

    return turn_to_renew(Path(place))

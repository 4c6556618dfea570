"""Choosing the back end from the place that the user names."""

from pathlib import Path

from kivonat.search.backend import Backend


def open_index(place: str, *, to_write: bool = False, rebuild: bool = False) -> Backend:
    """A folder holds the embedded index; a URL names one in OpenSearch. Only that back end is loaded."""
    if place.startswith(("http://", "https://")):
        from kivonat.search.opensearch import OpenSearchIndex

        return OpenSearchIndex(place, to_write=to_write, rebuild=rebuild)
    from kivonat.search.folder import EmbeddedIndex

    return EmbeddedIndex(Path(place), to_write=to_write, rebuild=rebuild)

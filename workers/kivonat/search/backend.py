"""What a back end must do, and the few kinds of query that it must know."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

from kivonat.errors import SetupError

Value = TypeVar("Value")

FORMAT = 1
RETRY_SECONDS = 2

# Terms with spaces between. Only `stems` keeps their positions.
TEXT_FIELDS = ("stems", "accented", "roots", "extract", "gist", "codes")
FACETS = ("court", "year", "area", "outcome", "act")
KEY_FIELDS = ("id", "language", "docket", "cited", "precedent", "appealed", "filters", *FACETS)
# tantivy and OpenSearch take the same aggregation, and answer it alike.
FACET_REQUEST = {name: {"terms": {"field": name, "size": 30}} for name in FACETS}


class Unavailable(SetupError):
    """The back end does not answer now, and may later."""


class Busy(SetupError):
    """Another indexer is writing to the embedded index."""


@dataclass(frozen=True)
class Term:
    field: str
    text: str
    boost: float = 1


@dataclass(frozen=True)
class Phrase:
    stems: Sequence[str]


@dataclass(frozen=True)
class Flat:
    """Matches what the query matches, with this score whatever the match."""

    query: "Query"
    score: float = 0


@dataclass(frozen=True)
class Bool:
    """Scores add up. With nothing that must match, one of `should` must."""

    must: Sequence["Query"] = ()
    should: Sequence["Query"] = ()
    must_not: Sequence["Query"] = ()


Query = Term | Phrase | Flat | Bool


def any_of(field: str, texts: Iterable[str], boost: float = 1) -> Bool:
    return Bool(should=[Term(field, text, boost) for text in texts])


@dataclass(frozen=True)
class Entry:
    """One result, ready to be written. A withdrawal has no fields."""

    id: str
    rank: tuple[int, bool]  # version, and whether it is withdrawn: the higher stands
    stored: bytes
    fields: dict[str, str | list[str]]
    day: int = 0  # YYYYMMDD, or 0


@dataclass(frozen=True)
class Found:
    total: int
    hits: list[tuple[str, float]]  # id and score


class Backend(Protocol):
    @property
    def identity(self) -> str:
        """New with every new or rebuilt index."""

    def write(self, entries: Sequence[Entry]) -> None:
        """When this returns they are safe and searchable. One that is outranked changes nothing."""

    def stored(self, ids: Sequence[str]) -> dict[str, bytes]: ...

    def search(self, query: Query, limit: int, offset: int = 0, *, by_date: bool = False) -> Found: ...

    def facets(self, query: Query) -> dict[str, dict[str, int]]: ...

    def frequencies(self, field: str, terms: Sequence[str]) -> list[int]:
        """In how many decisions each term is."""

    def close(self) -> None: ...


def open_index(place: str, *, to_write: bool = False, rebuild: bool = False) -> Backend:
    """A folder holds the embedded index; a URL names one in OpenSearch."""
    if place.startswith(("http://", "https://")):
        from kivonat.search.opensearch import OpenSearchIndex

        return OpenSearchIndex(place, to_write=to_write, rebuild=rebuild)
    from kivonat.search.embedded import EmbeddedIndex

    return EmbeddedIndex(Path(place), to_write=to_write, rebuild=rebuild)


def patiently(action: Callable[[], Value], say: Callable[[str], None]) -> Value:
    has_said = False
    while True:
        try:
            return action()
        except Unavailable as error:
            if not has_said:
                say(f"{error}. Waiting for it.")
            has_said = True
            time.sleep(RETRY_SECONDS)


def facet_counts(answer: Mapping[str, Any]) -> dict[str, dict[str, int]]:
    return {name: {each["key"]: each["doc_count"] for each in answer[name]["buckets"]} for name in FACETS}


def require_format(found: object, place: object) -> None:
    if found != FORMAT:
        raise SetupError(f"the index at {place} has format {found}; this release reads format {FORMAT}")

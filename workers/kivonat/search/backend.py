"""What a back end must do, and the few kinds of query that it must know."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar, get_args

from kivonat.errors import SetupError
from kivonat.models.vectors import Floats

Value = TypeVar("Value")
Say = Callable[[str], None]
Rank = tuple[int, bool]  # version, and whether it is withdrawn: the higher stands

FORMAT = 2
VECTOR_SCALE = 127

Part = Literal["facts", "reasoning", "headnote"]  # of a decision, to be searched alone
PARTS: tuple[Part, ...] = get_args(Part)
# Terms with spaces between. Those of the whole text and of its parts keep their positions.
PHRASE_FIELDS = ("stems", *PARTS)
TEXT_FIELDS = (*PHRASE_FIELDS, "accented", "roots", "extract", "gist")
FACETS = ("court", "year", "law_area", "area", "merits", "outcome", "act")
# `marks` takes any exact term that needs no field of its own.
KEY_FIELDS = (
    "id",
    "language",
    "docket",
    "cited",
    "spelled",
    "precedent",
    "appealed",
    "marks",
    "filters",
    *FACETS,
)


class Unavailable(SetupError):
    """The back end does not answer now, and may later."""


class NoIndex(SetupError):
    """Nothing has made an index at this place yet."""


class Damaged(SetupError):
    """The embedded index's files cannot be read, and only a rebuild helps."""


class Outdated(SetupError):
    """The index's terms were made with other stems or vectors than this process has."""


class Busy(SetupError):
    """Another indexer is writing to the embedded index."""


@dataclass(frozen=True)
class Term:
    field: str
    text: str
    boost: float = 1


@dataclass(frozen=True)
class OneOf:
    """Any of many terms, where the score does not matter."""

    field: str
    texts: Sequence[str]


@dataclass(frozen=True)
class Phrase:
    stems: Sequence[str]
    field: str = "stems"


@dataclass(frozen=True)
class Days:
    """Decided between these, both included. Each is YYYYMMDD."""

    first: int
    last: int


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


Query = Term | OneOf | Phrase | Days | Flat | Bool


def any_of(field: str, texts: Iterable[str], boost: float = 1) -> Bool:
    return Bool(should=[Term(field, text, boost) for text in texts])


@dataclass(frozen=True)
class Entry:
    """One result, ready to be written. One that is withdrawn or set aside has no fields."""

    id: str
    rank: Rank
    stored: bytes
    fields: dict[str, str | list[str]]
    day: int = 0  # YYYYMMDD, or 0
    vector: bytes = b""  # a unit vector times VECTOR_SCALE, in signed bytes


@dataclass(frozen=True)
class Found:
    total: int
    hits: list[tuple[str, float]]  # id and score


class Backend(Protocol):
    @property
    def identity(self) -> str:
        """New with every new or rebuilt index."""

    @property
    def format(self) -> int:
        """An older one is only good for `entries`, `stored` and `frequencies`."""

    @property
    def stamps(self) -> dict[str, str]:
        """What made its terms, by language. While it is outdated, `write` and `search` raise Outdated."""

    def entries(self) -> Iterator[Entry]:
        """All that it holds, without fields."""

    def write(self, entries: Sequence[Entry]) -> dict[str, str]:
        """When this returns they are safe and searchable, but for those whose id it gives, with the
        reason. One that is outranked changes nothing."""

    def promote(self) -> None:
        """Put a rebuilt index in the old one's place, in one step. Closing it before that discards it."""

    def ranks(self, ids: Sequence[str]) -> dict[str, Rank]: ...

    def stored(self, ids: Sequence[str]) -> dict[str, bytes]: ...

    def search(self, query: Query, limit: int, offset: int = 0, *, by_date: bool = False) -> Found: ...

    def nearest(self, vector: Floats, language: str, limit: int) -> list[tuple[str, float]]:
        """Ids with their cosines to this unit vector, which are above 0. The search is exact."""

    def facets(self, query: Query, names: Sequence[str] = FACETS) -> dict[str, dict[str, int]]: ...

    def frequencies(self, field: str, terms: Sequence[str]) -> list[int]:
        """In how many decisions each term is."""

    def close(self) -> None: ...


def facet_request(names: Sequence[str]) -> dict[str, Any]:
    """Both back ends take this. Each shard offers more values than are shown, or counts would be short."""
    return {name: {"terms": {"field": name, "size": 200, "shard_size": 1000}} for name in names}


def facet_counts(answer: Mapping[str, Any]) -> dict[str, dict[str, int]]:
    names = [name for name in FACETS if name in answer]
    return {name: {each["key"]: each["doc_count"] for each in answer[name]["buckets"]} for name in names}


def require_format(found: object, place: object) -> None:
    if found not in range(1, FORMAT + 1):
        raise SetupError(f"the index at {place} has format {found}; this release reads up to {FORMAT}")

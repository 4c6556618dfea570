"""What passes between the stages. Each stage makes one of these, and no stage changes another's."""

from collections.abc import Iterable

from msgspec import Struct

from kivonat.messages import (
    Area,
    Check,
    Citation,
    Decision,
    Instance,
    MadeBy,
    Merits,
    Outcome,
    Particular,
    Purpose,
    Role,
)


class Segment(Struct, frozen=True, array_like=True, gc=False):
    """A sentence or a heading."""

    start: int
    end: int
    paragraph: int | None = None


class Source(Struct, frozen=True):
    """Made by `segment`. Every offset counts in this text."""

    decision: Decision  # as the publisher gave it, but for repaired characters in its text
    language: str
    segments: list[Segment]
    accented: str | None = None  # a text that was typed without accents, with the likeliest ones

    @property
    def text(self) -> str:
        """What the stages read. Quote from the decision's own text, which has the same offsets."""
        return self.accented or self.decision.text

    def texts(self, indexes: Iterable[int]) -> list[str]:
        text = self.text
        return [text[part.start : part.end] for part in map(self.segments.__getitem__, indexes)]


class Label(Struct, frozen=True, array_like=True, gc=False):
    """Who speaks in a segment."""

    role: Role  # the part of the decision that it stands in
    retells: Role | None = None  # whose view it gives, where the reasons only repeat another
    certainty: float = 1.0  # the chance that the speaker is right, where a model judged it

    @property
    def speaker(self) -> Role:
        return self.retells or self.role


class Particulars(Struct, frozen=True):
    """Each as the publisher gave it, or else as the text shows it."""

    court: str | None = None
    case_number: str | None = None
    decided: str | None = None
    headnote: str | None = None
    inferred: list[Particular] = []  # the names of those that the text gave


class Reading(Struct, frozen=True):
    """Made by `filter`: what the decision says. Lists of numbers, but for the cues, index the segments."""

    labels: list[Label]  # one for each segment
    cues: list[int]  # one for each segment, as bits of `Cue`
    headings: list[int]
    usable: list[int]  # the whole sentences of the ruling and the grounds
    candidates: list[int]  # those that may be chosen
    particulars: Particulars
    citations: list[Citation]
    outcome: Outcome | None
    history: list[Instance] = []
    merits: Merits | None = None
    area: Area | None = None
    stated_holdings: list[int] = []  # of the ruling: an opinion's points, a rule, or a breach found


class Embedding(Struct, frozen=True):
    """Made by `embed`: the candidates as little-endian arrays, and what made them."""

    model: str
    vectoriser: str
    dimensions: int
    vectors: bytes  # int16, a unit row for each candidate
    lengths: bytes  # int32, each candidate's count of tokens
    terms: bytes  # uint32, each token's hashed stem
    rarities: bytes  # uint8, how rare each token is in the model's corpus


class Extract(Struct, frozen=True):
    """Made by `rank`."""

    chosen: list[int]  # indexes into the segments, in reading order
    purposes: list[Purpose]  # one for each of the chosen
    scores: list[float]  # one for each candidate
    swapped: list[str]  # the problem of each sentence that gave way to another
    is_short: bool
    confidence: float | None  # that the sentences tell the dispute and a holding, and that none misleads
    made_by: MadeBy
    subject: str | None = None
    keywords: list[str] = []


class Checks(Struct, frozen=True):
    """Made by `check`."""

    of_extract: Check
    of_summary: Check | None

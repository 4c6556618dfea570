"""A decision's labels: who speaks where, which sentences tell the case, and who won."""

from collections.abc import Iterable
from itertools import accumulate, chain, pairwise

import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray

from kivonat.errors import Refused
from kivonat.languages.mojibake import without_mojibake
from kivonat.languages.spelling import clean_characters, repaired_text, supported
from kivonat.messages import Role
from kivonat.models.vectors import Indexes
from kivonat.reading.mending import moved_by_mending

Spans = list[tuple[int, int]]

_SPAN_FIELDS = ("retold", "dispute", "question", "holdings", "extract", "acceptable")


class Mistake(Struct):
    """A wrong twin of one of a summary's sentences."""

    sentence: int
    text: str
    kind: str


class Summary(Struct):
    summary: list[str]
    errors: list[Mistake] = []


class Answered(Struct):
    """A question, and each sentence that answers it."""

    text: str
    answer: Spans = []
    kind: str = "questions"


class Truth(Struct):
    """docs/models.md explains the fields."""

    zones: list[tuple[int, int, Role]] = []
    retold: Spans = []
    dispute: Spans = []
    question: Spans | None = None
    holdings: Spans = []
    extract: Spans = []
    acceptable: Spans = []
    terms: list[str] = []
    area: str | None = None
    outcome: str | None = None
    merits: str | None = None
    history: list[str | None] = []
    asked: list[Answered] = []
    summary: list[str] = []
    errors: list[Mistake] = []
    summaries: list[Summary] = []

    @property
    def all_summaries(self) -> list[Summary]:
        return [each for each in (Summary(self.summary, self.errors), *self.summaries) if each.summary]

    @property
    def useful(self) -> Spans:
        return [*self.dispute, *self.holdings, *self.extract, *self.acceptable]

    def roles_at(self, spans: Indexes) -> list[Role]:
        """That of each span's middle."""
        return [
            next((role for start, end, role in self.zones if start <= middle < end), "closing")
            for middle in (spans.sum(axis=1) // 2).tolist()
        ]

    def in_clean(self, text: str, tag: str | None = None) -> "Truth":
        """With its offsets moved to where they lie once the text is repaired. The tag is its language's."""
        listed = {name: spans for name in _SPAN_FIELDS if (spans := getattr(self, name))}
        every = chain(self.zones, *listed.values(), *(each.answer for each in self.asked))
        offsets = sorted({0, *(at for span in every for at in span[:2])})
        if offsets[0] < 0 or offsets[-1] > len(text):
            raise Refused("wrong_schema", "a labelled span lies outside the text")
        if any(not 0 <= m.sentence < len(each.summary) for each in self.all_summaries for m in each.errors):
            raise Refused("wrong_schema", "an error names a sentence that its summary lacks")
        pieces = (without_mojibake(text[start:end]) for start, end in pairwise(offsets))
        cleaned = list(accumulate(map(len, map(clean_characters, pieces)), initial=0))
        whole, language = repaired_text(text, supported(tag) if tag else None)
        place = dict(zip(offsets, moved_by_mending(cleaned, whole, language), strict=True))
        moved = {name: [(place[start], place[end]) for start, end in spans] for name, spans in listed.items()}
        zones = [(place[start], place[end], role) for start, end, role in self.zones]
        asked = [
            structs.replace(each, answer=[(place[start], place[end]) for start, end in each.answer])
            for each in self.asked
        ]
        return structs.replace(self, zones=zones, asked=asked, **moved)


def among(spans: Indexes, labelled: Iterable[tuple[int, int]]) -> NDArray[np.bool_]:
    """Which spans share more than half of the shorter with a labelled one."""
    others = np.array(list(labelled), np.intp).reshape(-1, 2)
    shared = np.minimum(spans[:, 1:], others[:, 1]) - np.maximum(spans[:, :1], others[:, 0])
    return np.asarray((2 * shared > np.minimum(np.diff(spans), np.diff(others).T)).any(axis=1))

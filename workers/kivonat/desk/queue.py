"""The cards that no editor has settled, worst first."""

from typing import Literal, NamedTuple

from msgspec import Struct

from kivonat.desk.changes import Changes
from kivonat.desk.feedback import Feedback
from kivonat.messages import Result
from kivonat.search import attention
from kivonat.search.backend import Bool, Flat, OneOf, Query, Term
from kivonat.search.library import Library

Reason = Literal["stale", "contradicted", "poorly_rated", "unsure"]

# Each outweighs all below it. A card scores 1 to 2 for its lack of confidence.
_FOR_STALE, _FOR_CONTRADICTED, _FOR_A_POOR_RATING = 400, 200, 20
_POOR_BELOW, _UNSURE_BELOW = 3, 0.5
_MOST_POORLY_RATED = 500
_MOST_BROUGHT_BACK = 100
_TERMS_IN_A_SET = 50_000  # OpenSearch takes 65,536
_POORLY_RATED = f"""
SELECT decision, avg(rating) FROM ratings
WHERE at > coalesce((SELECT max(at) FROM changes WHERE changes.decision = ratings.decision
                     AND action IN ('edit', 'approve')), '')
GROUP BY decision HAVING avg(rating) < {_POOR_BELOW} ORDER BY 2, count(*) DESC LIMIT {_MOST_POORLY_RATED}
"""


class Waiting(NamedTuple):
    result: Result
    reasons: list[Reason]
    rating: float | None  # the mean since an editor last settled the card, if that is poor


class Queued(Struct):
    id: str
    version: int
    reasons: list[Reason]


class Queue:
    def __init__(self, library: Library, feedback: Feedback) -> None:
        self._library, self._changes = library, Changes(feedback)
        with feedback.open() as store:
            self._ratings: dict[str, float] = dict(map(tuple, store.execute(_POORLY_RATED)))

    def page(self, start: int, count: int) -> tuple[int, list[Waiting]]:
        """With the length of the whole queue."""
        found = self._library.index.search(self._query(), count, start)
        return found.total, list(map(self.waiting, self._library.results([name for name, _ in found.hits])))

    def waiting(self, result: Result) -> Waiting:
        confidence = result.brief.confidence if result.brief else None
        signs: dict[Reason, bool] = {
            "stale": attention.is_stale(result),
            "contradicted": attention.is_contradicted(result),
            "poorly_rated": result.id in self._ratings,
            "unsure": confidence is not None and confidence < _UNSURE_BELOW,
        }
        return Waiting(result, [each for each in signs if signs[each]], self._ratings.get(result.id))

    def _settled(self) -> set[str]:
        """The card before an edit counts too, since the index has it until the edit arrives.

        But not once corrections have undone the edit and brought that very card back."""
        after, before = self._changes.settled_cards()
        if not (before := before - after):
            return after
        stale = Bool(must=[Term("marks", attention.STALE), Bool(should=_with_marks(before))])
        back = filter(attention.is_stale, self._library.newest(stale, _MOST_BROUGHT_BACK))
        return after | (before - set(map(attention.card_mark, back)))

    def _query(self) -> Query:
        scores = {mark: 2 - percent / 100 for percent, mark in attention.CONFIDENCES.items()}
        scores |= {attention.STALE: _FOR_STALE, attention.CONTRADICTED: _FOR_CONTRADICTED}
        unsettled = Bool(
            should=[Flat(Term("marks", mark), score) for mark, score in scores.items()],
            must_not=_with_marks(self._settled()),
        )
        poorly_rated = [
            Flat(Term("id", name), _FOR_A_POOR_RATING * (1 + _POOR_BELOW - mean))
            for name, mean in self._ratings.items()
        ]
        return Bool(should=[unsettled, *poorly_rated])


def _with_marks(marks: set[str]) -> list[Query]:
    terms = list(marks)
    return [OneOf("marks", terms[at : at + _TERMS_IN_A_SET]) for at in range(0, len(terms), _TERMS_IN_A_SET)]

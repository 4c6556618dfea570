"""The weights by which `ask` ranks decisions and their sentences, and the gate by which it declines."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kivonat.ask.likeness import RAREST
from kivonat.ask.passages import terms_of
from kivonat.ask.ranking import Features, scores_of
from kivonat.lab.fitting import by_name, listwise, logistic
from kivonat.messages import Result
from kivonat.models.asker import DecisionWeights, Gate, Spread
from kivonat.models.vectors import Floats

_DECAY = 2
# What the gate aims at: the share of uncovered questions to decline, and of right decisions to show at all.
_DECLINED, _SHOWN = 0.57, 0.98


@dataclass(frozen=True)
class Pool:
    """A question's candidates, as recall orders them."""

    ids: list[str]
    features: list[Features]
    for_the_gate: list[Features]

    def order(self, weights: Mapping[str, float]) -> list[int]:
        return list(np.argsort(-scores_of(self.features, weights), kind="stable").tolist())


@dataclass(frozen=True)
class Hearing:
    """One question, put to an index that has its decision, and to one that lacks it."""

    decision: str
    kind: str
    covered: Pool
    uncovered: Pool
    sentences: dict[str, Floats]  # of its decision, by feature
    answering: NDArray[np.bool_]


def spread_of(results: Sequence[Result]) -> Spread:
    counts = Counter(chain(*map(_terms_in, results)))
    return Spread(len(results), {term: count for term, count in sorted(counts.items()) if count > RAREST})


def _terms_in(result: Result) -> set[str]:
    return {term for token in set(result.text.split()) for term in terms_of(token, result.language)}


def train_answering(hearings: Sequence[Hearing], spread: Spread) -> DecisionWeights:
    found = [each for each in hearings if each.decision in each.covered.ids]
    cases = _ranking(
        (_columns(each.covered.features), np.array(each.covered.ids) == each.decision) for each in found
    )
    sentences = _ranking((each.sentences, each.answering) for each in found)
    return DecisionWeights(cases, sentences, _gate(found, cases), spread)


def _columns(rows: Sequence[Features]) -> dict[str, list[float]]:
    return {name: [row[name] for row in rows] for name in rows[0]}


def _ranking(lists: Iterable[tuple[Mapping[str, ArrayLike], NDArray[np.bool_]]]) -> dict[str, float]:
    every = list(lists)
    names, usable = sorted(every[0][0]), [(columns, right) for columns, right in every if right.any()]
    if not usable:
        return dict.fromkeys(names, 0.0)
    values = np.concatenate([np.array([columns[name] for name in names]).T for columns, _ in usable])
    wanted = np.concatenate([right / right.sum() for _, right in usable])
    sizes = [len(right) for _, right in usable]
    return by_name(names, listwise(values, sizes, wanted, [False] * len(names), _DECAY))


def _gate(hearings: Sequence[Hearing], cases: Mapping[str, float]) -> Gate:
    """It tells the right decision from the best that an index without it offers."""
    right = [each.covered.for_the_gate[each.covered.ids.index(each.decision)] for each in hearings]
    pools = [each.uncovered for each in hearings if each.uncovered.ids]
    wrong = [pool.for_the_gate[pool.order(cases)[0]] for pool in pools]
    if not wrong:  # no other decision shares a word with any question
        return Gate(dict.fromkeys(right[0], 0.0), 0, 0)
    columns, labels = _columns(right + wrong), np.repeat([1, 0], [len(right), len(wrong)])
    values = np.array(list(columns.values())).T
    weights = by_name(list(columns), logistic(values, labels, np.ones(len(labels), np.float32), _DECAY))
    answers_from = round(float(np.quantile(scores_of(wrong, weights), _DECLINED)), 3)
    related_from = round(float(np.quantile(scores_of(right, weights), 1 - _SHOWN)), 3)
    return Gate(weights, answers_from, min(related_from, answers_from))

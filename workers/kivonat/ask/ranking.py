"""An archive's ranking: question to question, then question to answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from kivonat.ask.matching import MEASURES, USUAL_WORDS, Bag, Matcher
from kivonat.models import encoder
from kivonat.models.asker import AskWeights
from kivonat.models.vectors import Floats
from kivonat.models.weights import require_weights

Features = dict[str, float]

# How the names end of features that compare with the question. An answer's other features are its traits.
LIKENESSES = (*MEASURES, "recall", "area", "remedy", "encoder", "best", "mean", "letters")

_ENCODED: dict[int, Floats] = {}  # by the hash of the text
_MOST_ENCODED = 20_000


@dataclass(frozen=True)
class Steps:
    """The lab switches these on in turn."""

    rewrite: bool = True
    bridge: bool = True
    vectors: bool = False  # in recall, where they have shown no gain
    filter: bool = True
    intent: bool = False  # in the ranking, where it has shown no gain; questions are always parted by it
    encoder: bool = False  # it helps archives, and has shown no gain on decisions


@dataclass(frozen=True)
class Answer:
    id: str
    bag: Bag
    traits: Mapping[str, float] = field(default_factory=dict)  # what is known of it apart from the question


@dataclass(frozen=True)
class Thread:
    """An earlier question with its answers."""

    id: str
    bags: Mapping[str, Bag]  # by the names of USUAL_WORDS
    answers: Sequence[Answer]
    traits: Mapping[str, float] = field(default_factory=dict)


def thread_features(matcher: Matcher, threads: Sequence[Thread]) -> list[Features]:
    rows = [dict(thread.traits) for thread in threads]
    for row, thread in zip(rows, threads, strict=True):
        for name, bag in thread.bags.items():
            row |= _named(name, matcher.measures(bag, USUAL_WORDS[name]))
    return rows


def answer_features(matcher: Matcher, answers: Sequence[Answer]) -> list[Features]:
    return [
        dict(each.traits) | _named("answer", matcher.measures(each.bag, USUAL_WORDS["answer"]))
        for each in answers
    ]


def scores_of(rows: Sequence[Features], weights: Mapping[str, float]) -> Floats:
    """Every feature needs a weight. A weight may go unused, since a step can be switched off."""
    require_weights(weights, {name for row in rows for name in row}, "asker")
    return np.array([sum(weights[name] * value for name, value in row.items()) for row in rows], np.float32)


def column_scores(columns: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    """The same, for features that are given by column."""
    require_weights(weights, set(columns), "asker")
    return np.asarray(sum(weights[name] * values for name, values in columns.items()))


def traits_in(row: Features) -> Features:
    return {name: value for name, value in row.items() if not name.endswith(LIKENESSES)} | {"always": 1}


def second_stage(
    threads: Sequence[Features], answers: Sequence[Sequence[Features]], weights: AskWeights
) -> list[Features]:
    """Every thread's answers in a row. Each has its thread's score, and one score for all its traits."""
    rows = []
    for own, score in zip(answers, scores_of(threads, weights.cases).tolist(), strict=True):
        traits = [traits_in(row) if weights.quality else {} for row in own]
        qualities = -np.logaddexp(0, -scores_of(traits, weights.quality))
        for row, quality in zip(own, qualities.tolist(), strict=True):
            matches = {name: value for name, value in row.items() if name not in weights.quality}
            rows.append(matches | {"thread": score, "quality": quality})
    return rows


def answer_scores(
    threads: Sequence[Features], answers: Sequence[Sequence[Features]], weights: AskWeights
) -> Floats:
    return scores_of(second_stage(threads, answers, weights), weights.answers)


def _named(prefix: str, values: Floats) -> Features:
    return {f"{prefix} {name}": value for name, value in zip(MEASURES, values.tolist(), strict=True)}


def encoded(texts: Sequence[str]) -> dict[str, Floats]:
    if len(_ENCODED) > _MOST_ENCODED:
        _ENCODED.clear()
    known = {text: _ENCODED.get(hash(text)) for text in texts}
    new = [text for text, vector in known.items() if vector is None]
    vectors = {text: each for text, each in known.items() if each is not None}
    vectors |= zip(new, encoder.encode(new), strict=True)
    _ENCODED.update((hash(text), vectors[text]) for text in new)
    return vectors

"""MAP and MRR of `ask` and `rerank`, with each step switched on in turn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import mean
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from msgspec import Struct

from kivonat.ask.adviser import SENTENCES_SHOWN
from kivonat.ask.ranking import Steps, answer_scores, column_scores, scores_of
from kivonat.errors import Refused
from kivonat.lab.hearings import Docket
from kivonat.lab.train_answering import Hearing, Pool, train_answering
from kivonat.lab.train_asker import FEWEST_QUESTIONS, Trial, train_weights
from kivonat.lab.trials import Questions
from kivonat.models.asker import AskWeights, DecisionWeights, Spread

Depth = Literal["recall", "cases", "answers"]
Item = TypeVar("Item")
Weights = TypeVar("Weights")

DECISION_STEPS = {
    "as typed": Steps(rewrite=False, bridge=False),
    "+ rewrite": Steps(bridge=False),
    "+ legal words": Steps(),  # the default; each of the rest adds one thing to it
    "with vectors": Steps(vectors=True),
    "with intent": Steps(intent=True),
    "with the encoder": Steps(encoder=True),
}
_TOP = 10


class Marks(NamedTuple):
    precision: float  # of the sentences of the right decision
    rank: float
    first: bool
    answered: bool
    declined: bool


class StepRow(Struct):
    """MAP is over the ten best answers. MRR is of the right decision, or an archive's first good answer."""

    step: str
    questions: str
    count: int
    map: float
    mrr: float


class AnswerRow(StepRow):
    """In per cent, as `ask` would show them: a question that it declines has no decision first."""

    first: float
    answered: float  # the right decision is first, with an answering sentence among its first two
    declined: float  # of the same questions, put to an index without their decision


def step_rows(questions: Questions, folds: int, *, with_encoder: bool) -> Iterator[StepRow]:
    if questions.queries:
        return _archive_rows(questions, folds, with_encoder=with_encoder)
    return _decision_rows(questions.docket, folds, with_encoder=with_encoder)


def _archive_rows(questions: Questions, folds: int, *, with_encoder: bool) -> Iterator[StepRow]:
    steps = Steps(rewrite=False, bridge=False, filter=False)
    plan: list[tuple[str, dict[str, bool], Depth]] = [
        ("search order", {}, "recall"),
        ("+ question to question", {"rewrite": True, "bridge": True}, "cases"),
        ("+ question to answer", {}, "answers"),
        ("+ filter", {"filter": True}, "answers"),
        ("+ encoder", {"encoder": True}, "answers"),
    ]
    places = _folds_of([str(query.id) for query in questions.queries], folds)
    trials = questions.trials(steps)
    for name, change, depth in plan[: None if with_encoder else -1]:
        if change:
            trials = questions.trials(steps := replace(steps, **change))
        trained = _trained(trials, places, train_weights) if depth != "recall" else [None] * len(trials)
        precisions, ranks = zip(
            *(_scores(*each, depth) for each in zip(trials, trained, strict=True)), strict=True
        )
        yield StepRow(name, "archive", len(trials), round(100 * mean(precisions), 2), round(mean(ranks), 3))


def _decision_rows(docket: Docket, folds: int, *, with_encoder: bool) -> Iterator[StepRow]:
    for name, steps in list(DECISION_STEPS.items())[: None if with_encoder else -1]:
        hearings = docket.hearings(steps)
        trained = trained_without_each(hearings, docket.spread, folds)
        marks = list(map(marks_of, hearings, trained))
        for kind in dict.fromkeys(each.kind for each in hearings):
            own = [mark for mark, each in zip(marks, hearings, strict=True) if each.kind == kind]
            precision, rank, *shares = np.mean(own, axis=0).tolist()
            first, answered, declined = (round(100 * each, 1) for each in shares)
            yield AnswerRow(
                name, kind, len(own), round(100 * precision, 2), round(rank, 3), first, answered, declined
            )


def trained_without_each(hearings: Sequence[Hearing], spread: Spread, folds: int) -> list[DecisionWeights]:
    """For each question, weights that have learned from no question of its decision."""
    places = _folds_of([each.decision for each in hearings], folds)
    return _trained(hearings, places, lambda taught: train_answering(taught, spread))


def marks_of(hearing: Hearing, weights: DecisionWeights) -> Marks:
    def is_answered(pool: Pool) -> bool:
        best = [pool.for_the_gate[at] for at in pool.order(weights.cases)[:1]]
        return bool((scores_of(best, weights.gate.weights) >= weights.gate.answers_from).any())

    right = [hearing.covered.ids[at] == hearing.decision for at in hearing.covered.order(weights.cases)]
    good = hearing.answering[np.argsort(-column_scores(hearing.sentences, weights.sentences), kind="stable")]
    is_first = is_answered(hearing.covered) and right[0]
    return Marks(
        average_precision(good.tolist()),
        _reciprocal_rank(right),
        is_first,
        is_first and bool(good[:SENTENCES_SHOWN].any()),
        not is_answered(hearing.uncovered),
    )


def _folds_of(groups: Sequence[str], folds: int) -> list[int]:
    """Questions of one group are never parted between training and scoring."""
    places = {name: number % folds for number, name in enumerate(dict.fromkeys(groups))}
    if len(places) < FEWEST_QUESTIONS:
        raise Refused("wrong_schema", f"training in folds takes {FEWEST_QUESTIONS} labelled rows or more")
    return [places[name] for name in groups]


def _trained(
    items: Sequence[Item], places: Sequence[int], train: Callable[[list[Item]], Weights]
) -> list[Weights]:
    by_fold = {
        fold: train([item for item, place in zip(items, places, strict=True) if place != fold])
        for fold in set(places)
    }
    return [by_fold[place] for place in places]


def _scores(trial: Trial, weights: AskWeights | None, depth: Depth) -> tuple[float, float]:
    threads = [number for number, rows in enumerate(trial.answers) for _ in rows]
    right_answers = [right for own in trial.right_answers for right in own]
    good = [right_answers[at] for at in _order(trial, threads, weights, depth)]
    return average_precision(good), _reciprocal_rank(good[:_TOP])


def _order(trial: Trial, threads: list[int], weights: AskWeights | None, depth: Depth) -> list[int]:
    if not weights or not threads:
        return list(range(len(threads)))
    if depth == "cases":
        scores = scores_of(trial.threads, weights.cases)[threads]
    else:
        scores = answer_scores(trial.threads, trial.answers, weights)
    return list(np.argsort(-scores, kind="stable").tolist())


def average_precision(good: Sequence[bool]) -> float:
    """As SemEval-2016 scored it: over the good answers among the top ten."""
    ranks = [rank for rank, is_good in enumerate(good[:_TOP], 1) if is_good]
    return mean(found / rank for found, rank in enumerate(ranks, 1)) if ranks else 0


def _reciprocal_rank(right: list[bool]) -> float:
    return 1 / (right.index(True) + 1) if True in right else 0

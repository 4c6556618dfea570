"""MAP and MRR of `ask` and `rerank`, with each step switched on in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mean
from typing import Literal

import numpy as np
from msgspec import Struct

from kivonat.ask.ranking import Steps, answer_scores, scores_of
from kivonat.errors import Refused
from kivonat.lab.train_asker import FEWEST_QUESTIONS, Trial, train_weights
from kivonat.lab.trials import Asked, Questions
from kivonat.models.asker import AskWeights

Depth = Literal["recall", "cases", "answers"]

_TOP = 10


class StepRow(Struct):
    """MAP is over the ten best answers. MRR is of the right decision, or an archive's first good answer."""

    step: str
    questions: str
    count: int
    map: float
    mrr: float


def step_rows(questions: Questions, folds: int, *, with_encoder: bool) -> Iterator[StepRow]:
    steps = Steps(rewrite=False, bridge=False, vectors=False, filter=False, intent=False)
    plan: list[tuple[str, dict[str, bool], Depth]] = [
        ("search order", {}, "recall"),
        ("+ rewrite", {"rewrite": True}, "recall"),
        ("+ legal words", {"bridge": True}, "recall"),
        ("+ recall by vectors", {"vectors": True}, "recall"),
        ("+ question to question", {}, "cases"),
        ("+ question to answer", {}, "answers"),
        ("+ filter", {"filter": True}, "answers"),
        ("+ intent", {"intent": True}, "answers"),
        ("+ encoder", {"encoder": True}, "answers"),
    ]
    asked = questions.trials(steps)
    groups = {name: number % folds for number, name in enumerate(dict.fromkeys(each.group for each in asked))}
    if len(groups) < FEWEST_QUESTIONS:
        raise Refused("wrong_schema", f"training in folds takes {FEWEST_QUESTIONS} labelled rows or more")
    for name, change, depth in plan[: None if with_encoder else -1]:
        if change:
            asked = questions.trials(steps := replace(steps, **change))
        trained = {
            fold: train_weights([each.trial for each in asked if groups[each.group] != fold])
            if depth != "recall"
            else None
            for fold in set(groups.values())
        }
        for kind in dict.fromkeys(each.kind for each in asked):
            scores = [
                _scores(each, trained[groups[each.group]], depth) for each in asked if each.kind == kind
            ]
            precisions, ranks = zip(*scores, strict=True)
            yield StepRow(name, kind, len(scores), round(100 * mean(precisions), 2), round(mean(ranks), 3))


def _scores(asked: Asked, weights: AskWeights | None, depth: Depth) -> tuple[float, float]:
    trial = asked.trial
    threads = [number for number, rows in enumerate(trial.answers) for _ in rows]
    order = _order(trial, threads, weights, depth)
    right_answers = [right for own in trial.right_answers for right in own]
    good = [right_answers[at] for at in order]
    decisions = [bool(trial.right_threads[number]) for number in dict.fromkeys(threads[at] for at in order)]
    return average_precision(good), _reciprocal_rank(good[:_TOP] if asked.kind == "archive" else decisions)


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

"""The weights of the two stages that rank answers, from questions whose right answers are known."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from kivonat.ask.matching import MEASURES
from kivonat.ask.ranking import Features, second_stage
from kivonat.lab.fitting import by_name, listwise, logistic
from kivonat.models.asker import Stages

FEWEST_QUESTIONS = 5
_DECAY = 2
_LIKENESSES = (*MEASURES, "recall", "area", "remedy", "encoder", "best", "mean", "letters")


@dataclass(frozen=True)
class Trial:
    """One question's candidates, as recall orders them, and which of them are right."""

    threads: list[Features]
    right_threads: list[int]  # how many right answers each holds
    answers: list[list[Features]]  # by thread
    right_answers: list[list[bool]]
    sound_answers: list[list[bool | None]]  # whether each answers its own thread, where that is known


def train_stages(trials: Sequence[Trial]) -> Stages:
    stages = Stages(_fit([(trial.threads, trial.right_threads) for trial in trials]), _quality(trials), {})
    stages.answers = _fit(
        [
            (second_stage(trial.threads, trial.answers, stages), list(chain(*trial.right_answers)))
            for trial in trials
        ]
    )
    return stages


def _quality(trials: Sequence[Trial]) -> dict[str, float]:
    """From every answer that is known to be good or poor for its own thread, which many more are."""
    pairs = (zip(chain(*trial.answers), chain(*trial.sound_answers), strict=True) for trial in trials)
    judged = [(row | {"always": 1}, is_sound) for row, is_sound in chain(*pairs) if is_sound is not None]
    names = sorted({name for row, _ in judged for name in row if not name.endswith(_LIKENESSES)})
    labels = np.array([is_sound for _, is_sound in judged])
    if len(set(labels)) < 2:
        return {}
    rows = np.array([[row.get(name, 0) for name in names] for row, _ in judged], np.float32)
    return by_name(names, logistic(rows, labels, np.ones(len(labels), np.float32), 0.5))


def _fit(lists: Sequence[tuple[list[Features], Sequence[int]]]) -> dict[str, float]:
    lists = [(rows, right) for rows, right in lists if len(set(right)) > 1]
    if not lists:
        return {}
    names = sorted({name for rows, _ in lists for row in rows for name in row})
    values = np.array([[row.get(name, 0) for name in names] for rows, _ in lists for row in rows], np.float32)
    wanted = np.concatenate([np.array(right) / sum(right) for _, right in lists])
    # With few questions, chance would give some likeness a weight against its candidate.
    never_negative = [name.endswith(_LIKENESSES) for name in names]
    return by_name(names, listwise(values, [len(rows) for rows, _ in lists], wanted, never_negative, _DECAY))

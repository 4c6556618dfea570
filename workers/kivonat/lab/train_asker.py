"""The weights of the two stages that rank answers, from questions whose right answers are known."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from kivonat.ask.ranking import LIKENESSES, Features, second_stage, traits_in
from kivonat.lab.fitting import by_name, listwise, logistic
from kivonat.models.asker import AskWeights

FEWEST_QUESTIONS = 5
_DECAY = 2


@dataclass(frozen=True)
class Trial:
    """One question's candidates, as recall orders them, and which of them are right."""

    threads: list[Features]
    right_threads: list[int]  # how many right answers each holds
    answers: list[list[Features]]  # by thread
    right_answers: list[list[bool]]
    sound_answers: list[list[bool | None]]  # whether each answers its own thread, where that is known


def train_weights(trials: Sequence[Trial]) -> AskWeights:
    weights = AskWeights(
        _fit([(trial.threads, trial.right_threads) for trial in trials]), _quality(trials), {}
    )
    weights.answers = _fit(
        [
            (second_stage(trial.threads, trial.answers, weights), list(chain(*trial.right_answers)))
            for trial in trials
        ]
    )
    return weights


def _quality(trials: Sequence[Trial]) -> dict[str, float]:
    """From every answer that is known to be good or poor for its own thread, which many more are."""
    pairs = (zip(chain(*trial.answers), chain(*trial.sound_answers), strict=True) for trial in trials)
    judged = [(traits_in(row), is_sound) for row, is_sound in chain(*pairs) if is_sound is not None]
    names = sorted({name for row, _ in judged for name in row})
    labels = np.array([is_sound for _, is_sound in judged])
    if len(set(labels)) < 2:
        return {}
    rows = np.array([[row[name] for name in names] for row, _ in judged], np.float32)
    return by_name(names, logistic(rows, labels, np.ones(len(labels), np.float32), 0.5))


def _fit(lists: Sequence[tuple[list[Features], Sequence[int]]]) -> dict[str, float]:
    names = sorted({name for rows, _ in lists for row in rows for name in row})
    lists = [(rows, right) for rows, right in lists if len(set(right)) > 1]
    if not lists:  # nothing tells the candidates apart
        return dict.fromkeys(names, 0.0)
    values = np.array([[row[name] for name in names] for rows, _ in lists for row in rows], np.float32)
    wanted = np.concatenate([np.array(right) / sum(right) for _, right in lists])
    # With few questions, chance would give some likeness a weight against its candidate.
    never_negative = [name.endswith(LIKENESSES) for name in names]
    return by_name(names, listwise(values, [len(rows) for rows, _ in lists], wanted, never_negative, _DECAY))

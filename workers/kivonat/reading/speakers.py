"""The learned labeller. The zones give a decision's frame; who speaks in the grounds is learned."""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from kivonat.languages.cues import Cue
from kivonat.languages.layout import Bench
from kivonat.messages import Role
from kivonat.messages.internal import Label
from kivonat.models.linear import chance
from kivonat.models.speakers import SPEAKERS, Speakers
from kivonat.models.vectors import Floats
from kivonat.reading.outline import Outline
from kivonat.reading.roles import label_by_rules
from kivonat.reading.speaker_features import speaker_features
from kivonat.reading.zones import Zones

Doubles = NDArray[np.float64]

_STEPS_UNSCALED = 16  # too few to take a double out of its range


def label_by_model(model: Speakers, outline: Outline, zones: Zones, bench: Bench) -> list[Label]:
    labels = label_by_rules(outline, zones, bench)
    if not (indexes := open_to_doubt(labels, zones)):
        return labels
    scores = model.sentences.scores(speaker_features(outline, bench, labels, indexes))
    chances = _marginals(scores[:, :-1], np.array(model.transitions))
    answers = zip(chances.argmax(axis=1).tolist(), chances.max(axis=1).tolist(), strict=True)
    for index, (best, certainty), retold in zip(
        indexes, answers, chance(scores[:, -1]).tolist(), strict=True
    ):
        role, retells = SPEAKERS[best], None
        if role == "reasoning":
            retells = _retold_speaker(outline.cues[index], bench) if retold > 0.5 else None
            certainty *= max(retold, 1 - retold)
        labels[index] = Label(role, retells, round(certainty, 3))
    return labels


def open_to_doubt(by_rules: list[Label], zones: Zones) -> list[int]:
    """The segments whose speaker the layout does not settle."""
    return [index for index in range(zones.grounds, zones.closing) if by_rules[index].role in SPEAKERS]


def _retold_speaker(cues: int, bench: Bench) -> Role:
    is_a_courts = cues & bench.lower & ~(Cue.THE_COURT | Cue.AUTHORITY) and not cues & Cue.PARTY
    return "lower_court" if is_a_courts else "party"


def _marginals(scores: Floats, transitions: Doubles) -> Doubles:
    """Each sentence's chance of each speaker, by the forward-backward method."""
    own = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=np.float64)
    steps = np.exp(transitions)
    forward = _running_products(own, steps)
    backward = _running_products(own[::-1], steps.T)[::-1]
    both: Doubles = forward * backward / np.maximum(own, 1e-300)
    return np.asarray(both / both.sum(axis=1, keepdims=True))


def _running_products(own: Doubles, steps: Doubles) -> Doubles:
    """The forward pass, with each row on a scale of its own."""
    moves = steps * own[1:, None, :]
    rows = [own[0]]
    for at in range(0, len(moves), _STEPS_UNSCALED):
        last = rows.pop()
        rows += accumulate(moves[at : at + _STEPS_UNSCALED], np.ndarray.dot, initial=last / last.sum())
    return np.concatenate(rows).reshape(own.shape)

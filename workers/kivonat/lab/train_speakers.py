"""Learning who speaks, from decisions whose zones are labelled."""

import tempfile
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pycrfsuite

from kivonat.lab.cases import Case
from kivonat.lab.train_linear import Rows, as_linear, fit, sparse_rows
from kivonat.lab.truth import among
from kivonat.models.linear import Features
from kivonat.models.part import fingerprint
from kivonat.models.speakers import SPEAKERS, Speakers
from kivonat.models.vectors import Floats
from kivonat.reading.outline import outline_of
from kivonat.reading.particulars import find_bench
from kivonat.reading.roles import label_by_rules
from kivonat.reading.speaker_features import speaker_features
from kivonat.reading.speakers import open_to_doubt
from kivonat.reading.zones import find_zones

_GRAM_SCALE = 2
_SETTINGS = {"c2": 2, "max_iterations": 60, "feature.minfreq": 0.9, "feature.possible_transitions": True}
_RETOLD_FREEDOM = 0.5
# To give another's view as the court's costs more than to pass over one of the court's sentences.
_FOR_RETOLD = 1.5


class _Lesson:
    def __init__(self, case: Case, features: Features, indexes: list[int], by_rules: list[str]) -> None:
        truth = case.example.truth
        assert truth
        spans = np.array([(case.source.segments[at].start, case.source.segments[at].end) for at in indexes])
        self.names, self.rows = features.names, sparse_rows(features)
        # Where the labels draw the frame otherwise than our zones do, they say nothing of who speaks.
        self.speakers = [
            role if role in SPEAKERS else guess
            for role, guess in zip(truth.roles_at(spans), by_rules, strict=True)
        ]
        in_reasons = np.array(self.speakers) == "reasoning"
        is_retold = among(spans, truth.retold).astype(np.float32)
        self.retold = Rows(self.rows, is_retold, in_reasons * (1 + _FOR_RETOLD * is_retold))


def train_speakers(cases: Sequence[Case]) -> Speakers | None:
    lessons = list(filter(None, map(_lesson_of, cases)))
    if not lessons:
        return None
    names = lessons[0].names
    weights, transitions = _fit_field(lessons)
    retold = fit([each.retold for each in lessons], len(names), _RETOLD_FREEDOM, _GRAM_SCALE)
    if not retold.any():
        retold[0] = -10  # the labels mark none
    return Speakers(
        sentences=as_linear(names, np.column_stack([weights, retold])),
        transitions=transitions,
        trained_on=sorted({fingerprint(case.source.text) for case in cases}),
    )


def _lesson_of(case: Case) -> _Lesson | None:
    outline = outline_of(case.source)
    zones = find_zones(outline)
    bench = find_bench(outline, zones)
    labels = label_by_rules(outline, zones, bench)
    if not (indexes := open_to_doubt(labels, zones)):
        return None
    features = speaker_features(outline, bench, labels, indexes)
    return _Lesson(case, features, indexes, [labels[index].role for index in indexes])


def _fit_field(lessons: Sequence[_Lesson]) -> tuple[Floats, list[list[float]]]:
    width = lessons[0].rows.shape[1]
    scales = np.where(np.arange(width) < len(lessons[0].names), 1, _GRAM_SCALE).astype(np.float32)
    trainer = pycrfsuite.Trainer(params=_SETTINGS, verbose=False)
    for lesson in lessons:
        trainer.append(_items(lesson.rows, scales), lesson.speakers)
    with tempfile.TemporaryDirectory() as scratch:
        trainer.train(path := str(Path(scratch, "field")))
        with (tagger := pycrfsuite.Tagger()).open(path):
            learned = tagger.info()
    weights = np.zeros((width, len(SPEAKERS)), np.float32)
    for (column, speaker), weight in learned.state_features.items():
        weights[int(column), SPEAKERS.index(speaker)] = weight * scales[int(column)]
    return weights, [[learned.transitions.get((last, this), 0.0) for this in SPEAKERS] for last in SPEAKERS]


def _items(rows: Any, scales: Floats) -> list[dict[str, float]]:
    columns, values = rows.indices.astype(str).tolist(), (rows.data * scales[rows.indices]).tolist()
    return [
        dict(zip(columns[start:end], values[start:end], strict=True)) for start, end in pairwise(rows.indptr)
    ]

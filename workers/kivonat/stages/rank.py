"""Stage 4: score the candidates and choose the extract."""

from importlib.metadata import version

import numpy as np

from kivonat.messages import MadeBy, Work
from kivonat.models.vectors import Floats
from kivonat.stages.embed import vectors_of
from kivonat.stages.ranking.textrank import textrank
from kivonat.stages.setup import Setup

EXTRACT_SENTENCES = 4
RELEASE = version("kivonat")
_REPEAT_COSINE = 0.985


def rank(work: Work, setup: Setup) -> None:
    vectors = vectors_of(work, setup)
    scores = textrank(vectors)
    for index, score in zip(work.candidates, np.round(scores.astype(float), 5).tolist(), strict=True):
        work.segments[index].score = score
    work.chosen = sorted(work.candidates[row] for row in _best_without_repeats(scores, vectors))
    work.made_by = MadeBy(setup.method, setup.model_for(work.language).name, RELEASE)


def _best_without_repeats(scores: Floats, vectors: Floats) -> list[int]:
    open_scores = scores.copy()
    chosen: list[int] = []
    while len(chosen) < EXTRACT_SENTENCES and np.isfinite(open_scores).any():
        chosen.append(best := int(open_scores.argmax()))
        open_scores[vectors @ vectors[best] > _REPEAT_COSINE] = -np.inf
        open_scores[best] = -np.inf
    return chosen

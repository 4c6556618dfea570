"""Stage 4: score the candidates and choose the extract."""

from importlib.metadata import version

import numpy as np

from kivonat.choosing import choose, features, kmeans
from kivonat.choosing.candidates import Candidates
from kivonat.choosing.swapping import swap_flawed
from kivonat.messages import MadeBy
from kivonat.messages.internal import Embedding, Extract, Reading, Source
from kivonat.models.folder import Model
from kivonat.models.ranker import Ranker
from kivonat.models.vectors import Floats
from kivonat.stages.embed import encoded_of
from kivonat.stages.setup import MOST_SENTENCES, Setup

RELEASE = version("kivonat")


def run(source: Source, reading: Reading, embedding: Embedding, setup: Setup) -> Extract:
    return extract_from(
        candidates_of(source, reading, embedding, setup), setup.model_for(source.language), setup
    )


def candidates_of(source: Source, reading: Reading, embedding: Embedding, setup: Setup) -> Candidates:
    return Candidates(source, reading, encoded_of(embedding, source.language, setup), embedding.vectoriser)


def extract_from(candidates: Candidates, model: Model, setup: Setup) -> Extract:
    made_by = MadeBy(setup.name, model.name, RELEASE)
    if not len(candidates):
        return Extract([], [], [], True, made_by)
    count = _sentence_count(model, candidates, setup)
    values, rows = _select(model, candidates, setup, count)
    scores = np.round(values.astype(float), 5).tolist()
    swapped: list[str] = []
    if setup.chosen_selector == "ranker":  # the published method's choice stands as it is
        rows, swapped = swap_flawed(candidates, scores, rows)
    chosen = sorted(candidates.reading.candidates[row] for row in rows)
    return Extract(chosen, scores, swapped, len(rows) < count, made_by)


def _sentence_count(model: Model, candidates: Candidates, setup: Setup) -> int:
    if setup.count == "kmeans":
        return kmeans.topic_count(candidates.vectors)
    if setup.count == "fitted":
        intercept, slope = model.part(Ranker, candidates.source.language).count_line
        return min(MOST_SENTENCES, max(1, round(intercept + slope * len(candidates.source.text))))
    return setup.sentences


def _select(model: Model, candidates: Candidates, setup: Setup, count: int) -> tuple[Floats, list[int]]:
    if setup.chosen_selector == "ranker":
        ranker = model.part(Ranker, candidates.source.language)
        scores = features.score(candidates, ranker)
        return choose.worth(candidates, scores, ranker.plan), choose.by_plan(
            candidates, scores, count, ranker.plan
        )
    scores = (
        candidates.textrank
        if setup.chosen_selector == "textrank"
        else kmeans.centrality(candidates.vectors, count)
    )
    return scores, choose.best_without_repeats(candidates, scores, count)

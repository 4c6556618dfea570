"""Stage 4: score the candidates and choose the extract."""

from importlib.metadata import version

import numpy as np

from kivonat.messages import MadeBy, Work
from kivonat.models.folder import Model
from kivonat.models.ranker import Ranker
from kivonat.models.vectors import Floats
from kivonat.stages.embed import encoded_of
from kivonat.stages.ranking import choose, features, kmeans
from kivonat.stages.ranking.sheet import Sheet
from kivonat.stages.setup import MOST_SENTENCES, Setup

RELEASE = version("kivonat")


def rank(work: Work, setup: Setup) -> None:
    rank_with(setup.model_for(work.language), Sheet(work, encoded_of(work, setup)), setup)


def rank_with(model: Model, sheet: Sheet, setup: Setup) -> None:
    work = sheet.work
    work.made_by = MadeBy(setup.name, model.name, RELEASE)
    work.chosen, work.is_short = [], True
    if not len(sheet):
        return
    count = _sentence_count(model, sheet, setup)
    scores, rows = _select(model, sheet, setup, count)
    for index, score in zip(work.candidates, np.round(scores.astype(float), 5).tolist(), strict=True):
        work.segments[index].score = score
    work.chosen = sorted(work.candidates[row] for row in rows)
    work.is_short = len(rows) < count


def _sentence_count(model: Model, sheet: Sheet, setup: Setup) -> int:
    if setup.count == "kmeans":
        return kmeans.topic_count(sheet.vectors)
    if setup.count == "fitted":
        intercept, slope = model.part(Ranker, sheet.work.language).count_line
        return min(MOST_SENTENCES, max(1, round(intercept + slope * len(sheet.work.decision.text))))
    return setup.sentences


def _select(model: Model, sheet: Sheet, setup: Setup, count: int) -> tuple[Floats, list[int]]:
    if setup.chosen_selector == "ranker":
        ranker = model.part(Ranker, sheet.work.language)
        scores = features.score(sheet, ranker)
        return choose.worth(sheet, scores, ranker.plan), choose.by_plan(sheet, scores, count, ranker.plan)
    scores = (
        sheet.textrank if setup.chosen_selector == "textrank" else kmeans.centrality(sheet.vectors, count)
    )
    return scores, choose.best_without_repeats(sheet, scores, count)

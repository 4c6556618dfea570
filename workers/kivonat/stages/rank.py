"""Stage 4: score the candidates and choose the extract."""

from importlib.metadata import version

import numpy as np
from msgspec.structs import replace

from kivonat.choosing import choose, features, kmeans
from kivonat.choosing.candidates import Candidates
from kivonat.choosing.confidence import confidence_in
from kivonat.choosing.keywords import roots_of
from kivonat.choosing.purposes import Prospects, judge, with_preference
from kivonat.choosing.story import purpose_of, tell
from kivonat.choosing.subject import keywords_of, subject_of
from kivonat.choosing.swapping import swap_flawed
from kivonat.messages import MadeBy
from kivonat.messages.internal import Embedding, Extract, Reading, Source
from kivonat.models.folder import Model, default_model
from kivonat.models.purposes import Purposes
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
        return Extract([], [], [], [], True, 0.0, made_by)
    count = _sentence_count(model, candidates, setup)
    purposes = model.optional_part(Purposes, candidates.source.language)
    roots = roots_of(candidates) if purposes else None
    prospects, keyness = judge(roots, purposes) if roots and purposes else (None, None)
    scores, rows, swapped = _select(model, candidates, prospects, setup, count)
    rows = sorted(rows)
    keywords = keywords_of(roots, keyness, rows) if roots and keyness is not None else []
    return Extract(
        chosen=[candidates.reading.candidates[row] for row in rows],
        purposes=[purpose_of(candidates, prospects, row) for row in rows],
        scores=_rounded(scores),
        swapped=swapped,
        is_short=len(rows) < count,
        confidence=confidence_in(candidates, prospects, rows) if prospects else None,
        made_by=made_by,
        subject=subject_of(candidates.source, keywords),
        keywords=keywords,
    )


def extract_of_choice(candidates: Candidates, chosen: list[int], setup: Setup) -> Extract:
    """With these segments in place of our own choice."""
    language = candidates.source.language
    model = setup.model_for(language)
    purposes = model.optional_part(Purposes, language)
    prospects = judge(roots_of(candidates), purposes)[0] if purposes else None
    rows = map(candidates.reading.candidates.index, chosen)
    return replace(
        extract_from(candidates, model, setup),
        chosen=chosen,
        purposes=[purpose_of(candidates, prospects, row) for row in rows],
        swapped=[],
    )


def _sentence_count(model: Model, candidates: Candidates, setup: Setup) -> int:
    if setup.count == "kmeans":
        return kmeans.topic_count(candidates.vectors)
    if setup.count == "fitted":
        intercept, slope = model.part(Ranker, candidates.source.language).count_line
        return min(MOST_SENTENCES, max(1, round(intercept + slope * len(candidates.source.text))))
    return setup.sentences


def _select(
    model: Model, candidates: Candidates, prospects: Prospects | None, setup: Setup, count: int
) -> tuple[Floats, list[int], list[str]]:
    """Each candidate's score, the chosen rows, and the problems of those that were swapped out."""
    if setup.chosen_selector != "ranker":  # the published method's choice stands as it is
        is_textrank = setup.chosen_selector == "textrank"
        scores = candidates.textrank if is_textrank else kmeans.centrality(candidates.vectors, count)
        return scores, choose.best_without_repeats(candidates, scores, count), []
    ranker = model.part(Ranker, candidates.source.language)
    if not ranker.plan.tells_story:
        worths = choose.worth(candidates, features.score(candidates, ranker), ranker.plan)
        return worths, *swap_flawed(
            candidates, _rounded(worths), choose.by_overlap(candidates, worths, count)
        )
    if not prospects or _was_taught_without_purposes(model, ranker, candidates.source.language):
        prospects = with_preference(prospects, candidates, features.score(candidates, ranker))
    return prospects.useful, *tell(candidates, prospects, count)


def _was_taught_without_purposes(model: Model, ranker: Ranker, language: str) -> bool:
    """Such a ranker still has its say, as a preference. A mere copy of the default's has none."""
    return (
        not model.has_own(Purposes)
        and ranker.trained_on != default_model(language).part(Ranker, language).trained_on
    )


def _rounded(scores: Floats) -> list[float]:
    return list(np.round(scores.astype(float), 5).tolist())

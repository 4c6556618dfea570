"""What each candidate is good for, by the learned model."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kivonat.choosing.candidates import Candidates
from kivonat.choosing.keywords import Roots, keyword_features
from kivonat.choosing.purpose_features import purpose_features
from kivonat.errors import SetupError
from kivonat.models.folder import default_model
from kivonat.models.linear import chance
from kivonat.models.purposes import Purposes
from kivonat.models.vectors import Floats

# Log-odds for a sentence that a ranker expects to stand whole in a summary.
_FOR_OVERLAP, _USUAL_OVERLAP = np.float32(12), np.float32(0.15)


@dataclass(frozen=True)
class Prospects:
    """A row of log-odds for each candidate, in the order of the properties."""

    odds: Floats

    @cached_property
    def dispute(self) -> Floats:
        return chance(self.odds[:, 0])

    @cached_property
    def holding(self) -> Floats:
        return chance(self.odds[:, 1])

    @cached_property
    def useful(self) -> Floats:
        return chance(self.odds[:, 2])

    @cached_property
    def question(self) -> Floats:
        return chance(self.odds[:, 3])


def judge(roots: Roots, model: Purposes) -> tuple[Prospects, Floats]:
    """The candidates' prospects, and each root's chance of being a keyword."""
    if model.vectors != default_model(roots.candidates.source.language).vectors_digest:
        raise SetupError(
            f"{model.FILE} was trained with other word vectors than this release has; train it again"
        )
    rarities = model.root_counts.rarities(roots.hashes)
    keyness = chance(model.keywords.scores(keyword_features(roots, rarities))[:, 0])
    return Prospects(model.sentences.scores(purpose_features(roots, rarities, keyness))), keyness


def with_preference(prospects: Prospects | None, candidates: Candidates, overlaps: Floats) -> Prospects:
    """Moved by a ranker's expected overlaps. With nothing learned, the speaker tells the purpose."""
    if prospects:
        odds = prospects.odds / 2  # the ranker was trained on purpose, so it leads
    else:
        is_reason, is_question = candidates.spoken_by("reasoning"), candidates.question
        fits = [
            ~candidates.spoken_by("reasoning", "disposition"),
            is_reason & ~is_question,
            is_reason,
            is_question,
        ]
        odds = np.where(np.array(fits).T, np.float32(0), np.float32(-4))
    return Prospects(np.asarray(odds + _FOR_OVERLAP * (overlaps[:, None] - _USUAL_OVERLAP), np.float32))

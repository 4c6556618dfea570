"""Fit the learned verdict: a small network for each word, and a logistic model over a claim's words."""

import warnings
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from kivonat.checking.weighing import HABITS
from kivonat.lab.cases import Case
from kivonat.lab.claim_examples import ClaimExample, examples_of
from kivonat.lab.fitting import by_name, logistic
from kivonat.models.doubts import CLAIM_FEATURES, MISTAKES, Doubts, Network, claim_features
from kivonat.models.folder import Model
from kivonat.models.vectors import Floats

FEWEST_DECISIONS = 20
_FOLDS = 4
_UNITS, _EPOCHS, _DECAY = 48, 12, 0.1
_NETWORKS = 3  # averaged, since one alone depends on its seed
_MADE = 0.3  # what a twin that we made counts for, beside a writer's
# The shares, out of fold, that the two thresholds allow. The rules' mistakes count in them.
_WRONG_SUPPORTED, _RIGHT_CONTRADICTED = 0.045, 0.05

Habits = dict[int, tuple[int, int]]


def train_claims(cases: Sequence[Case], model: Model) -> Doubts | None:
    return fit_doubts([example for case in cases for example in examples_of(case, model)])


def fit_doubts(examples: Sequence[ClaimExample]) -> Doubts | None:
    examples = [each for each in examples if each.mistake in (None, *MISTAKES)]
    by_kind = [{e.decision for e in examples if e.mistake == kind and not e.is_made} for kind in MISTAKES]
    if min(map(len, by_kind)) < FEWEST_DECISIONS:
        return None
    decisions = sorted({each.decision for each in examples})
    written: list[ClaimExample] = []
    rows = []
    for fold in range(_FOLDS):
        unseen = set(decisions[fold::_FOLDS])
        part = _of_words([each for each in examples if each.decision not in unseen], _NETWORKS - 1)
        written += (tried := [each for each in examples if each.decision in unseen and not each.is_made])
        for each in tried:
            rows.append(claim_features(each.claim.doubts_of_words(part)))
    is_wrong = np.array([bool(each.mistake) for each in written])
    settled = np.array([each.settled or "" for each in written])
    weights = logistic(np.array(rows), is_wrong, (settled == "").astype(np.float32), 2)
    doubts = np.select([settled == "contradicted", settled == "supported"], [99, -99], rows @ weights)
    supported_below = float(np.quantile(doubts[is_wrong], _WRONG_SUPPORTED))
    return replace(
        _of_words(examples, _NETWORKS),
        weights=by_name(CLAIM_FEATURES, weights),
        supported_below=supported_below,
        contradicted_above=max(
            supported_below, float(np.quantile(doubts[~is_wrong], 1 - _RIGHT_CONTRADICTED))
        ),
        trained_on=decisions,
    )


def _of_words(examples: Sequence[ClaimExample], networks: int) -> Doubts:
    """From the words of right claims, and the changed words of wrong ones."""
    by_decision = _habits_by_decision(examples)
    habits = _summed(list(by_decision.values()))
    rows, labels, shares = [], [], []
    for each in examples:
        # A claim's own decision must not vouch for its words, as it cannot in use.
        own, terms = by_decision[each.decision], each.claim.words.terms.tolist()
        counts = [np.subtract(habits.get(term, (0, 0)), own.get(term, (0, 0))) for term in terms]
        is_taught = each.is_changed if each.mistake else ~each.is_changed
        rows.append(np.column_stack([each.claim.features, np.log1p(counts)])[is_taught])
        count = int(is_taught.sum())
        labels += [MISTAKES.index(each.mistake) + 1 if each.mistake else 0] * count
        shares += [2 * (_MADE if each.is_made else 1) / max(count, 1) if each.mistake else 1] * count
    names = (*examples[0].claim.names, *HABITS)
    network = _network(names, np.concatenate(rows).astype(np.float32), labels, shares, networks)
    return Doubts(words=network, habits=habits, weights={}, supported_below=0, contradicted_above=0)


def _habits_by_decision(examples: Sequence[ClaimExample]) -> dict[int, Habits]:
    habits: dict[int, Habits] = defaultdict(dict)
    for each in (each for each in examples if not each.mistake):
        own, claim = habits[each.decision], each.claim
        are_new = claim.column("spelled") < 0.5
        for term, is_new in zip(claim.words.terms.tolist(), are_new.tolist(), strict=True):
            new, known = own.get(term, (0, 0))
            own[term] = (1, known) if is_new else (new, 1)
    return habits


def _summed(habits: Sequence[Habits]) -> Habits:
    total: Habits = {}
    for term, (new, known) in (item for each in habits for item in each.items()):
        before = total.get(term, (0, 0))
        total[term] = before[0] + new, before[1] + known
    return total


def _network(
    names: Sequence[str], rows: Floats, labels: list[int], shares: list[float], count: int
) -> Network:
    """The mean of several is one network with all their units. It takes the features unscaled."""
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-2
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # it stops early on purpose
        fitted = [
            MLPClassifier(
                (_UNITS,),
                alpha=_DECAY,
                max_iter=_EPOCHS,
                batch_size=256,
                learning_rate_init=0.003,
                random_state=seed,
            ).fit((rows - mean) / spread, labels, sample_weight=shares)
            for seed in range(count)
        ]
    inputs = np.hstack([each.coefs_[0] for each in fitted]) / spread[:, None]
    biases = np.concatenate([each.intercepts_[0] for each in fitted]) - mean @ inputs
    outputs = np.vstack([each.coefs_[1] for each in fitted]) / count
    output_biases = np.mean([each.intercepts_[1] for each in fitted], axis=0, dtype=float)
    return Network(
        dict(zip(names, inputs.tolist(), strict=True)),
        biases.tolist(),
        dict(zip(MISTAKES, (outputs[:, 1:] - outputs[:, :1]).T.tolist(), strict=True)),
        by_name(MISTAKES, output_biases[1:] - output_biases[0]),
    )

"""Fit what `check` makes of the entailment model: which tokens look wrong, and from that the claim."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from kivonat.checking.claims import Evidence
from kivonat.checking.entailed import FEATURES, features, is_readable, pair_of
from kivonat.checking.written import SummaryChecker
from kivonat.lab.cases import Case
from kivonat.lab.claim_examples import examples_of
from kivonat.lab.entailment_cache import cached_readings
from kivonat.lab.fitting import by_name, logistic
from kivonat.lab.train_claims import FEWEST_DECISIONS, fit_doubts
from kivonat.messages import Verdict
from kivonat.models.entailment import Entailment, EntailmentWeights, entailer
from kivonat.models.folder import Model
from kivonat.models.part import fingerprint

_FOLDS = 5
_TOKEN_C = 0.001
_A_RIGHT_TOKEN, _A_CHANGED_TOKEN = 0.5, 3  # what each counts for; changed ones share theirs in part
# The shares, out of fold, that the two thresholds allow. The rules' mistakes count in them.
_WRONG_SUPPORTED, _RIGHT_CONTRADICTED = 0.035, 0.05
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class ReadClaim:
    decision: int  # its fingerprint
    text: str
    right: str  # the claim that it was made from, or itself
    verdict: Verdict  # without the entailment model
    evidence: Evidence | None  # None if the model is not asked

    @property
    def is_wrong(self) -> bool:
        return self.text != self.right


def train_entailment(cases: Sequence[Case], model: Model) -> EntailmentWeights | None:
    """Each claim's doubt comes from a learned verdict that has not seen its decision, as in use."""
    examples = [examples_of(case, model) for case in cases]
    claims = []
    for fold in range(_FOLDS):
        doubts = fit_doubts(
            [e for number, own in enumerate(examples) if number % _FOLDS != fold for e in own]
        )
        if not doubts:
            return None
        claims += [each for case in cases[fold::_FOLDS] for each in claims_of(case, model.with_parts(doubts))]
    return fit_entailment(claims)


def claims_of(case: Case, model: Model) -> Iterator[ReadClaim]:
    """The sentences of its summaries and their wrong twins, as the check hands them on."""
    asked: dict[str, Evidence] = {}

    def note(evidence: Sequence[Evidence]) -> list[Verdict]:
        asked.clear()
        asked.update((each.claim, each) for each in evidence if is_readable(each))
        return [each.verdict for each in evidence]

    checker = SummaryChecker(case.source, case.reading, model, note)
    decision, truth = fingerprint(case.source.text), case.example.truth
    for given in truth.all_summaries if truth else []:
        for mistake in (None, *given.errors):
            texts = [
                mistake.text if mistake and mistake.sentence == n else s for n, s in enumerate(given.summary)
            ]
            claims = checker.check(" ".join(texts)).claims
            if len(claims) == len(texts):
                for n in [mistake.sentence] if mistake else range(len(texts)):
                    yield ReadClaim(
                        decision, texts[n], given.summary[n], claims[n].verdict, asked.get(texts[n])
                    )


def fit_entailment(claims: Sequence[ReadClaim]) -> EntailmentWeights | None:
    asked = [(claim, claim.evidence) for claim in claims if claim.evidence]
    decisions = sorted({claim.decision for claim, _ in asked if claim.is_wrong})
    if len(decisions) < FEWEST_DECISIONS:
        return None
    readings = cached_readings([pair_of(evidence) for _, evidence in asked])
    read = [(claim, reading) for (claim, _), reading in zip(asked, readings, strict=True)]
    by_fold = [
        _token_weights([each for each in read if each[0].decision % _FOLDS != fold]) for fold in range(_FOLDS)
    ]
    rows = np.array(
        [
            features(evidence, reading, by_fold[claim.decision % _FOLDS])
            for (claim, evidence), reading in zip(asked, readings, strict=True)
        ]
    )
    is_wrong, is_asked = np.array([(claim.is_wrong, bool(claim.evidence)) for claim in claims]).T
    weights = logistic(rows, is_wrong[is_asked], np.ones(len(rows), np.float32), 0.5)
    settled = {"supported": -99.0, "unverified": 0.0, "contradicted": 99.0}
    doubts = np.array([settled[claim.verdict] for claim in claims])
    doubts[is_asked] = rows @ weights
    supported_below = float(np.quantile(doubts[is_wrong], _WRONG_SUPPORTED))
    return EntailmentWeights(
        made_for=entailer().fingerprint,
        token_weights=np.array(by_fold).mean(axis=0).round(5).tolist(),
        weights=by_name(FEATURES, weights),
        supported_below=supported_below,
        contradicted_above=max(
            supported_below, float(np.quantile(doubts[~is_wrong], 1 - _RIGHT_CONTRADICTED))
        ),
        trained_on=sorted({claim.decision for claim in claims}),
    )


def _token_weights(read: Sequence[tuple[ReadClaim, Entailment]]) -> list[float]:
    """From the tokens of right claims, and the changed tokens of wrong ones. The last is the constant."""
    taught = [each.states[_changed(claim, each)] if claim.is_wrong else each.states for claim, each in read]
    counts = np.array(list(map(len, taught)))
    is_wrong = np.array([claim.is_wrong for claim, _ in read])
    shares = np.where(is_wrong, _A_CHANGED_TOKEN / np.sqrt(counts.clip(1)), _A_RIGHT_TOKEN)
    states = np.concatenate(taught)
    mean, spread = states.mean(axis=0), states.std(axis=0) + 1e-6
    fitted = LogisticRegression(C=_TOKEN_C, tol=3e-4, max_iter=300).fit(
        (states - mean) / spread, is_wrong.repeat(counts), sample_weight=shares.repeat(counts)
    )
    weights = fitted.coef_[0] / spread
    return [*weights.tolist(), float(fitted.intercept_[0] - mean @ weights)]


def _changed(claim: ReadClaim, reading: Entailment) -> NDArray[np.bool_]:
    """Where words were only left out, the next one counts as changed."""
    words, (starts, ends) = list(_WORD.finditer(claim.text)), reading.spans.T
    matcher = SequenceMatcher(None, _WORD.findall(claim.right), [word[0] for word in words], autojunk=False)
    is_changed = np.zeros(len(starts), np.bool_)
    for change, _, _, first, end in matcher.get_opcodes():
        if change != "equal":
            first = min(first, len(words) - 1)
            is_changed |= (ends > words[first].start()) & (starts < words[max(first, end - 1)].end())
    return is_changed

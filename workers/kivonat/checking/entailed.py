"""A second opinion on each claim, from an entailment model that reads it beside its passages."""

from collections.abc import Callable, Sequence

import numpy as np

from kivonat.checking.claims import Evidence, verdict_by_doubt
from kivonat.errors import SetupError
from kivonat.messages import Verdict
from kivonat.models.checker import weighted
from kivonat.models.entailment import ENTAILMENT_MODEL, LABELS, Entailment, EntailmentWeights, entailer
from kivonat.models.vectors import Floats

Read = Callable[[Sequence[tuple[str, str]]], list[Entailment]]

FEATURES = ("always", "doubt", *LABELS, "worst token", "worst tokens")

# These keep the longest summary within the minute that a Kafka group waits for a worker.
MOST_CLAIMS = 24
_LONGEST_CLAIM = 600
_LONGEST_PASSAGE = 700
_WORST_TOKENS = 4


class EntailmentOpinion:
    """A `SecondOpinion`. A claim that the model does not read keeps its verdict."""

    def __init__(self, part: EntailmentWeights, read: Read | None = None) -> None:
        if part.made_for != entailer().fingerprint:
            raise SetupError(
                f"{part.FILE} was fitted for another entailment model than {ENTAILMENT_MODEL}; "
                "docs/entailment.md tells how to fit it again"
            )
        self._part, self._read = part, read or entailer().read

    def __call__(self, evidence: Sequence[Evidence]) -> list[Verdict]:
        verdicts = [each.verdict for each in evidence]
        numbers = [number for number, each in enumerate(evidence) if is_readable(each)][:MOST_CLAIMS]
        readings = self._read([pair_of(evidence[number]) for number in numbers])
        for number, reading in zip(numbers, readings, strict=True):
            verdicts[number] = verdict_of(evidence[number], reading, self._part)
        return verdicts


def is_readable(evidence: Evidence) -> bool:
    """A claim is never cut short, as the mistake may be in the rest. One not weighed has a doubt of 0."""
    return evidence.doubt != 0 and len(evidence.claim) <= _LONGEST_CLAIM


def pair_of(evidence: Evidence) -> tuple[str, str]:
    """The nearest sentence with those of the others that fit, and the claim."""
    passage = evidence.passages[0][:_LONGEST_PASSAGE]
    for sentence in evidence.passages[1:]:
        if len(passage) + len(sentence) < _LONGEST_PASSAGE:
            passage += " " + sentence
    return passage, evidence.claim


def features(evidence: Evidence, reading: Entailment, token_weights: Sequence[float]) -> Floats:
    worst = np.sort(reading.states @ np.array(token_weights[:-1]) + token_weights[-1])[-_WORST_TOKENS:]
    return np.array([1, evidence.doubt, *reading.log_chances, worst[-1], worst.mean()], np.float32)


def verdict_of(evidence: Evidence, reading: Entailment, part: EntailmentWeights) -> Verdict:
    doubt = weighted(features(evidence, reading, part.token_weights), FEATURES, part.weights, "entailment")
    return verdict_by_doubt(float(doubt), part, is_mostly_new=evidence.is_mostly_new)

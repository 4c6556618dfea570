"""The reader's test: a card tells the dispute, a holding and who won, and nothing in it misleads."""

from collections.abc import Sequence
from statistics import mean

import numpy as np
from sklearn.metrics import roc_auc_score

from kivonat.lab.cases import Case
from kivonat.lab.truth import Truth, among
from kivonat.messages import Brief, Role
from kivonat.messages.internal import Extract
from kivonat.stages.result import brief_of

_OWN = ("reasoning", "disposition")
_BOILERPLATE = ("header", "routine", "closing")
_OTHERS = ("party", "lower_court", "dissent")


def readers_test(cases: Sequence[Case], extracts: Sequence[Extract]) -> dict[str, float]:
    """In per cent, over the labelled cases."""
    marks, confidences = [], []
    for case, extract in zip(cases, extracts, strict=True):
        if case.is_labelled and case.example.truth and case.example.truth.zones:
            brief = brief_of(case.reading, extract)
            marks.append(_marks(case, case.example.truth, extract, brief))
            confidences.append(brief.confidence or 0)
    if not marks:
        return {}
    figures = {name: mean(each[name] for each in marks) for name in marks[0]}
    figures["confidence"] = mean(confidences)
    if 0 < figures["card"] < 1:
        figures["confidence_auc"] = roc_auc_score([each["card"] for each in marks], confidences)
    return {name: round(100 * float(value), 1) for name, value in figures.items()}


def _marks(case: Case, truth: Truth, extract: Extract, brief: Brief) -> dict[str, float]:
    segments, labels = case.source.segments, case.reading.labels
    spans = np.array([(segments[at].start, segments[at].end) for at in extract.chosen], np.intp).reshape(
        -1, 2
    )
    speakers = [labels[at].speaker for at in extract.chosen]
    needs = {
        "dispute": not truth.dispute or bool(among(spans, truth.dispute).any()),
        "holding": bool((among(spans, truth.holdings) & np.isin(speakers, _OWN)).any()),
        "clean": not any(map(_misleads, speakers, truth.roles_at(spans), among(spans, truth.retold))),
        "merits": brief.merits == truth.merits,
    }
    subject, terms = (brief.subject or "").lower(), [term.lower() for term in truth.terms]
    title = " ".join([subject, *brief.keywords]).lower()
    return {
        "card": all(needs.values()),
        **needs,
        "merits_not_wrong": brief.merits in (None, truth.merits),
        "useful": float(among(spans, truth.useful).sum() / max(1, len(spans))),
        "history": [step.outcome for step in brief.history] == truth.history,
        "outcome": case.reading.outcome == truth.outcome,
        "area": brief.area == truth.area,
        "subject": sum(term in title for term in terms) >= 2 and any(term in subject for term in terms),
    }


def _misleads(shown_as: Role, really: Role, is_retold: bool) -> bool:
    if shown_as in _OWN:
        return really in _BOILERPLATE + _OTHERS or is_retold
    return really in _BOILERPLATE or (shown_as == "facts" and really in ("party", "dissent"))

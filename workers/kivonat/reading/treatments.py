"""Each citation's treatment, from the deciding court's own words."""

from collections import defaultdict

from msgspec.structs import replace

from kivonat.languages import language_for
from kivonat.languages.citations import PRECEDENT_KINDS, document_of
from kivonat.languages.treatments import treatments_of
from kivonat.messages import Citation, Role, Treatment
from kivonat.messages.internal import Label
from kivonat.reading.outline import Outline
from kivonat.reading.precedents import Reasons, find_precedents
from kivonat.reading.relations import segment_at
from kivonat.reading.reviews import Ruling, Said, find_reviews
from kivonat.reading.standing import Standing

_STRONGEST_FIRST: list[Treatment] = ["overrules", "departs", "distinguishes", "follows"]


def with_treatments(
    citations: list[Citation], outline: Outline, labels: list[Label], standing: Standing
) -> list[Citation]:
    table = treatments_of(outline.language)
    others = [each for each in citations if each.kind in PRECEDENT_KINDS and each.relation != "own"]
    if not table or not others:
        return citations
    ruled = [
        at for at, label in enumerate(labels) if label.role == "disposition" and at not in outline.headings
    ]
    appealed = [each for each in others if each.relation == "appealed"]
    reviews = find_reviews(
        Ruling(outline, ruled, appealed, language_for(outline.language).rulings, table), standing
    )
    is_uniformity = any(each.kind == "uniformity" and each.relation == "own" for each in citations)
    if is_uniformity or (standing.outcome == "other" and not standing.history):
        others = _without_told_appeals(others, reviews, outline, labels)
    precedents = [each for each in others if not each.relation]
    said = _strongest(Reasons(outline, labels, table), precedents)
    courts = dict(zip(standing.documents, (each.court for each in standing.history), strict=True))
    # A court or a date that is given once holds for every mention of that number.
    courts |= {document_of(each.key): each.court for each in others[::-1] if each.court}
    dates = {document_of(each.key): each.decided for each in others[::-1] if each.decided}

    def treated(cited: Citation) -> Citation:
        document = document_of(cited.key)
        cited = replace(
            cited, court=cited.court or courts.get(document), decided=cited.decided or dates.get(document)
        )
        if not (found := reviews.get(document) or said.get(cited.start)):
            return cited
        part = outline.segments[found.at]
        return replace(
            cited, treatment=found.treatment, treated_in=(part.start, part.end), in_part=found.in_part
        )

    changed = {each.start: treated(each) for each in others}
    return [changed.get(each.start, each) for each in citations]


def _without_told_appeals(
    cited: list[Citation], reviews: dict[str, Said], outline: Outline, labels: list[Label]
) -> list[Citation]:
    """A uniformity decision tells of many cases, and rules on precedents. It reviews at most one case."""
    named: dict[Role, set[str]] = defaultdict(set)
    for each in cited:
        named[labels[segment_at(outline, each.start)].role].add(document_of(each.key))
    kept = (named["header"] - named["disposition"]).union(reviews)
    return [each if document_of(each.key) in kept else replace(each, relation=None) for each in cited]


def _strongest(reasons: Reasons, precedents: list[Citation]) -> dict[int, Said]:
    """By the citation's start. A court retells a precedent before rejecting it, so the strongest counts."""
    found = list(find_precedents(reasons, precedents))
    strongest: dict[str, Said] = {}
    for cited, said in sorted(found, key=lambda each: _STRONGEST_FIRST.index(each[1].treatment)):
        strongest.setdefault(document_of(cited.key), said)
    return {cited.start: strongest[document_of(cited.key)] for cited, _ in found}

"""What a ruling does to each judgment under review."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kivonat.languages.citations import document_of, find_citations, first_document
from kivonat.languages.rulings import Act, Acts, Rulings
from kivonat.languages.treatments import Treatments
from kivonat.messages import Citation, Instance, Outcome, Treatment
from kivonat.reading.history import level_of
from kivonat.reading.outcome import LONGEST_RULING, UNDOES, acts_of, clauses_of, squeezed
from kivonat.reading.outline import Outline
from kivonat.reading.standing import Standing

TREATMENT_BY_OUTCOME: dict[Outcome | None, Treatment] = {
    "upheld": "upholds",
    "modified": "modifies",
    "quashed": "quashes",
}
_BY_VERB: dict[str, Treatment] = {
    "uphold": "upholds",
    "keep": "upholds",
    "change": "modifies",
    "annul": "quashes",
}
_FINAL = ("granted", "partly_granted", "dismissed", "convicted", "acquitted")


class Said(NamedTuple):
    """A treatment, and the segment that gives it."""

    treatment: Treatment
    at: int
    in_part: bool = False


class _Order(NamedTuple):
    """One verb of the ruling."""

    at: int
    verb: str
    words: str  # those that name its object
    acts: Acts


@dataclass(frozen=True)
class Ruling:
    outline: Outline
    indexes: list[int]  # its segments
    appealed: list[Citation]
    rulings: Rulings
    table: Treatments

    def names(self, words: str, document: str) -> bool:
        """Whether these words, without spaces, give that decision's number."""
        spans = ((each.start, each.end) for each in self.appealed if document_of(each.key) == document)
        return any(squeezed(self.outline.text[start:end]) in words for start, end in spans)

    def said(self, treatment: Treatment, order: _Order) -> Said:
        return Said(treatment, order.at, bool(self.table.in_part.search(order.words)))


def document_in(instance: Instance, language: str) -> str | None:
    return first_document(find_citations(instance.case_number or "", language))


def find_reviews(ruling: Ruling, standing: Standing) -> dict[str, Said]:
    """By document."""
    if not ruling.appealed or not ruling.indexes:
        return {}
    orders = list(_orders(ruling))
    if standing.area == "constitutional":
        return dict(_on_a_petition(ruling, orders))
    if standing.outcome in TREATMENT_BY_OUTCOME and standing.history:
        return dict(_on_appeal(ruling, orders, standing))
    return dict(_as_named(ruling, orders)) if standing.outcome in (*TREATMENT_BY_OUTCOME, "other") else {}


def _orders(ruling: Ruling) -> Iterator[_Order]:
    for at in ruling.indexes[:LONGEST_RULING]:
        clauses = clauses_of(ruling.outline.texts[at], ruling.rulings)
        for clause in clauses:
            verb, words = clause
            # The object stands before its verb. What follows belongs to the next verb, if there is one.
            words = words if clause is clauses[-1] else words.partition("@")[0]
            if not ruling.rulings.negated.search(clause[1]):
                yield _Order(at, verb, words, acts_of([clause], ruling.rulings, on_review=True))


def _on_appeal(ruling: Ruling, orders: list[_Order], standing: Standing) -> Iterator[tuple[str, Said]]:
    """The outcome is the last judgment's fate. Those below share it only as far as the ruling says."""
    treatment = TREATMENT_BY_OUTCOME[standing.outcome]
    upholding = [each for each in orders if each.acts & Act.UPHOLDS]
    undoing = [each for each in orders if each.acts & UNDOES and not each.acts & Act.COSTS]
    undoing = [] if treatment == "upholds" else undoing
    deciding = (upholding if treatment == "upholds" else undoing) or orders
    fate = ruling.said(treatment, deciding[0]) if deciding else Said(treatment, ruling.indexes[0])
    lower = standing.history[:-1]
    has_own_order = False
    for instance, document in zip(lower, standing.documents, strict=False):
        naming = (
            each for each in (*undoing, *upholding) if _names(ruling, each, document, instance is lower[0])
        )
        if order := next(naming, None):
            has_own_order = has_own_order or order is not deciding[0]
            said = ruling.said(treatment if order in undoing else "upholds", order)
            if document:
                yield document, said._replace(in_part=said.in_part or fate.in_part)
        elif document and treatment == "modifies" and _falls_too(instance, standing, fate):
            yield document, fate
    # The top court sets the last judgment aside whole, and then upholds or changes the one below.
    if has_own_order and undoing and undoing[0].acts & Act.SETS_ASIDE and not fate.in_part:
        fate = fate._replace(treatment="quashes")
    if document := standing.documents[-1]:
        yield document, fate


def _names(ruling: Ruling, order: _Order, document: str | None, is_first: bool) -> bool:
    by_number = document and ruling.names(order.words, document)
    return bool(by_number or (is_first and ruling.table.first_judgment.search(order.words)))


def _falls_too(lower: Instance, standing: Standing, fate: Said) -> bool:
    """This court's own ruling replaces a judgment that the last one repeated, or that ended otherwise."""
    if standing.history[-1].outcome == "upheld":
        return True
    if lower.outcome not in _FINAL or standing.merits not in _FINAL:
        return False
    # Two convictions differ in their sentences. A ruling on a part may be about another party.
    return lower.outcome == "convicted" if lower.outcome == standing.merits else not fate.in_part


def _as_named(ruling: Ruling, orders: list[_Order]) -> Iterator[tuple[str, Said]]:
    """Outside the ordinary instances, as on a uniformity complaint."""
    highest = max(ruling.appealed, key=lambda cited: level_of(cited.key, ruling.rulings) or 0)
    documents = dict.fromkeys(document_of(cited.key) for cited in ruling.appealed)
    # What undoes a judgment comes last, and so stands.
    for order in sorted(orders, key=lambda each: bool(each.acts & UNDOES)):
        if order.verb in _BY_VERB and not order.acts & Act.COSTS:
            named = [each for each in documents if ruling.names(order.words, each)]
            if not named and ruling.table.challenged.search(order.words):
                named = [document_of(highest.key)]
            yield from ((each, ruling.said(_BY_VERB[order.verb], order)) for each in named)


def _on_a_petition(ruling: Ruling, orders: list[_Order]) -> Iterator[tuple[str, Said]]:
    """A law may be annulled too, so the number must be a decision's, and in the verb's own clause."""
    text, table = ruling.outline.text, ruling.table
    decisions = (each for each in ruling.appealed if table.is_a_decision.match(text, each.end))
    annuls = any(each.verb == "annul" for each in orders)
    for document in dict.fromkeys(document_of(each.key) for each in decisions):
        found: dict[Treatment, Said] = {}
        for order in (each for each in orders if ruling.names(each.words, document)):
            if order.verb == "annul" or (annuls and table.unconstitutional.search(order.words)):
                found.setdefault("quashes", ruling.said("quashes", order))
            elif order.verb == "dismiss":
                found.setdefault("upholds", Said("upholds", order.at))
        if said := found.get("quashes") or found.get("upholds"):
            yield document, said

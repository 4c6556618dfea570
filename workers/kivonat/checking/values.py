"""The entities of a summary's sentence that are absent from the source, or stand in the wrong place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from kivonat.checking import support
from kivonat.checking.absence import absent_spans, worked_out_from
from kivonat.checking.clauses import clause_of, court_before, goes_on
from kivonat.checking.contrast import FEATURES, Contrast, contrast, slot_at, value_candidates
from kivonat.checking.fault import Edit, Fault
from kivonat.checking.parsed import ParsedText
from kivonat.languages import language_for
from kivonat.languages.entities import substitute
from kivonat.languages.entity import Entity
from kivonat.models.checker import ContrastWeights, chances, weighted
from kivonat.models.vectors import Floats, Indexes

# Most summaries are right, so the average rival must be this many times as likely as the original.
_ODDS_TO_FLAG = 4
_ODDS_FOR_A_SECTION = 1.5  # its number is all that tells one from another, so writers confuse them
_ODDS_FOR_A_LABELLED_SECTION = 0.7
_ODDS_FOR_AN_ACTOR = 30  # in a paraphrase, where each party and court stands near every topic
_ODDS_TO_REPAIR, _ODDS_TO_REPAIR_A_SECTION = 100, 30
_CHANCE_TO_FLAG, _CHANCE_TO_REPAIR, _CERTAIN = 0.4, 0.75, 0.95
_CLOSE, _NEARLY_QUOTED = 0.45, 0.7
_ACTORS = ("party", "court", "name")
_MOST_TO_EXCHANGE = 12
_QUOTED_WORDS, _LONG_QUOTATION = 3, 5  # words in a row


@dataclass(frozen=True)
class Place:
    """An entity of the summary, with the source's candidates for its place."""

    summary: ParsedText
    token: int
    source: ParsedText
    selector: ContrastWeights

    @property
    def entity(self) -> Entity:
        return self.summary.entities[self.token]

    @cached_property
    def rivals(self) -> Contrast:
        candidates = value_candidates(self.entity, self.source)
        return contrast(slot_at(self.summary, self.token), candidates, self.source, self.selector.glosses)

    @cached_property
    def odds(self) -> Floats:
        return chances(self.rivals.features, FEATURES, self.selector.weights[self.rivals.kind])

    @cached_property
    def best(self) -> int:
        """Of the other candidates; 0 if there is none."""
        return 1 + int(self.odds[1:-1].argmax()) if len(self.odds) > 2 else 0

    @property
    def own_odds(self) -> float:
        """An entity with no mention of its own is right, if at all, as "none of them"."""
        return float(self.odds[0] if self.rivals.mentions[0] else self.odds[0] + self.odds[-1])

    def is_close(self, candidate: int) -> bool:
        return min(self.rivals.feature(candidate, name) for name in ("near, same side", "far")) > _CLOSE

    def quotes(self, candidate: int, words: int = _QUOTED_WORDS) -> bool:
        """A short sentence shares most of its words with many a passage, so some must come in a row."""
        whole, far, run = (self.rivals.feature(candidate, name) for name in ("whole", "far", "run"))
        return bool(whole) or (far > _NEARLY_QUOTED and round(np.expm1(2 * run)) >= words)

    @property
    def is_in_a_long_quotation(self) -> bool:
        return any(self.quotes(candidate, _LONG_QUOTATION) for candidate in range(len(self.rivals.mentions)))

    def preference_for(self, other: "Place") -> tuple[float, int] | None:
        """The log odds of the other's value over its own, were it not in the sentence; and its mention."""
        theirs = set(other.rivals.mentions[0])
        rival = next((n for n, each in enumerate(self.rivals.mentions) if n and theirs & set(each)), None)
        if rival is None or (mention := self.rivals.best_mentions[rival]) is None:
            return None
        weights = self.selector.weights[self.rivals.kind] | {"repeated": 0}
        scores = weighted(self.rivals.features, FEATURES, weights, "selector")
        return float(scores[rival] - scores[0]), mention

    def edit(self, mention: int) -> Edit | None:
        source = self.source
        if self.entity.type == "outcome" and not self.rivals.feature(self.best, "whole"):
            is_partial = language_for(source.language).verdicts.partly.match(clause_of(source, mention))
            if is_partial or goes_on(self.summary, self.token):
                return None
        return substitute(
            source.language, self.summary.text, self.entity, source.text, source.entities[mention]
        )


def places_in(
    summary: ParsedText, tokens: Indexes, source: ParsedText, selector: ContrastWeights
) -> list[Place]:
    return [
        Place(summary, token, source, selector)
        for token in tokens.tolist()
        if token in summary.entities and not worked_out_from(summary.entities[token], summary.text, source)
    ]


def exchanged(places: list[Place]) -> dict[int, list[Fault]]:
    """By token, the two entities that would each fit better in the other's place."""
    best: dict[int, list[Fault]] = {}
    lead = 0.0
    for pair in combinations([each for each in places if not each.entity.is_soft][:_MOST_TO_EXCHANGE], 2):
        one, other = pair
        if one.entity.type != other.entity.type or _are_listed(one, other):
            continue
        there, back = one.preference_for(other), other.preference_for(one)
        if not there or not back or min(there[0], back[0]) < 0:
            continue
        is_quoted = all(place.rivals.feature(0, "far") > _NEARLY_QUOTED for place in pair)
        needed = _ODDS_FOR_AN_ACTOR if one.entity.type in _ACTORS else _ODDS_TO_FLAG
        margin = there[0] + back[0] - np.log(_ODDS_TO_FLAG if is_quoted else needed**2)
        if margin > lead:
            lead = margin
            is_clear = is_quoted and there[0] + back[0] > np.log(_ODDS_TO_REPAIR)
            best = {
                place.token: [_misplaced(place, mention, place.edit(mention) if is_clear else None)]
                for place, (_, mention) in zip(pair, (there, back), strict=True)
            }
    return best


def _are_listed(one: Place, other: Place) -> bool:
    """The order of `A and B` means nothing."""
    return (
        not one.summary.is_content[one.token + 1 : other.token].any()
        and one.entity.ending == other.entity.ending
    )


def faults_at(place: Place, sentence: Indexes) -> Iterator[Fault]:
    entity, odds, best = place.entity, place.odds, place.best
    is_close = place.is_close(best)
    mention = place.rivals.best_mentions[best] if best and (is_close or not _moves_freely(entity)) else None
    absent = absent_spans(entity, place.summary, place.source)
    is_misplaced = mention and _is_outdone(place) and not _has_an_excuse(place)
    if not absent and not is_misplaced:
        return
    needed = _ODDS_TO_REPAIR_A_SECTION if entity.section else _ODDS_TO_REPAIR
    is_clear = odds[best] > _CHANCE_TO_REPAIR and (absent or odds[best] > needed * place.own_odds)
    is_safe = mention and (
        place.quotes(best) or _may_repair_a_paraphrase(place, mention, is_absent=bool(absent))
    )
    edit = place.edit(mention) if mention and is_clear and is_safe else None
    # Each provision has its own words beside it, where sums and parties share theirs.
    is_certain = bool(entity.section) and odds[best] > _CERTAIN
    if mention and not absent:
        yield replace(_misplaced(place, mention, edit), is_certain=is_certain)
        return
    if mention and (is_misplaced or odds[best] > _CHANCE_TO_FLAG):
        evidence = int(place.source.sentence_of[mention])
    else:
        evidence = support.nearest_sentence(place.summary, sentence, place.source)
    yield from (Fault(*span, entity.type, "extrinsic", evidence, edit, is_certain) for span in absent)


def without_anothers_fate(faults: dict[int, list[Fault]]) -> dict[int, list[Fault]]:
    """A passage with another party and the opposite outcome tells of someone else, and so refutes nothing."""
    mirrored = {("party", "intrinsic"), ("outcome", "reversed")}
    found = {(each.sentence, each.type, each.problem) for own in faults.values() for each in own}

    def is_mirrored(fault: Fault) -> bool:
        return (fault.type, fault.problem) in mirrored and all(
            (fault.sentence, *kind) in found for kind in mirrored
        )

    return {token: [each for each in own if not is_mirrored(each)] for token, own in faults.items()}


def _may_repair_a_paraphrase(place: Place, mention: int, *, is_absent: bool) -> bool:
    """There a list may be the writer's own, a new party another matter, and a quantity worked out."""
    entity, other = place.entity, place.source.entities[mention]
    if len(entity.keys) > 1 and not place.is_close(place.best):
        return False
    if entity.type in _ACTORS:
        return is_absent and (
            place.is_close(place.best) if entity.type != "court" else other.stands_in(place.source.own_keys)
        )
    if entity.quantity is not None:
        ours, theirs = place.summary.frame_of(place.token), place.source.frame_of(mention)
        is_of_the_same = ours[-1] == theirs[-1] or (entity.type == "amount" and place.is_close(place.best))
        return entity.unit == other.unit and is_of_the_same
    return entity.type != "outcome"


def _misplaced(place: Place, mention: int, edit: Edit | None) -> Fault:
    entity = place.entity
    problem = "reversed" if entity.type == "outcome" else "intrinsic"
    return Fault(entity.start, entity.end, entity.type, problem, int(place.source.sentence_of[mention]), edit)


def _is_outdone(place: Place) -> bool:
    entity, others = place.entity, place.odds[1:-1]
    needed = _ODDS_FOR_A_SECTION if entity.section else _ODDS_TO_FLAG
    if entity.type in _ACTORS and not place.is_close(place.best):
        needed = _ODDS_FOR_AN_ACTOR
    if place.summary.label_of(place.token):
        needed = _ODDS_FOR_A_LABELLED_SECTION
    return bool(others.sum() > _CHANCE_TO_FLAG and others.mean() > needed * place.own_odds)


def _moves_freely(entity: Entity) -> bool:
    """In a paraphrase; so only a near quotation shows that it is misplaced."""
    is_a_year = entity.type == "date" and not re.search(r"\d-[1-9]", entity.keys[0])
    return entity.is_soft or entity.type in ("name", "number") or is_a_year


def _has_an_excuse(place: Place) -> bool:
    entity, rivals, best = place.entity, place.rivals, place.best
    # A decision gives its own court, number and date once, and a summary may put them anywhere.
    if entity.stands_in(place.source.own_keys) or (entity.is_soft and entity.type == "number"):
        return not rivals.feature(best, "whole")
    if entity.type == "outcome" and _is_told_of_that_court(place):
        return True
    is_free = not place.quotes(best)
    if is_free and entity.type in ("name", "number"):
        return True
    is_beside_it = rivals.feature(0, "best passage") >= rivals.feature(best, "best passage")
    if is_beside_it and is_free and not entity.section:
        return True
    # The next word may speak for the rival while the sentence as a whole does not.
    is_outweighed = rivals.feature(0, "far") > rivals.feature(best, "far")
    return (
        not place.is_close(best)
        and not entity.section
        and (is_outweighed or bool(rivals.feature(best, "repeated")))
    )


def _is_told_of_that_court(place: Place) -> bool:
    """A court often changes a part of a judgment, and upholds the rest."""
    source, ours = place.source, court_before(place.summary, place.token)
    if place.entity.keys[0] != "modified":
        return False
    if ours is None:
        return any(source.role_at(mention) == "disposition" for mention in place.rivals.mentions[0])
    theirs = (court_before(source, mention) for mention in place.rivals.mentions[0])
    return any(ours.stands_in(court.implies) for court in theirs if court)

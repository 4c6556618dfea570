"""Whether the source has an entity at all, in any spelling."""

import re
from itertools import combinations
from math import isclose

from kivonat.checking.parsed import ParsedText
from kivonat.languages import language_for
from kivonat.languages.claims import claim_words, compiled
from kivonat.languages.entity import Entity

_ROUNDING = 0.15
_BESIDE = 25  # characters
_MOST_ADDENDS = 4
_MILLION = 10**6
_DECIMALS = re.compile(r"\D?\d+[.,](\d\d?)\s?[^\W\d]")  # as in 38.6 million
_NAME_WORD = re.compile(r"[^\W\d_]{2,}")


def absent_spans(entity: Entity, summary: ParsedText, source: ParsedText) -> list[tuple[int, int]]:
    if entity.type == "name":
        return _new_parts_of_name(entity, summary.text, source)
    if entity.is_soft or entity.stands_in(source.by_key):
        return []
    return [(entity.start, entity.end)]


def _new_parts_of_name(entity: Entity, text: str, source: ParsedText) -> list[tuple[int, int]]:
    """The source may give the surname alone, or in full what the summary abbreviates."""
    if text[entity.start : entity.end] in source.initials:
        return []
    words = list(_NAME_WORD.finditer(text, entity.start, entity.end))
    new = [word for word in words if not source.has_word(word[0])]
    if len(new) < len(words):
        new = [
            word for word in new if word[0].lower() not in language_for(source.language).wording.generic_names
        ]
    spans: list[tuple[int, int]] = []
    for word in new:
        joins = spans and word.start() - spans[-1][1] == 1
        spans.append((spans.pop()[0] if joins else word.start(), word.end()))
    return spans


def worked_out_from(entity: Entity, text: str, source: ParsedText) -> Entity | None:
    """The source's quantity that this one rounds, or the first of those that it adds up."""
    if not entity.quantity:
        return None
    others = {
        token: other
        for token in source.by_type.get(entity.type, ())
        if (other := source.entities[token]).unit == entity.unit and other.quantity
    }
    gaps = {token: abs((other.quantity or 0) / entity.quantity - 1) for token, other in others.items()}
    nearest = min(gaps, key=gaps.__getitem__, default=None)
    if nearest is None or not gaps[nearest]:
        return None
    if gaps[nearest] < _rounding_allowed(entity, entity.quantity, text, source.language):
        return others[nearest]
    in_all = compiled(claim_words(source.language).in_all)
    is_a_total = in_all.search(text, max(0, entity.start - _BESIDE), entity.end + _BESIDE)
    return _first_addend(entity.quantity, others, source) if is_a_total else None


def _first_addend(total: float, others: dict[int, Entity], source: ParsedText) -> Entity | None:
    """The addends stand close together, as some two or three of a long decision would give any total."""
    tokens = list(others)
    for at, first in enumerate(tokens):
        following = [
            others[token].quantity or 0
            for token in tokens[at + 1 : at + _MOST_ADDENDS]
            if source.sentence_of[token] - source.sentence_of[first] <= 1
        ]
        rests = (sum(rest) for count in range(1, _MOST_ADDENDS) for rest in combinations(following, count))
        if any(isclose((others[first].quantity or 0) + rest, total) for rest in rests):
            return others[first]
    return None


def _rounding_allowed(entity: Entity, value: float, text: str, language: str) -> float:
    wording = language_for(language).wording
    if wording.roughly.search(text, max(0, entity.start - 20), entity.start) or wording.roughly_after.match(
        text, entity.end
    ):
        return _ROUNDING
    if value >= _MILLION and (decimals := _DECIMALS.match(text, *entity.core)):
        scale = _MILLION * (1000 if value >= 1000 * _MILLION else 1)
        return float(scale / 2 / 10 ** len(decimals[1]) / value)
    return 0

"""Whether the source has an entity at all, in any spelling."""

import re

from kivonat.checking.parsed import ParsedText
from kivonat.languages import language_for
from kivonat.languages.entity import Entity

_ROUNDING = 0.15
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


def is_rounded(entity: Entity, text: str, source: ParsedText) -> bool:
    wording = language_for(source.language).wording
    if not entity.quantity:
        return False
    if wording.roughly.search(text, max(0, entity.start - 20), entity.start) or wording.roughly_after.match(
        text, entity.end
    ):
        allowed = _ROUNDING
    elif entity.quantity >= _MILLION and (decimals := _DECIMALS.match(text, *entity.core)):
        scale = _MILLION * (1000 if entity.quantity >= 1000 * _MILLION else 1)
        allowed = scale / 2 / 10 ** len(decimals[1]) / entity.quantity
    else:
        return False
    others = (source.entities[token] for token in source.by_type.get(entity.type, ()))
    gaps = [abs((other.quantity or 0) / entity.quantity - 1) for other in others if other.unit == entity.unit]
    return 0 < min(gaps, default=0) < allowed

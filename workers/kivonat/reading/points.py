"""What a decision lays down in so many words: an opinion's numbered points, or a rule in its ruling."""

import re

from kivonat.messages import Role
from kivonat.reading.outline import Outline

_NUMBER = re.compile(r"(?<=\n)[ \t]*(\d{1,2}|[IVX]{1,4})\.(?:[/)]|(?=\s))(?!\s*(?:§|r\.))")
_FIRST = ("1", "I")
_NUMBER_REACH = 12


def numbered_points(outline: Outline) -> tuple[list[int], int | None]:
    """Each point's first segment, and where the numbers start again to give the points' reasons."""
    points: list[int] = []
    first = ""
    for index, segment in enumerate(outline.segments):
        if not outline.opens_paragraph(index):
            continue
        line = outline.text.rfind("\n", max(0, segment.start - _NUMBER_REACH), segment.start) + 1
        number = _NUMBER.match(outline.text, line) if line else None
        if not number or not (first or number[1] in _FIRST):
            continue
        if first and number[1] in _FIRST:
            return points, index
        first = first or number[1]
        if number[1].isdigit() == first.isdigit():
            stands_alone = segment.end <= number.end() and index + 1 < len(outline.segments)
            points.append(index + stands_alone)
    return points, None


def stated_holdings(outline: Outline, roles: list[Role]) -> list[int]:
    if not (kind := outline.kind):
        return []
    ruling = [index for index, role in enumerate(roles) if role == "disposition"]
    if kind.ruling == "points" and (points := set(numbered_points(outline)[0])):
        return [index for index in ruling if index in points]
    return [index for index in ruling if kind.holding.match(outline.texts[index])]

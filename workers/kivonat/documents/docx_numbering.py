"""Word's automatic paragraph numbers, such as `[12]`, which the file holds as rules and not as text."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from kivonat.documents.docx_number_formats import spell
from kivonat.documents.docx_parts import attribute, child, is_on, number_in, value_of
from kivonat.documents.docx_styles import Styles
from kivonat.documents.office_styles import Settings

_LEVELS = 9  # Word has no more
_LONGEST_LABEL = 100
_PLACE = re.compile(r"%([1-9])")


class _Level(NamedTuple):
    start: int
    format: str
    template: list[str]  # words, with the number of a level between each two
    restarted_by: int  # so many levels from the top
    is_legal: bool  # every place is in figures
    style: str | None


@dataclass
class _List:
    levels: list[_Level]
    counts: list[int | None]  # lists of one scheme count together
    restarts: set[int] = field(default_factory=set)  # the levels that it has yet to start anew


class Numbering:
    def __init__(self, numbering: Element, styles: Styles) -> None:
        self._styles = styles
        self._instances = {attribute(each, "numId"): each for each in numbering.findall("num")}
        self._schemes = {attribute(each, "abstractNumId"): each for each in numbering.findall("abstractNum")}
        self._linked = {value_of(each, "styleLink"): each for each in reversed(self._schemes.values())}
        self._counts: dict[Element, list[int | None]] = {}
        # Every paragraph asks the same of a few rules, which may be of any size.
        self._list = cache(self._read_list)
        self._scheme = cache(self._find_scheme)
        self._levels_of = cache(self._read_levels)

    def next_label(self, own: Settings, styled: Settings) -> str:
        """Count a paragraph and give what Word prints before it; nothing for a bullet."""
        if not (listed := self._list(own.get("numId") or styled.get("numId"))):
            return ""
        depth = _depth(listed, own, styled)
        _count(listed, depth)
        level = listed.levels[depth]
        label = level.template.copy()
        for at in range(1, len(label), 2):
            place = int(label[at]) - 1
            count, shown = listed.counts[place], listed.levels[place]
            style = "decimal" if level.is_legal and shown.format != "decimalZero" else shown.format
            label[at] = spell(shown.start if count is None else count, style, self._styles.language)
        text = "".join(label).strip()
        return text and text + " "

    def _read_list(self, name: str | None) -> _List | None:
        instance = None if name == "0" else self._instances.get(name)
        if instance is None or (scheme := self._scheme(value_of(instance, "abstractNumId"))) is None:
            return None
        listed = _List(self._levels_of(scheme).copy(), self._counts.setdefault(scheme, [None] * _LEVELS))
        for depth, override in _by_depth(instance, "lvlOverride").items():
            if (level := override.find("lvl")) is not None:
                listed.levels[depth] = self._level(level, depth, listed.levels[depth])
            if (start := value_of(override, "startOverride")) is not None:
                listed.levels[depth] = listed.levels[depth]._replace(start=number_in(start, 1))
                listed.restarts.add(depth)
        return listed

    def _find_scheme(self, name: str | None) -> Element | None:
        scheme = self._schemes.get(name)
        if not (style := value_of(scheme, "numStyleLink")):
            return scheme
        if style in self._linked:
            return self._linked[style]
        instance = self._instances.get(self._styles.list_of(style).get("numId"))
        return self._schemes.get(value_of(instance, "abstractNumId"))

    def _read_levels(self, scheme: Element) -> list[_Level]:
        levels = [_Level(0, "decimal", [], depth, False, None) for depth in range(_LEVELS)]
        for depth, level in _by_depth(scheme, "lvl").items():
            levels[depth] = self._level(level, depth, levels[depth])
        return levels

    def _level(self, level: Element, depth: int, base: _Level) -> _Level:
        # A custom format comes first, and then its stand-in for older readers.
        formats = (attribute(each, "format") or attribute(each) for each in level.iter("numFmt"))
        style = (next(formats, None) or base.format)[:_LONGEST_LABEL]
        text = value_of(level, "lvlText")
        template = base.template if text is None else _PLACE.split(text[:_LONGEST_LABEL], _LEVELS)
        is_unseen = style == "bullet" or is_on(child(level, "rPr", "vanish"))
        start = number_in(value_of(level, "start"), base.start)
        return _Level(
            start=max(start, 1) if style.endswith(("Letter", "Roman")) else start,
            format=style,
            template=[] if is_unseen else template,
            restarted_by=number_in(value_of(level, "lvlRestart"), depth),
            is_legal=is_on(level.find("isLgl")),
            style=value_of(level, "pStyle") or base.style,
        )


def _by_depth(parent: Element, tag: str) -> dict[int, Element]:
    found = {number_in(attribute(each, "ilvl"), -1): each for each in parent.findall(tag)}
    return {depth: each for depth, each in found.items() if 0 <= depth < _LEVELS}


def _depth(listed: _List, own: Settings, styled: Settings) -> int:
    if "ilvl" not in own and (style := styled.get("listed by")):
        for depth, level in enumerate(listed.levels):
            if level.style == style:
                return depth
    return min(max(number_in(own.get("ilvl") or styled.get("ilvl"), 0), 0), _LEVELS - 1)


def _count(listed: _List, depth: int) -> None:
    counts, levels = listed.counts, listed.levels
    count = counts[depth]
    counts[depth] = levels[depth].start if count is None or depth in listed.restarts else count + 1
    # A sub-point uses up the first number of a skipped parent, and any restart that the parent had coming.
    for above in range(depth):
        if counts[above] is None:
            counts[above] = levels[above].start
    listed.restarts.difference_update(range(depth + 1))
    for below in range(depth + 1, _LEVELS):
        if counts[below] is not None and depth < levels[below].restarted_by:
            counts[below] = None

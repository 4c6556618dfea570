"""Word's automatic paragraph numbers, such as `[12]`, which the file holds as rules and not as text."""

import re
from functools import cache
from xml.etree.ElementTree import Element

_ROMAN = [(1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"), (40, "XL")]
_ROMAN += [(10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")]
_LONGEST_STYLE_CHAIN = 20
_LONGEST_LABEL = 100
_LEVELS = 9  # Word has no more


def value_of(parent: Element, path: str) -> str | None:
    element = parent.find(path)
    return None if element is None else element.get("val")


class Numbering:
    def __init__(self, numbering: Element, styles: Element) -> None:
        self._lists = {element.get("numId"): element for element in numbering.findall("num")}
        self._schemes = {
            element.get("abstractNumId"): element for element in numbering.findall("abstractNum")
        }
        self._styles = {element.get("styleId"): element for element in styles.findall("style")}
        self._linked = {value_of(each, "styleLink"): each for each in reversed(self._schemes.values())}
        # Every paragraph asks the same of a few rules, which may be of any size.
        self._setting = cache(value_of)
        self._of_style = cache(self._in_styles)
        self._counts: dict[Element, dict[int, int]] = {}  # lists of one scheme count together
        self._begun: set[tuple[Element, int]] = set()

    def next_label(self, paragraph: Element) -> str:
        """Count the paragraph and give what Word prints before it; nothing for a bullet."""
        numbered = self._lists.get(self._inherited(paragraph, "numId") or "")
        scheme = None if numbered is None else self._scheme_of(numbered)
        if numbered is None or scheme is None:
            return ""
        depth = min(max(int(self._inherited(paragraph, "ilvl") or 0), 0), _LEVELS - 1)

        def rule(level: int, name: str) -> str | None:
            path = f"lvl[@ilvl='{level}']/{name}"
            return self._setting(numbered, f"lvlOverride/{path}") or self._setting(scheme, path)

        counts = self._counts.setdefault(scheme, {})
        restart = self._setting(numbered, f"lvlOverride[@ilvl='{depth}']/startOverride")
        if restart and (numbered, depth) not in self._begun:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else int(rule(depth, "start") or 1)
        self._begun.add((numbered, depth))
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]

        def spell(place: re.Match[str]) -> str:
            level = int(place[1]) - 1
            return _spell(counts.get(level, int(rule(level, "start") or 1)), rule(level, "numFmt") or "")

        template = rule(depth, "lvlText")
        if not template or rule(depth, "numFmt") == "bullet":
            return ""
        return re.sub(r"%(\d)", spell, template[:_LONGEST_LABEL], count=_LEVELS).strip() + " "

    def _scheme_of(self, numbered: Element) -> Element | None:
        scheme = self._schemes.get(self._setting(numbered, "abstractNumId"))
        if scheme is not None and (link := self._setting(scheme, "numStyleLink")):
            return self._linked.get(link)
        return scheme

    def _inherited(self, paragraph: Element, name: str) -> str | None:
        own = value_of(paragraph, f"pPr/numPr/{name}")
        return self._of_style(value_of(paragraph, "pPr/pStyle"), name) if own is None else own

    def _in_styles(self, style: str | None, name: str) -> str | None:
        for _ in range(_LONGEST_STYLE_CHAIN):
            if style not in self._styles:
                break
            if (value := self._setting(self._styles[style], f"pPr/numPr/{name}")) is not None:
                return value
            style = self._setting(self._styles[style], "basedOn")
        return None


def _spell(number: int, style: str) -> str:
    if style == "none":
        return ""
    if not (style.endswith(("Letter", "Roman")) and 0 < number < 4000):
        return str(number)
    spelled = ""
    if style.endswith("Letter"):
        spelled = chr(ord("A") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    else:
        for value, digits in _ROMAN:
            spelled += digits * (number // value)
            number %= value
    return spelled.lower() if style.startswith("lower") else spelled

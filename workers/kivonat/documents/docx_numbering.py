"""Word's automatic paragraph numbers, such as `[12]`, which the file holds as rules and not as text."""

import re
from xml.etree.ElementTree import Element

_ROMAN = [(1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"), (40, "XL")]
_ROMAN += [(10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")]
_LONGEST_STYLE_CHAIN = 20
_LONGEST_LABEL = 100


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
        self._counts: dict[Element, dict[int, int]] = {}  # lists of one scheme count together
        self._begun: set[tuple[Element, int]] = set()

    def next_label(self, paragraph: Element) -> str:
        """Count the paragraph and give what Word prints before it; nothing for a bullet."""
        numbered = self._lists.get(self._inherited(paragraph, "numId") or "")
        scheme = None if numbered is None else self._scheme_of(numbered)
        if numbered is None or scheme is None:
            return ""
        depth = int(self._inherited(paragraph, "ilvl") or 0)

        def rule(level: int, name: str) -> str | None:
            path = f"lvl[@ilvl='{level}']/{name}"
            return value_of(numbered, f"lvlOverride/{path}") or value_of(scheme, path)

        counts = self._counts.setdefault(scheme, {})
        restart = value_of(numbered, f"lvlOverride[@ilvl='{depth}']/startOverride")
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
        return re.sub(r"%(\d)", spell, template[:_LONGEST_LABEL]).strip() + " "

    def _scheme_of(self, numbered: Element) -> Element | None:
        scheme = self._schemes.get(value_of(numbered, "abstractNumId"))
        if scheme is not None and (link := value_of(scheme, "numStyleLink")):
            return next((s for s in self._schemes.values() if value_of(s, "styleLink") == link), None)
        return scheme

    def _inherited(self, paragraph: Element, name: str) -> str | None:
        holder, style = paragraph, value_of(paragraph, "pPr/pStyle")
        for _ in range(_LONGEST_STYLE_CHAIN):
            value = value_of(holder, f"pPr/numPr/{name}")
            if value is not None or style not in self._styles:
                return value
            holder = self._styles[style]
            style = value_of(holder, "basedOn")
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

"""What a page's style sheets and attributes say of each element, as far as that bears on its text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from kivonat.documents.limits import MAX_HTML_MATCHES, MAX_HTML_SELECTORS, over_limit
from kivonat.documents.office_characters import glyphs_of
from kivonat.documents.office_styles import BLACK, WHITE, Settings

_COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->")
_BRACE = re.compile(r"([{}])")
_ON_ANY_SCREEN = re.compile(r"@media\s+(?:only\s+)?(?:screen|all)\s*(?:,|$)|@layer\b")
_DECLARATION = re.compile(r"(?:^|;)\s*+([a-z-]++)\s*+:([^;!]*+)(!\s*important)?")
_SELECTOR = re.compile(r"(?:[\w*.#>+~\s-]|\[[^\[\]]*+\])++")  # not :hover or ::before
_COMBINATOR = re.compile(r"[\s>+~]+")
_NAME = re.compile(r"[.#]?[\w-]+|\[[^\[\]]*+\]")
_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})")
_RGB = re.compile(r"rgba?\((\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3})(?:[, /]+1)?\)")
_NAMED = {"white": WHITE, "window": WHITE, "black": BLACK, "windowtext": BLACK}
_NO_COLOUR = re.compile(r"transparent|rgba\([\d, ]+[, ]0\)")
_ZERO = re.compile(r"[0.]++(?:[a-z]++|%)?")
_LEFT_TO_THE_PARENT = ("", "inherit", "unset", "none", "currentcolor")
_ATTRIBUTES = {"color": "color", "text": "color", "bgcolor": "background", "face": "font-family"}
_STYLED = ", ".join(f"[{name}]" for name in ("style", "background", *_ATTRIBUTES))
_IMPORTANT = "!"


def settings_by_node(page: LexborHTMLParser) -> dict[int, Settings]:
    """By `mem_id`. An element's own style beats the sheets, and those beat attributes such as `color`."""
    read = cache(_settings)  # a few styles stand on every paragraph
    by_sheets, found = _by_sheets(page), {}
    for node in page.css(_STYLED):
        stated = node.attributes
        old = ";".join(f"{name}:{stated[each]}" for each, name in _ATTRIBUTES.items() if stated.get(each))
        old += ";background:url()" if stated.get("background") else ""
        found[node.mem_id] = read(old) | by_sheets.pop(node.mem_id, {}) | read(stated.get("style") or "")
    return {node: _with_important(each) for node, each in (found | by_sheets).items() if each}


def _with_important(settings: Settings) -> Settings:
    return settings | {name[1:]: value for name, value in settings.items() if name[0] == _IMPORTANT}


def _by_sheets(page: LexborHTMLParser) -> dict[int, Settings]:
    sheets = [each.text() for each in page.css("style:not(noscript > *, [media=print])")]
    if sum(sheet.count("{") + sheet.count(",") for sheet in sheets) > MAX_HTML_SELECTORS:
        raise over_limit("page", MAX_HTML_SELECTORS, "style rules")
    rules = [
        (selector.strip(), settings)
        for sheet in sheets
        for selectors, declarations in _rules(sheet)
        if (settings := _settings(declarations))
        for selector in selectors.split(",")
        if _SELECTOR.fullmatch(selector) and selector.strip()
    ]
    found: dict[int, Settings] = defaultdict(dict)
    if rules:
        elements = _Elements(page)
        for selector, settings in sorted(rules, key=lambda rule: _specificity(rule[0])):
            for node in elements.chosen_by(selector):
                found[node] |= settings
    return found


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """Not those for print, or for screens of some widths."""
    pieces, depth, skipped_below = _BRACE.split(_COMMENT.sub(" ", sheet)), 0, None
    for at in range(1, len(pieces), 2):
        head = pieces[at - 1].rpartition(";")[2].strip()
        if pieces[at] == "}":
            depth = max(depth - 1, 0)
            skipped_below = None if skipped_below == depth else skipped_below
            continue
        if skipped_below is None and not _ON_ANY_SCREEN.match(head.lower()):
            skipped_below = depth
            if not head.startswith("@"):
                yield head, pieces[at + 1]
        depth += 1


def _specificity(selector: str) -> tuple[int, int, int]:
    kinds = [name[0] for name in _NAME.findall(selector)]
    return kinds.count("#"), kinds.count(".") + kinds.count("["), len(kinds)


class _Elements:
    """Matches selectors with a count of the work. The parser's own matching has no limit."""

    def __init__(self, page: LexborHTMLParser) -> None:
        self._named: dict[str, set[int]] = defaultdict(set)
        self._parents: dict[int, int] = {}
        self._work = 0
        for node in page.css("*"):
            self._parents[node.mem_id] = node.parent.mem_id if node.parent else 0
            for name in _names_of(node):
                self._named[name].add(node.mem_id)

    def chosen_by(self, selector: str) -> set[int]:
        if "+" in selector or "~" in selector:
            return set()
        steps = _COMBINATOR.split(selector)
        chosen = self._fitting(steps[0])
        for combinator, step in zip(_COMBINATOR.findall(selector), steps[1:], strict=True):
            inner = self._fitting(step) if chosen else set()
            chosen = {node for node in inner if self._is_under(node, chosen, directly=">" in combinator)}
        return chosen

    def _fitting(self, step: str) -> set[int]:
        names = [
            name if name[0] in ".#" else re.sub("[\"']", "", name.lower()) for name in _NAME.findall(step)
        ]
        sets = sorted((self._named[name] for name in names or ["*"]), key=len)
        self._count(len(sets[0]) * len(sets))
        return sets[0].intersection(*sets[1:])

    def _is_under(self, node: int, outer: set[int], *, directly: bool) -> bool:
        while node := self._parents.get(node, 0):
            self._count(1)
            if directly or node in outer:
                break
        return node in outer

    def _count(self, work: int) -> None:
        self._work += work
        if self._work > MAX_HTML_MATCHES:
            raise over_limit("page", MAX_HTML_MATCHES, "matches of style rules")


def _names_of(node: LexborNode) -> Iterator[str]:
    """As selectors spell them."""
    yield from ("*", node.tag or "")
    for name, value in node.attributes.items():
        if name in ("class", "id"):
            yield from (f"{'.' if name == 'class' else '#'}{each}" for each in (value or "").split())
        elif name != "style":
            yield from (f"[{name}]", f"[{name}={(value or '').lower()}]")


def _settings(declarations: str) -> Settings:
    return {
        _IMPORTANT * bool(important) + name: setting
        for key, value, important in _DECLARATION.findall(declarations.lower())
        for name, setting in _meaning(key, value.strip()).items()
    }


def _meaning(key: str, value: str) -> Settings:
    match key:
        case "display":
            return {"is_gone": value == "none"}
        case "mso-element" if value.startswith("comment"):  # Word's
            return {"is_gone": True}
        case "opacity":
            return {"is_clear": bool(_ZERO.fullmatch(value))}
        case "text-decoration" | "text-decoration-line":
            return {"is_struck": "line-through" in value}
        case "visibility":
            return {"is_invisible": value in ("hidden", "collapse")}
        case "font-size":
            return {"has_no_size": bool(_ZERO.fullmatch(value))}
        case "font":
            return {"has_no_size": bool(_ZERO.fullmatch(re.split("[ /]", value)[0]))}
        case "color" if value not in _LEFT_TO_THE_PARENT:
            return {"ink": None if _NO_COLOUR.fullmatch(value) else _colour(value)}
        case "background" | "background-color" | "background-image":
            is_clear = value in _LEFT_TO_THE_PARENT or _NO_COLOUR.fullmatch(value)
            return {} if is_clear else {"ground": _colour(value)}
        case "font-family":
            font = value.partition(",")[0].strip("\"' ")
            return {"symbols": font if glyphs_of(font) else ""}
        case "vertical-align" if value in ("super", "sub"):
            return {"height": 1 if value == "super" else -1}
        case "white-space":
            return {"keeps_lines": value.startswith(("pre", "break-spaces"))}
    return {}


def _colour(value: str) -> str:
    """As RRGGBB where that is plain, and otherwise as written."""
    if found := _HEX.fullmatch(value):
        return "".join(digit * (6 // len(found[1])) for digit in found[1]).upper()
    if found := _RGB.fullmatch(value):
        return "{:02X}{:02X}{:02X}".format(*map(int, found.groups()))
    return _NAMED.get(value, value)

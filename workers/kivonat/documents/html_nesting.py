"""A pass over a page's tags before it is parsed, since the standard's own rules take quadratic time.

A parser looks through all open elements at each tag, and copies each unclosed `<font>` into every
later paragraph. So formatting that changes no text is taken out, and the depth has a limit.
"""

import re
from collections import defaultdict

from kivonat.documents.limits import (
    MAX_HTML_ATTRIBUTES,
    MAX_HTML_DEPTH,
    MAX_HTML_HIDING,
    MAX_HTML_TAGS,
    over_limit,
)

_ATTRIBUTE = r"""[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+))?+"""
_ATTRIBUTES = re.compile(_ATTRIBUTE, re.ASCII)
_TAG = re.compile(
    rf"""<!--(?:-?>|.*?(?:--!?>|\Z))
    | <(?P<raw>script|style|title|textarea|xmp|iframe)(?=[\s/>]).*?(?:</(?P=raw)|\Z)
    | <(?P<end>/?)(?P<name>[a-z][^\s/>]*+)(?P<attributes>(?:[\s/]++|{_ATTRIBUTE})*+)>?""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL | re.ASCII,
)
_MAY_HIDE = re.compile(r"(?i)hidden|display\s*+:\s*+none|line-through|role\s*+=")
# These may hide text too, but seldom do. Only the outer few are kept, since old pages leave them unclosed.
_STYLED = re.compile(r"(?i)\b(?:class|id|color|style)\s*+=|symbol|dings")
_MOST_STYLED = 3
_STRUCK_OUT = ("s", "strike")
_NOTHING = "<!---->"  # what stands on its two sides must not join into a tag

_FORMATTING = set("b big code em font i s small strike strong tt u".split())
_NEVER_NESTED = set(
    """area base basefont body br col embed frame head hr html img input link meta param source
    track wbr""".split()
)
_TABLE_PARTS = set("table caption colgroup thead tbody tfoot tr td th".split())
_SCOPES = ("table", "object", "applet", "marquee", "template", "select", "button")
_LISTS = ("ul", "ol", "dl", "menu", "dir", "blockquote", "section")
_BLOCKS = {*_TABLE_PARTS, *_SCOPES, *_LISTS} | set(
    """p div li dd dt h1 h2 h3 h4 h5 h6 pre center address article aside header footer main nav form
    figure figcaption fieldset details summary""".split()
)
_ENDED_BY_THE_NEXT = set("li dd dt tr td th tbody option a nobr".split())


def tamed(markup: str) -> str:
    if markup.count("<") > MAX_HTML_TAGS:
        raise over_limit("page", MAX_HTML_TAGS, "tags")
    return _TAG.sub(_OpenElements().take, markup)


class _OpenElements:
    """Follows the parser closely enough to tell the depth."""

    def __init__(self) -> None:
        self._names: list[str] = []
        self._depths: dict[str, list[int]] = defaultdict(list)  # by name
        self._blocks: list[int] = []
        self._formatting: dict[str, list[str]] = defaultdict(list)  # by name: why each was kept, if it was
        self._kept: dict[str, int] = defaultdict(int)  # by reason

    def take(self, tag: re.Match[str]) -> str:
        """What the parser gets in its place."""
        if not tag["name"]:
            return tag[0]
        name, attributes = tag["name"].lower(), tag["attributes"]
        if (
            len(attributes) > MAX_HTML_ATTRIBUTES
            and _ATTRIBUTES.subn("", attributes)[1] > MAX_HTML_ATTRIBUTES
        ):
            raise over_limit("page", MAX_HTML_ATTRIBUTES, "attributes in a tag")
        if name in _FORMATTING:
            return tag[0] if self._keeps(name, attributes, is_end=bool(tag["end"])) else _NOTHING
        if tag["end"]:
            self._close(name)
        elif name not in _NEVER_NESTED and not (attributes.endswith("/") and self._depths["svg"]):
            self._open(name)
        return tag[0]

    def _keeps(self, name: str, attributes: str, *, is_end: bool) -> bool:
        reasons = self._formatting[name]
        if is_end:
            reason = reasons.pop() if reasons else ""
            self._kept[reason] -= 1
            return bool(reason)
        if name in _STRUCK_OUT or _MAY_HIDE.search(attributes):
            reason = "hides"
        else:
            reason = "styled" if self._kept["styled"] < _MOST_STYLED and _STYLED.search(attributes) else ""
        reasons.append(reason)
        self._kept[reason] += 1
        if self._kept["hides"] > MAX_HTML_HIDING:
            raise over_limit("page", MAX_HTML_HIDING, "unclosed formatting tags that hide text")
        return bool(reason)

    def _open(self, name: str) -> None:
        if name in _ENDED_BY_THE_NEXT:
            self._close(name, () if name in _TABLE_PARTS else _LISTS)
        if name in _BLOCKS:
            self._close("p")
            self._blocks.append(len(self._names))
        self._depths[name].append(len(self._names))
        self._names.append(name)
        if len(self._names) > MAX_HTML_DEPTH:
            raise over_limit("page", MAX_HTML_DEPTH, "levels of nesting")

    def _close(self, name: str, fences: tuple[str, ...] = ()) -> None:
        """Close an element and all that is open inside it, unless a fence stands between."""
        if not self._depths[name]:
            return
        depth = self._depths[name][-1]
        fences += ("table",) if name in _TABLE_PARTS else _SCOPES
        inner = [self._depths[fence] for fence in fences] if name in _BLOCKS else [self._blocks]
        if any(depths and depths[-1] > depth for depths in inner):
            return
        while len(self._names) > depth:
            closed = self._names.pop()
            self._depths[closed].pop()
            if closed in _BLOCKS:
                self._blocks.pop()

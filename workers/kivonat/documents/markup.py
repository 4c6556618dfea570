"""Whether a text is markup. A decision in plain text may quote a tag, or put <name> for a party."""

import re
from itertools import islice
from typing import Literal

_BLOCKS = "p|br|div|h[1-6]|li|t[dr]|table|pre|blockquote|section|article"
_OTHERS = (
    "html|head|body|meta|title|link|base|script|noscript|style|main|header|nav|aside|form|iframe|center"
    "|font|span|strong|em|img|hr|[uod]l"
)
# Not "<a party's name>".
_REST_OF_TAG = r"(?:\s*+/?>|\s++[\w:-]++\s*+=)"
_FLAGS = re.IGNORECASE | re.ASCII

_PROLOGUE = re.compile(r"(?s)(?:[\s\0]++|<\?[^>]*+>|<!--.*?-->|<!(?!--)[^>]*+>)*+")
_OPENING_TAG = re.compile(rf"</?(?P<name>[a-z][\w:.-]*+){_REST_OF_TAG}", _FLAGS)
_HTML_TAG = re.compile(rf"</?(?:(?:{_BLOCKS}|{_OTHERS})[\s/>]|[abiu]{_REST_OF_TAG})", _FLAGS)
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCKS}){_REST_OF_TAG}", _FLAGS)
_PAGE = re.compile(r"<(?:!doctype html[^<>]*+|html\b[^<>]*+)>\s*+<", _FLAGS)
_LINES_FOR_A_TAG = 4
_PLENTY_OF_TAGS = 1_000


def markup_of(text: str) -> Literal["html", "xml"] | None:
    if "<" not in text:
        return None
    start = prologue.end() if (prologue := _PROLOGUE.match(text)) else 0
    declared = text[:start].lower()
    if "<!doctype html" in declared or _HTML_TAG.match(text, start):
        return "html"
    opening = _OPENING_TAG.match(text, start)
    if opening and "<?xml" in declared and not _PAGE.search(text):
        return "xml"
    if _PAGE.search(text) or _is_fragment(text) or "<!--" in declared:
        return "html"
    if opening and f"</{opening['name']}>" in text:
        return "html" if _HTML_TAG.search(text) else "xml"
    return "xml" if "<?xml" in declared else None


def _is_fragment(text: str) -> bool:
    """Tags, more than line ends, part its paragraphs."""
    enough = min(max(2, text.count("\n") // _LINES_FOR_A_TAG), _PLENTY_OF_TAGS)
    return len(list(islice(_BLOCK_TAG.finditer(text), enough))) == enough

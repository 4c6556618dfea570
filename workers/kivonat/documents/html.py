"""HTML: the text that a browser shows, a block a line, without the site around it."""

import re
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from kivonat.documents.error_page import refuse_error_page
from kivonat.documents.html_nesting import tamed
from kivonat.documents.html_parts import Labels, Piece, Place, without_the_site
from kivonat.documents.office_characters import at_height
from kivonat.errors import Refused

_BLOCK = re.compile(
    r"p|div|h\d|li|[uod]l|d[dt]|t[dhr]|table|caption|blockquote|pre|section|article|header|footer"
    r"|address|center|hr|figure|figcaption|main|aside|form|fieldset|legend|details|summary"
)
_ASKS_WHO_IS_THERE = "input[type=password], .g-recaptcha, .h-captcha, .cf-turnstile"
_SPACES = re.compile(r"[ \t\r\n\f]+")
_MOST_TITLES = 10


def text_of_markup(markup: str) -> str:
    page = LexborHTMLParser(tamed(markup))
    titles = tuple(node.text().strip() for node in page.css("title, h1")[:_MOST_TITLES])
    text = _lines(without_the_site(list(_pieces(page))))
    refuse_error_page(text, titles, asks_who_is_there=page.css_first(_ASKS_WHO_IS_THERE) is not None)
    if not text:
        raise Refused("not_a_decision", "the page shows no text; save it again once the decision has loaded")
    return text


def _pieces(page: LexborHTMLParser) -> Iterator[Piece]:
    labels = Labels(page)
    # A stack, since pages nest deeper than Python recurses. None closes a block.
    stack: list[tuple[LexborNode | None, Place]] = [(page.body, Place())]
    while stack:
        node, place = stack.pop()
        if node is None or (tag := node.tag or "") == "br":
            yield Piece("\n", place)
        elif tag == "-text":
            text = node.text_content or ""
            if place.raised:
                text = at_height(text, 1, before="")
            yield Piece(text if place.preformatted else _SPACES.sub(" ", text), place)
        elif inside := labels.place_inside(node, place):
            if _BLOCK.fullmatch(tag):
                yield Piece("\n", place)
                stack.append((None, place))
            stack.extend((child, inside) for child in reversed(list(node.iter(include_text=True))))


def _lines(pieces: Iterable[Piece]) -> str:
    lines = (_SPACES.sub(" ", line).strip() for line in "".join(piece.text for piece in pieces).split("\n"))
    return "\n".join(filter(None, lines))

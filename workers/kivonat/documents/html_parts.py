"""Which parts of a page belong to the site. Only what the page's own markup shows to be so is left out.

Libraries that look for a page's main text judge by the length of its blocks, and each one that was
tried dropped case numbers, headings, listed rulings or signatures without a word.
"""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from kivonat.documents.error_page import LONGEST_NOTICE
from kivonat.errors import Refused
from kivonat.languages.sites import site_words

_UNSEEN = """script, style, template, noscript, svg, iframe, button, select, textarea, del, s, strike,
    [hidden], dialog:not([open]), div[title=header], div[title=footer]"""  # LibreOffice's running heads
_UNSEEN_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|line-through")
_BESIDE = """nav, aside, dialog, #footer, body > footer, body > div > footer[class], body > header:has(> nav),
    [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=search],
    [role=dialog], [role=alertdialog]"""
_MAIN = "main, [role=main]"

_FIGURE_OR_STOP = re.compile(r"[\d.]")
_LONGEST_TEASER = 600
_MOST_OF_THE_PAGE = 0.75


class Place(NamedTuple):
    """What a piece of text stands in. The numbers tell the outermost such element; 0 is none."""

    preformatted: bool = False
    raised: bool = False
    linked: bool = False
    beside: bool = False
    main: int = 0
    article: int = 0
    bullets: int = 0


class Piece(NamedTuple):
    text: str
    place: Place


class Labels:
    def __init__(self, page: LexborHTMLParser) -> None:
        def marked(selector: str) -> set[int]:
            return {node.mem_id for node in page.css(selector)}

        def having(attribute: str, value: re.Pattern[str]) -> set[int]:
            matches = cache(value.search)  # a few classes and styles stand on every paragraph
            return {
                node.mem_id for node in page.css(f"[{attribute}]") if matches(node.attrs[attribute] or "")
            }

        names = site_words().beside
        self._unseen = marked(_UNSEEN) | having("style", _UNSEEN_STYLE)
        self._beside = marked(_BESIDE) | having("id", names) | having("class", names)
        self._beside -= marked(f"body, {_MAIN}")
        self._main = marked(_MAIN)
        self._links = marked("a[href]")
        self._labelled = self._beside | self._main | self._links | marked("pre, sup, article, ul")

    def place_inside(self, node: LexborNode, place: Place) -> Place | None:
        """None if the element is not shown."""
        key = node.mem_id
        if key in self._unseen:
            return None
        if key not in self._labelled:
            return place
        return Place(
            place.preformatted or node.tag == "pre",
            place.raised or node.tag == "sup",
            place.linked or key in self._links,
            place.beside or key in self._beside,
            place.main or (key if key in self._main else 0),
            place.article or (key if node.tag == "article" else 0),
            place.bullets or (key if node.tag == "ul" else 0),
        )


def without_the_site(pieces: list[Piece]) -> list[Piece]:
    pieces = _without_menus(pieces)
    sizes: Counter[Place] = Counter()
    for text, place in pieces:
        sizes[place] += len(text.strip())
    beside = sum(size for place, size in sizes.items() if place.beside and not place.linked)
    kept = Counter({place: size for place, size in sizes.items() if not place.beside})
    kept = _labelled_part(_without_teasers(kept))
    if beside * (1 - _MOST_OF_THE_PAGE) > kept.total() and beside > LONGEST_NOTICE:
        raise Refused(
            "unreadable", "most of the page's text is in a sidebar, footer or dialog; save the decision alone"
        )
    return [piece for piece in pieces if piece.place in kept]


def _without_menus(pieces: list[Piece]) -> list[Piece]:
    """A list of nothing but links, none of them a citation or a sentence."""
    with_text = {
        place.bullets
        for text, place in pieces
        if place.bullets and (_FIGURE_OR_STOP.search(text) if place.linked else text.strip())
    }
    return [piece for piece in pieces if not piece.place.bullets or piece.place.bullets in with_text]


def _without_teasers(sizes: Counter[Place]) -> Counter[Place]:
    """A short article that links elsewhere, beside a far longer text."""
    articles = _sizes_by("article", sizes)
    longest = min(_LONGEST_TEASER, sizes.total() / 3)
    linking = {place.article for place in sizes if place.article and place.linked}
    teasers = {article for article in linking if articles[article] < longest}
    return Counter({place: size for place, size in sizes.items() if place.article not in teasers})


def _labelled_part(sizes: Counter[Place]) -> Counter[Place]:
    """A `main` or the only `article` may hold a news item, so it counts only if most of the text is in it."""
    for label in ("main", "article"):
        parts = _sizes_by(label, sizes)
        for part, size in parts.most_common(1):
            if size > _MOST_OF_THE_PAGE * sizes.total() and (label == "main" or len(parts) == 1):
                return Counter({place: n for place, n in sizes.items() if getattr(place, label) == part})
    return sizes


def _sizes_by(label: str, sizes: Counter[Place]) -> Counter[int]:
    parts: Counter[int] = Counter()
    for place, size in sizes.items():
        if part := getattr(place, label):
            parts[part] += size
    return parts

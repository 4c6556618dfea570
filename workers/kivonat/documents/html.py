"""HTML: a page's main text, a block a line."""

import re
from functools import cache

from resiliparse.extract.html2text import extract_plain_text
from selectolax.lexbor import LexborHTMLParser

from kivonat.documents.error_page import refuse_error_page
from kivonat.documents.html_nesting import tamed
from kivonat.documents.office_characters import at_height
from kivonat.errors import Refused
from kivonat.languages.sites import site_words

# What a reader does not see, or sees struck out. The last two are LibreOffice's running heads.
_UNSEEN = "script, style, template, del, s, strike, div[title=header], div[title=footer]"
_UNSEEN_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|line-through")
_ASKS_WHO_IS_THERE = "input[type=password], .g-recaptcha, .h-captcha, .cf-turnstile"
# The library would drop these, or join their lines. A decision has its rulings and signatures in them.
_PLAIN_BLOCKS = re.compile(r"(?<=<)(/?)(?:table|tbody|thead|tfoot|t[rdh]|[uo]l|li|figure|figcaption)\b")
# It also takes a text of three bytes, such as a dash in a span of its own, for an icon.
_SHORT_TEXT, _PADDING = re.compile(r">(?=\s?[^<\s][^<]{0,6}<)"), "\u2060\u2060"
_SPACES = re.compile(r"[ \t\r\f]+")
_MOST_TITLES = 10


def text_of_markup(markup: str) -> str:
    page = LexborHTMLParser(tamed(markup))
    titles = tuple(node.text().strip() for node in page.css("title, h1")[:_MOST_TITLES])
    asks_who_is_there = page.css_first(_ASKS_WHO_IS_THERE) is not None
    _prepare(page)
    main_text = extract_plain_text(
        _SHORT_TEXT.sub(f">{_PADDING}", _PLAIN_BLOCKS.sub(r"\1div", page.html or "")),
        main_content=True,
        alt_texts=False,
        skip_elements=site_words().beside,
    ).replace(_PADDING, "")
    text = "\n".join(filter(None, (_SPACES.sub(" ", line).strip() for line in main_text.split("\n"))))
    refuse_error_page(text, titles, asks_who_is_there=asks_who_is_there)
    if not text:
        raise Refused("not_a_decision", "the page shows no text; save it again once the decision has loaded")
    return text


def _prepare(page: LexborHTMLParser) -> None:
    hides = cache(_UNSEEN_STYLE.search)  # a few styles stand on every paragraph
    for node in [
        *page.css(_UNSEEN),
        *(each for each in page.css("[style]") if hides(each.attrs["style"] or "")),
    ]:
        node.decompose(recursive=False)
    for node in page.css("article footer, time"):
        node.insert_before("\n")
        node.unwrap()
    for node in page.css("[role=main]"):  # the library would read it alone, though it may be a news item
        del node.attrs["role"]
    for node in page.css("sup:not(sup sup)"):
        node.replace_with(at_height(node.text(), 1, before=""))

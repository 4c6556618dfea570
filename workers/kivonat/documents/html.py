"""HTML: a page's main text, a block a line."""

import re

from resiliparse.extract.html2text import extract_plain_text
from selectolax.lexbor import LexborHTMLParser

from kivonat.documents.error_page import refuse_error_page
from kivonat.documents.html_looks import LINE_END, apply_styles
from kivonat.documents.html_nesting import tamed
from kivonat.documents.office_characters import at_height
from kivonat.errors import Refused
from kivonat.languages.sites import site_words

# What is never shown, or is struck out; LibreOffice's running heads; Word's marks of comments.
_UNSEEN = "script, style, template, del, s, strike, div[title=header], div[title=footer], .msocomanchor"
_ASKS_WHO_IS_THERE = "input[type=password], .g-recaptcha, .h-captcha, .cf-turnstile"
# The library would drop these, or join their lines. A decision has its rulings and signatures in them.
_PLAIN_BLOCKS = re.compile(r"(?<=<)(/?)(?:table|tbody|thead|tfoot|t[rdh]|[uo]l|li|figure|figcaption)\b")
# It also takes a text of three bytes, such as a dash in a span of its own, for an icon.
_SHORT_TEXT, _PADDING = re.compile(r">(?=\s?[^<\s][^<]{0,6}<)"), "\u2060\u2060"
_SPACES = re.compile(r"[ \t\r\f]+")
_MOST_TITLES = 10
_MOST_HIDDEN = 200  # characters, beside a text that does not speak as a court does


def text_of_markup(markup: str) -> str:
    page = LexborHTMLParser(tamed(markup))
    titles = tuple(node.text().strip() for node in page.css("title, h1")[:_MOST_TITLES])
    asks_who_is_there = page.css_first(_ASKS_WHO_IS_THERE) is not None
    hidden = apply_styles(page)
    _prepare(page)
    main_text = extract_plain_text(
        _SHORT_TEXT.sub(f">{_PADDING}", _PLAIN_BLOCKS.sub(r"\1div", page.html or "")),
        main_content=True,
        alt_texts=False,
        skip_elements=site_words().beside,
    ).replace(_PADDING, "")
    lines = main_text.replace(LINE_END, "\n").split("\n")
    text = "\n".join(filter(None, (_SPACES.sub(" ", line).strip() for line in lines)))
    refuse_error_page(text, titles, asks_who_is_there=asks_who_is_there)
    if not text:
        raise Refused("not_a_decision", "the page shows no text; save it again once the decision has loaded")
    if hidden > max(len(text), _MOST_HIDDEN) and not site_words().decision.search(text):
        raise Refused("not_a_decision", "the page hides most of its text; save it with the decision in view")
    return text


def _prepare(page: LexborHTMLParser) -> None:
    for node in page.css(_UNSEEN):
        node.decompose(recursive=False)
    for node in page.css("p label"):  # the library takes it for part of a form
        node.unwrap()
    for node in page.css("[aria-hidden]"):  # only from screen readers, as a whole page is behind a banner
        del node.attrs["aria-hidden"]
    for node in page.css("article footer, time"):
        node.insert_before("\n")
        node.unwrap()
    for node in page.css("[role=main]"):  # the library would read it alone, though it may be a news item
        del node.attrs["role"]
    for node in page.css("sup:not(sup sup)"):
        node.replace_with(at_height(node.text(), 1, before=""))
    for node in page.css("sub:not(sub sub)"):
        node.replace_with(at_height(node.text(), -1, before=node.prev.text(deep=False) if node.prev else ""))

"""HTML: the text that a browser shows, a block a line, without the site around it."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from kivonat.documents.error_page import refuse_error_page
from kivonat.documents.html_nesting import tamed

_UNSEEN = (
    "script, style, template, noscript, svg, iframe, nav, aside, button, select, dialog, del, [hidden], "
    "body > footer, [role=navigation], [role=banner], [role=contentinfo], "
    "div[title=header], div[title=footer]"  # LibreOffice's running heads
)
_HIDDEN_STYLE = re.compile(r"(?i)display\s*:\s*none")
_BLOCK = re.compile(
    r"p|div|h\d|li|[uod]l|d[dt]|t[dhr]|table|caption|blockquote|pre|section|article|header|footer"
    r"|address|center|hr|figure|figcaption"
)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_MOST_TITLES = 10


def text_of_markup(markup: str) -> str:
    page = LexborHTMLParser(tamed(markup))
    titles = tuple(node.text().strip() for node in page.css("title, h1")[:_MOST_TITLES])
    articles = page.css("article")
    root = page.css_first("main") or (articles[0] if len(articles) == 1 else page.body)
    hidden = [node for node in page.css("[style]") if _HIDDEN_STYLE.search(node.attributes["style"] or "")]
    text = _text_under(root, {node.mem_id for node in [*page.css(_UNSEEN), *hidden]}) if root else ""
    refuse_error_page(text, titles)
    return text


def _text_under(root: LexborNode, unseen: set[int]) -> str:
    pieces: list[str] = []
    # A stack, since pages nest deeper than Python recurses. None closes a block.
    stack: list[tuple[LexborNode | None, bool]] = [(root, False)]
    while stack:
        node, preformatted = stack.pop()
        if node is None or node.tag == "br":
            pieces.append("\n")
        elif node.tag == "-text":
            text = node.text_content or ""
            pieces.append(text if preformatted else _SPACES.sub(" ", text))
        elif node.mem_id not in unseen:
            if _BLOCK.fullmatch(node.tag or ""):
                pieces.append("\n")
                stack.append((None, False))
            children = reversed(list(node.iter(include_text=True)))
            stack.extend((child, preformatted or node.tag == "pre") for child in children)
    lines = (_SPACES.sub(" ", line).strip() for line in "".join(pieces).split("\n"))
    return "\n".join(filter(None, lines))

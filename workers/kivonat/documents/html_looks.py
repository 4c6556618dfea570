"""Rewrites a page's text as its styles show it: some not at all, some raised, some as symbols."""

from selectolax.lexbor import LexborHTMLParser

from kivonat.documents.html_styles import settings_by_node
from kivonat.documents.office_characters import at_height, glyphs_of
from kivonat.documents.office_styles import BLACK, WHITE, Settings

LINE_END = "\u2029"  # one that must outlast the joining of white space

# Nothing inside such an element can undo these.
_FINAL = ("is_gone", "is_clear", "is_struck")
_UNSEEN = ("is_invisible", "has_no_size")
_UNUSUAL = (*_FINAL, *_UNSEEN, "symbols", "height", "keeps_lines")
_PLAIN: Settings = {"ink": BLACK, "ground": WHITE}
_LINK: Settings = {"ink": "0000EE"}


def apply_styles(page: LexborHTMLParser) -> int:
    """Gives the number of characters that they hide."""
    by_node = settings_by_node(page)
    if not page.root or not _change_any_text([_PLAIN, *by_node.values()]):
        return 0
    hidden, before, waiting = 0, "", [(page.root, _PLAIN)]
    while waiting:
        node, look = waiting.pop()
        if node.is_text_node:
            text = node.text_content or ""
            if (shown := _shown(text, look, before)) != text:
                node.replace_with(shown)
            hidden += 0 if shown else len(text.strip())
            before = shown[-1:] or before
            continue
        own = by_node.get(node.mem_id, {})
        if node.tag in ("html", "body"):  # hidden only until a script has run
            own = {name: value for name, value in own.items() if name not in (*_FINAL, "is_invisible")}
        if any(map(own.get, _FINAL)):
            hidden += len(node.text(strip=True))
            node.decompose(recursive=False)
        elif node.tag not in ("head", "style"):
            look = look | (_LINK if node.tag == "a" and "href" in node.attrs else {}) | own
            waiting += [(each, look) for each in node.iter(include_text=True)][::-1]
    return hidden


def _change_any_text(settings: list[Settings]) -> bool:
    """On most pages they do not."""
    inks, grounds = ({each[name] for each in settings if name in each} for name in ("ink", "ground"))
    return bool(inks & {None, *grounds}) or any(any(map(each.get, _UNUSUAL)) for each in settings)


def _shown(text: str, look: Settings, before: str) -> str:
    if text.strip() and (look["ink"] in (None, look["ground"]) or any(map(look.get, _UNSEEN))):
        return ""
    if font := look.get("symbols"):
        text = text.translate(glyphs_of(font) or {})
    if height := look.get("height"):
        text = at_height(text, height, before)
    return text.replace("\n", LINE_END) if look.get("keeps_lines") else text

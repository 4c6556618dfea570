"""Takes out, before parsing, the bulk of Word's markup that has no bearing on the text.

This is only for speed. Whatever is not written just as Word writes it stays, and is parsed.
"""

import re
from functools import cache

from kivonat.documents.docx_styles import RUN_PROPERTIES
from kivonat.documents.office_characters import glyphs_of

# Each repeat is bounded, so that markup which never closes cannot make the search quadratic.
_RUN_OF_TEXT = re.compile(
    rb"""<w:r(?:[ ][^>]{0,200}+)?>                          # <w:r w:rsidR="00A1">
    (?:<w:rPr>((?:<w[^/]{0,300}+/>){0,30}+)</w:rPr>)?       # <w:rPr><w:b/><w:sz w:val="24"/></w:rPr>
    (?:<w:lastRenderedPageBreak/>)?
    <w:t(?:[ ]xml:space="preserve")?>(?!\]?>)([^<]*+)       # joined, ]] and > would not be XML
    </w:t></w:r>
    (?:<w:proofErr[ ][^/]{0,40}+/>)*+                       # <w:proofErr w:type="spellEnd"/>
    """,
    re.VERBOSE,
)
_PROPERTY = re.compile(rb"<\w+:(%b)(?:\s[^<>]*)?/>" % "|".join(RUN_PROPERTIES).encode())
_QUOTED = re.compile(r"""["']([^"']*)["']""")
_PARAGRAPH_START = re.compile(
    rb"""<w:p(?:[ ][^/>]{0,200}+)?>                         # <w:p w14:paraId="1A" w:rsidR="00A1">
    (?:<w:pPr>((?:<[^>]{0,300}+>(?<!</w:pPr>)(?<!<w:pPr>)){0,60}+)</w:pPr>)?
    """,
    re.VERBOSE,
)
_LAYOUT = rb"spacing|jc|ind|tabs?|keepNext|keepLines|contextualSpacing|autoSpaceD[EN]|adjustRightInd|lvlJc"
_TYPE = rb"szCs|sz|bCs|b|iCs|i"
_BOOKKEEPING = rb"name|uiPriority|semiHidden|unhideWhenUsed|qFormat|rsid|link|next"
_IDLE = re.compile(rb"<w:(?:%b|%b|%b)(?: [^/<]*+)?/>" % (_LAYOUT, _TYPE, _BOOKKEEPING))
_IDLE_IN_MARK = re.compile(rb"<w:(?:rFonts|lang|color)(?: [^/<]*+)?/>")
_STYLE = b"<w:style "


def shrunk_story(xml: bytes) -> bytes:
    start_of = cache(_paragraph_start)
    pieces = _PARAGRAPH_START.split(_with_runs_joined(xml))
    pieces[1::2] = map(start_of, pieces[1::2])
    return b"".join(pieces)


def _paragraph_start(properties: bytes | None) -> bytes:
    kept = _IDLE_IN_MARK.sub(b"", shrunk_rules(properties or b"")).replace(b"<w:rPr></w:rPr>", b"")
    return b"<w:p><w:pPr>%b</w:pPr>" % kept if kept else b"<w:p>"


def _with_runs_joined(xml: bytes) -> bytes:
    """Word starts a new run at each edit and each change of type."""
    first, *pieces = _RUN_OF_TEXT.split(xml)
    opening_of = cache(_opening)
    joined, current = [first], None
    for properties, text, following in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if (opening := opening_of(properties)) != current:
            joined.append(b"</w:t></w:r>" + opening if current else opening)
            current = opening
        joined.append(text)
        if following:
            joined.append(b"</w:t></w:r>" + following)
            current = None
    return b"".join(joined) + (b"</w:t></w:r>" if current else b"")


def _opening(properties: bytes | None) -> bytes:
    kept = {found[1]: found[0] for found in _PROPERTY.finditer(properties or b"")}
    fonts = _QUOTED.findall(kept.get(b"rFonts", b"").decode("latin-1"))
    if b"rStyle" not in kept and not any(map(glyphs_of, fonts)):
        kept.pop(b"rFonts", None)
    return b"<w:r><w:rPr>%b</w:rPr><w:t>" % b"".join(kept.values()) if kept else b"<w:r><w:t>"


def shrunk_rules(xml: bytes) -> bytes:
    return _IDLE.sub(b"", xml).replace(b"<w:pPr></w:pPr>", b"")


def shrunk_styles(xml: bytes) -> bytes:
    """Most of the part is a list of Word's built-in names, and the borders and shades of tables."""
    start = xml.find(b"<w:latentStyles")
    if start >= 0 and (end := xml.find(b"</w:latentStyles>", start)) >= 0:
        xml = xml[:start] + xml[end:].removeprefix(b"</w:latentStyles>")
    first, *styles = xml.split(_STYLE)
    tables = {each for each in styles if each.startswith(b'w:type="table"') and each.endswith(b"</w:style>")}
    if not any(b"vanish" in each or b"strike" in each for each in tables):
        styles = [each for each in styles if each not in tables]
    return shrunk_rules(_STYLE.join([first, *styles]))

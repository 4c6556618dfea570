"""DOCX, as Word shows it with every change accepted. python-docx skips insertions, boxes and numbers."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from xml.parsers.expat import ExpatError

from kivonat.documents.docx_numbering import Numbering, value_of
from kivonat.documents.docx_parts import Parts
from kivonat.documents.limits import MAX_DOCX_PARAGRAPHS, over_limit, too_much_text
from kivonat.errors import Refused
from kivonat.messages import MAX_TEXT_CHARACTERS

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A Fallback repeats its text box for older readers.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr"}
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ExpatError,
    EOFError,
    OSError,
    RuntimeError,
    LookupError,
    ValueError,
)


def read(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = Parts(archive)
            relations = parts.tree("_rels/.rels")
            targets = (
                r.get("Target", "") for r in relations if r.get("Type", "").endswith("/officeDocument")
            )
            body = parts.tree(next(targets, "word/document.xml").lstrip("/")).find("body")
            if body is None:
                raise Refused(
                    "unreadable", "the file is an archive but not DOCX; unpack it, or save it as DOCX"
                )
            if sum(1 for _ in body.iter("p")) > MAX_DOCX_PARAGRAPHS:
                raise over_limit("DOCX", MAX_DOCX_PARAGRAPHS, "paragraphs")
            numbering = Numbering(parts.tree("word/numbering.xml"), parts.tree("word/styles.xml"))
        return _joined(_blocks(body, numbering))
    except Refused:
        raise
    except _DAMAGE:
        raise Refused(
            "unreadable",
            "the file is a damaged DOCX archive (cut short, or saved as text); download it again",
        ) from None


def _joined(blocks: Iterator[str]) -> str:
    """Automatic numbers can make far more text than the file holds."""
    text = io.StringIO()
    for block in blocks:
        text.write(block)
        if text.tell() > MAX_TEXT_CHARACTERS:
            raise too_much_text()
    return text.getvalue()


def _blocks(parent: Element, numbering: Numbering) -> Iterator[str]:
    continued = False
    for element in parent:
        if element.tag == "p":
            boxes: list[Element] = []
            text = "".join(_inline(element, boxes))
            # With its mark deleted, a paragraph runs on into the next.
            runs_on = any(element.find(f"pPr/rPr/{change}") is not None for change in ("del", "moveFrom"))
            if text or not runs_on:
                label = "" if continued else numbering.next_label(element)
                yield (label + text if text.strip() else text) + ("" if runs_on else "\n")
                continued = runs_on
            for box in boxes:
                yield from _blocks(box, numbering)
        elif element.tag not in _UNSEEN and element.find("trPr/del") is None:
            yield from _blocks(element, numbering)


def _inline(parent: Element, boxes: list[Element]) -> Iterator[str]:
    for element in parent:
        if element.tag == "t":
            yield element.text or ""
        elif element.tag in _CHARACTERS:
            yield _CHARACTERS[element.tag]
        elif element.tag == "txbxContent":
            boxes.append(element)
        elif element.tag not in _UNSEEN and not _is_hidden(element):
            yield from _inline(element, boxes)


def _is_hidden(run: Element) -> bool:
    return run.find("rPr/vanish") is not None and value_of(run, "rPr/vanish") not in ("0", "false", "off")

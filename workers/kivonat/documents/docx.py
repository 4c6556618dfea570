"""DOCX, as Word shows it with every change accepted. python-docx skips insertions, boxes and numbers."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from kivonat.documents.docx_numbering import Numbering, value_of
from kivonat.documents.limits import MAX_UNPACKED_BYTES
from kivonat.errors import Refused

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A Fallback repeats its text box for older readers.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr"}
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    EOFError,
    OSError,
    RuntimeError,
    LookupError,
    ValueError,
)


def read(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            relations = _part(archive, "_rels/.rels")
            targets = (
                r.get("Target", "") for r in relations if r.get("Type", "").endswith("/officeDocument")
            )
            body = _part(archive, next(targets, "word/document.xml").lstrip("/")).find("body")
            if body is None:
                raise Refused(
                    "unreadable", "the file is an archive but not DOCX; unpack it, or save it as DOCX"
                )
            numbering = Numbering(_part(archive, "word/numbering.xml"), _part(archive, "word/styles.xml"))
        return "".join(_blocks(body, numbering))
    except Refused:
        raise
    except _DAMAGE:
        raise Refused(
            "unreadable",
            "the file is a damaged DOCX archive (cut short, or saved as text); download it again",
        ) from None


def _part(archive: zipfile.ZipFile, name: str) -> Element:
    """The part's tree with no namespaces, which differ between strict and ordinary files."""
    if name not in archive.namelist():
        return Element("missing")
    with archive.open(name) as part:
        if archive.getinfo(name).file_size > MAX_UNPACKED_BYTES:
            raise Refused(
                "too_large", f"the DOCX unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**6} MB"
            )
        root = fromstring(part.read(MAX_UNPACKED_BYTES))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
    return root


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

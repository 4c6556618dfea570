"""DOCX, as Word shows it with every change accepted. python-docx skips insertions, boxes and numbers."""

import io
import zipfile
import zlib
from functools import cached_property
from xml.etree.ElementTree import Element
from xml.parsers.expat import ExpatError

from kivonat.documents.docx_numbering import Numbering
from kivonat.documents.docx_paragraph import Paragraph, require_readable
from kivonat.documents.docx_parts import Parts, attribute, child, is_on, value_of
from kivonat.documents.docx_shrinking import shrunk_rules, shrunk_story, shrunk_styles
from kivonat.documents.docx_styles import Styles, Surround, list_settings, shade_in
from kivonat.documents.limits import MAX_DOCX_PARAGRAPHS, over_limit, too_much_text
from kivonat.documents.office_styles import WHITE
from kivonat.errors import Refused
from kivonat.messages import MAX_TEXT_CHARACTERS
from kivonat.reading.notes import with_notes

# A Fallback repeats its text box for older readers.
_UNSEEN = {"del", "moveFrom", "Fallback", "tblPr", "trPr", "tcPr", "sdtPr", "sectPr"}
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
            return _Reader(Parts(archive)).read()
    except Refused:
        raise
    except _DAMAGE:
        raise Refused(
            "unreadable",
            "the file is a damaged DOCX archive (cut short, or saved as text); download it again",
        ) from None


class _Reader:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._styles = Styles(parts.tree("styles", shrunk_styles))
        self._pieces: list[str] = []
        self._run_on: list[str] = []  # the text of paragraphs whose marks are deleted
        self._notes: list[tuple[str, str | None]] = []
        self._length = self._paragraphs = 0

    def read(self) -> str:
        document = self._part("document")
        body = document.find("body")
        if body is None:
            raise Refused("unreadable", "the file is an archive but not DOCX; unpack it, or save it as DOCX")
        page = Surround(ground=WHITE if _has_bare_pages(document) else None)
        text = self._text_of(body, page)
        # Only the notes that the text shows a mark of: a hidden mark hides its note.
        marked = dict.fromkeys(sorted(self._notes, key=lambda note: note[0] == "endnote"))
        notes = {
            (kind, attribute(note, "id")): note
            for kind in {kind for kind, _ in marked}
            for note in self._part(f"{kind}s")
        }
        return with_notes(text, [self._text_of(notes[each], page) for each in marked if each in notes])

    def _part(self, kind: str) -> Element:
        root = self._parts.tree(kind, shrunk_story)
        self._paragraphs += len(list(root.iter("p")))
        if self._paragraphs > MAX_DOCX_PARAGRAPHS:
            raise over_limit("DOCX", MAX_DOCX_PARAGRAPHS, "paragraphs")
        return root

    @cached_property
    def _numbering(self) -> Numbering:
        return Numbering(self._parts.tree("numbering", shrunk_rules), self._styles)

    def _text_of(self, story: Element, page: Surround) -> str:
        self._pieces = []
        self._blocks(story, page, 2)
        self._end_run_on()
        return "".join(self._pieces)

    def _blocks(self, parent: Element, around: Surround, depth: int) -> None:
        require_readable(parent, depth)
        for element in parent:
            if element.tag == "p":
                self._paragraph(element, around, depth + 1)
            elif element.tag == "tbl":
                style = self._styles.in_force("table", value_of(element, "tblPr", "tblStyle"))
                shade = shade_in(child(element, "tblPr", "shd"))
                self._blocks(element, Surround(style, shade or around.ground), depth + 1)
            elif (
                element.tag not in _UNSEEN
                and not _is_struck_from_table(element)
                and not _is_merged_away(element)
            ):
                shade = shade_in(child(element, "tcPr", "shd"))
                self._blocks(element, Surround(around.table, shade or around.ground), depth + 1)
        if parent.tag in ("tc", "txbxContent"):
            self._end_run_on()

    def _paragraph(self, element: Element, around: Surround, depth: int) -> None:
        properties = element.find("pPr")
        style = self._styles.in_force("paragraph", value_of(properties, "pStyle"))
        around = Surround(around.table, self._styles.shade_of(style, properties) or around.ground)
        paragraph = Paragraph(self._styles, around, style)
        paragraph.read(element, depth)
        self._notes += paragraph.notes
        text, mark = "".join(paragraph.pieces), child(properties, "rPr")
        if _runs_on(properties, mark):
            self._run_on.append(text)
        else:
            text, self._run_on = "".join(self._run_on) + text, []
            label = self._label(properties, style, text)
            if text.strip():
                self._write(f"{label}{text}\n")
            elif not self._styles.look(around, style, mark).is_unseen:
                self._write(f"{text}\n")
        if paragraph.boxes:
            held, self._run_on = self._run_on, []
            for box in paragraph.boxes:
                self._blocks(box, Surround(), depth + 1)
            self._run_on = held

    def _label(self, properties: Element | None, style: str | None, text: str) -> str:
        """Empty and hidden paragraphs use up their numbers, but a bare section break does not."""
        own, styled = list_settings(properties), self._styles.list_of(style)
        if not (own or "numId" in styled) or (not text and child(properties, "sectPr") is not None):
            return ""
        return self._numbering.next_label(own, styled)

    def _end_run_on(self) -> None:
        if text := "".join(self._run_on):
            self._write(text + "\n")
        self._run_on = []

    def _write(self, text: str) -> None:
        """Automatic numbers can make far more text than the file holds."""
        self._pieces.append(text)
        self._length += len(text)
        if self._length > MAX_TEXT_CHARACTERS:
            raise too_much_text()


def _has_bare_pages(document: Element) -> bool:
    """On a page's own colour, or on a shape behind the text, white letters may show."""
    page = document.find("background")
    if page is not None and (len(page) or attribute(page, "color") not in (WHITE, "auto")):
        return False
    return not any(each.get("behindDoc") in ("1", "true") for each in document.iter("anchor"))


def _runs_on(properties: Element | None, mark: Element | None) -> bool:
    """Whether its mark is deleted, or it is only the large first letter of the next paragraph."""
    if mark is not None and (mark.find("del") is not None or mark.find("moveFrom") is not None):
        return True
    frame = child(properties, "framePr")
    return frame is not None and attribute(frame, "dropCap") in ("drop", "margin")


def _is_merged_away(cell: Element) -> bool:
    """Of cells merged down a column, Word shows only the first one's text."""
    merge = child(cell, "tcPr", "vMerge")
    return merge is not None and attribute(merge) != "restart"


def _is_struck_from_table(element: Element) -> bool:
    deletions = (child(element, "trPr", "del"), child(element, "tcPr", "cellDel"))
    return deletions != (None, None) or is_on(child(element, "trPr", "hidden"))

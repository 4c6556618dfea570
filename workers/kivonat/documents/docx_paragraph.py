"""The text of one DOCX paragraph, with the boxes and notes that hang on it."""

import re
from xml.etree.ElementTree import Element

from kivonat.documents.docx_parts import attribute, child
from kivonat.documents.docx_styles import Look, Styles, Surround
from kivonat.documents.limits import MAX_DOCX_DEPTH, over_limit
from kivonat.documents.office_characters import at_height, symbol, symbol_of_field
from kivonat.errors import Refused

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"}  # rt: a phonetic guide
_HEIGHTS_IN_FORMULAS = {"sup": 1, "sub": -1}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_TRUE = ("1", "true", "on")
_CODE = re.compile(r"[0-9a-fA-F]{1,4}")
_LONG_CODE = re.compile(r"1[0-9a-fA-F]{4}")
_HIDDEN_SHAPE = re.compile(r"visibility:\s*hidden")


def require_readable(element: Element, depth: int) -> None:
    if depth > MAX_DOCX_DEPTH:
        raise over_limit("DOCX", MAX_DOCX_DEPTH, "levels of nesting")
    if element.tag in ("altChunk", "subDoc"):
        # What such a part hides, and how it is numbered, is settled only when Word takes it in.
        raise Refused(
            "unreadable",
            "the DOCX has text in an embedded or linked file (altChunk or subDoc); save it again from Word",
        )


class Paragraph:
    def __init__(self, styles: Styles, around: Surround, style: str | None) -> None:
        self._styles, self._around, self._style = styles, around, style
        self.pieces: list[str] = []
        self.boxes: list[Element] = []
        self.notes: list[tuple[str, str | None]] = []
        self._instructions: list[list[str] | None] = []  # of each open field, until its result begins
        self._in_instructions = 0

    def read(self, parent: Element, depth: int, height: int = 0) -> None:
        require_readable(parent, depth)
        for element in parent:
            tag = element.tag
            if tag == "r":
                self._run(element, depth + 1, height)
            elif tag == "txbxContent":
                self.boxes.append(element)
            elif tag == "symEx":
                self._write(_pictogram(element))
            elif tag not in _UNSEEN and not _is_hidden_shape(element):
                if tag == "den":  # of a fraction
                    self._write("/")
                elif tag == "fldSimple" and not len(element):
                    self._write(symbol_of_field(attribute(element, "instr") or ""))
                self.read(element, depth + 1, _HEIGHTS_IN_FORMULAS.get(tag, height))

    def _run(self, run: Element, depth: int, height: int) -> None:
        # A formula's run has properties of its own kind first.
        properties = run.findall("rPr")
        look = self._styles.look(self._around, self._style, properties[-1] if properties else None)
        for element in run:
            tag = element.tag
            if tag == "fldChar":
                self._field(attribute(element, "fldCharType"), look)
            elif tag == "instrText" and self._instructions and self._instructions[-1] is not None:
                self._instructions[-1].append(element.text or "")
            elif look.is_unseen or self._in_instructions or tag in _UNSEEN:
                continue
            elif tag == "t":
                text = element.text or ""
                self._write(text.translate(look.glyphs) if look.glyphs else text, look.height or height)
            elif tag in _CHARACTERS:
                self._write(_CHARACTERS[tag])
            elif tag == "sym" and _CODE.fullmatch(code := attribute(element, "char") or ""):
                self._write(symbol(attribute(element, "font") or "", int(code, 16)), look.height)
            elif tag == "symEx":
                self._write(_pictogram(element))
            elif tag in _NOTES:
                self.notes.append((_NOTES[tag], attribute(element, "id")))
                if attribute(element, "customMarkFollows") in _TRUE:
                    break
            elif tag == "txbxContent":
                self.boxes.append(element)
            elif not _is_hidden_shape(element):
                self.read(element, depth + 1, height)

    def _field(self, boundary: str | None, look: Look) -> None:
        """A field shows its result, and never its instruction or the fields inside that."""
        if boundary == "begin":
            self._instructions.append([])
            self._in_instructions += 1
        elif self._instructions:
            if (instruction := self._instructions.pop()) is not None:
                self._in_instructions -= 1
                if boundary == "end" and not (look.is_unseen or self._in_instructions):
                    self._write(symbol_of_field("".join(instruction)))
            if boundary == "separate":
                self._instructions.append(None)

    def _write(self, text: str, height: int = 0) -> None:
        if text:
            self.pieces.append(at_height(text, height, "".join(self.pieces[-1:])) if height else text)


def _pictogram(element: Element) -> str:
    """Word stores a character such as Ⓜ so, when it takes it from a font of emoji."""
    code = attribute(element, "char") or ""
    if _CODE.fullmatch(code):
        return symbol("", int(code, 16))
    return chr(int(code, 16)) if _LONG_CODE.fullmatch(code) else ""


def _is_hidden_shape(element: Element) -> bool:
    shape = child(element, "docPr")
    is_hidden = shape is not None and shape.get("hidden") in _TRUE
    return is_hidden or bool(_HIDDEN_SHAPE.search(element.get("style", "")))

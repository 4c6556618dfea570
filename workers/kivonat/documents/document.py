"""One file that holds one decision. Its content tells its format, since names often lie."""

import re
from importlib import import_module
from typing import NamedTuple

from kivonat.errors import Refused
from kivonat.messages import Decision, Withdrawal, require_within_limit

# Each names a module of this package that has `read(data: bytes) -> str`.
_FORMATS = {
    "docx": re.compile(rb"PK(\x03\x04|\x05\x06)"),
    "rtf": re.compile(rb"(\xef\xbb\xbf)?\s*\{?\\rtf"),
    "pdf": re.compile(rb"(?s).{0,1000}?%PDF-\d"),
    "mhtml": re.compile(rb"(?i)(\xef\xbb\xbf)?(([\w-]{1,80}:|[ \t]).{0,2000}\n){0,30}MIME-Version:"),
}
_NOT_READ = {
    "a legacy .doc or a password-protected Office file; save it as DOCX with no password": re.compile(
        rb"\xd0\xcf\x11\xe0"
    ),
    "an image; run OCR on it first": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF"),
    "a compressed archive; unpack it first": re.compile(rb"\x1f\x8b|\xfd7zXZ|BZh\d|7z\xbc\xaf|Rar!\x1a"),
}


class Item(NamedTuple):
    """What was read, and where: a file, with the line for JSON Lines."""

    origin: str
    content: Decision | Withdrawal | Refused


class Document(NamedTuple):
    """A file whose text is still to be taken out, which is the costly part of reading."""

    origin: str
    id: str
    data: bytes
    version: int = 1

    def read(self) -> Item:
        try:
            text = _text_of(self.data)
            require_within_limit(Decision("", text))
            if not re.search(r"[^\s\0]", text):
                raise Refused(
                    "not_a_decision", "the file holds no text" if self.data else "the file is empty"
                )
        except Refused as refusal:
            # A fresh one, since a traceback would keep the file's bytes alive.
            return Item(self.origin, Refused(refusal.cause, refusal.message))
        return Item(self.origin, Decision(self.id, text, self.version))


def binary_format(data: bytes) -> str | None:
    return next((name for name, signature in _FORMATS.items() if signature.match(data)), None)


def _text_of(data: bytes) -> str:
    if name := binary_format(data):
        return str(import_module(f"{__package__}.{name}").read(data))
    for kind, signature in _NOT_READ.items():
        if signature.match(data):
            raise Refused("unreadable", f"the file is {kind}")

    from kivonat.documents.error_page import refuse_error_page
    from kivonat.documents.markup import markup_of
    from kivonat.documents.text import decode

    text = decode(data)
    markup = markup_of(text)
    if markup == "html":
        from kivonat.documents.html import text_of_markup

        return text_of_markup(text)
    if markup == "xml":
        raise Refused("unreadable", "the file is XML, which is not read; save it as DOCX, HTML or text")
    refuse_error_page(text)
    return text

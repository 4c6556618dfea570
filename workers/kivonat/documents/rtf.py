"""RTF. Only striprtf's tables serve: its reader loses list numbers and keeps deleted text."""

import encodings
import pkgutil
import re
from dataclasses import dataclass
from encodings.aliases import aliases

from striprtf.striprtf import charset_map, destinations

from kivonat.documents.limits import MAX_RTF_COMMANDS, MAX_RTF_DEPTH, over_limit, too_much_text
from kivonat.errors import Refused
from kivonat.messages import MAX_TEXT_CHARACTERS

_TOKEN = re.compile(
    # The courts' files have no delimiter after \tab. A capital or a raw accent cannot belong to the word.
    rb"(?P<text>(?:[^\\{}\r\n]|\\'[0-9a-fA-F]{2})++)"
    rb"|\\(?P<word>(?:tab|par|line)(?=[A-Z])|[a-zA-Z]+)(?P<number>-?\d{1,10})? ?"
    rb"|\\(?P<symbol>[\s\S])|(?P<brace>[{}])"
)
_ESCAPE = re.compile(rb"\\'(..)")
_CHARACTERS = {
    **dict.fromkeys(["par", "line", "sect", "page", "cell", "nestcell", "\n", "\r"], "\n"),
    **dict.fromkeys(["emspace", "enspace", "qmspace"], " "),
    "tab": "\t",
    "emdash": "—",
    "endash": "–",
    "bullet": "•",
    "~": "\xa0",
    "_": "-",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "\\": "\\",
    "{": "{",
    "}": "}",
}
_CODECS = {*aliases, *(module.name for module in pkgutil.iter_modules(encodings.__path__))}
_READ = {"listtext", "pntext", "field", "fldrslt", "shp", "shpinst", "shptxt"}
_SKIPPED = (set(destinations) | {"fonttbl", "colortbl", "shprslt", "sp", "nonesttables"}) - _READ


@dataclass(slots=True)
class _Group:
    skipped: bool = False
    hidden: bool = False
    deleted: bool = False
    font: int | None = None
    fallback_length: int = 1  # of what follows \u, for readers with no Unicode

    def copy(self) -> "_Group":
        return _Group(self.skipped, self.hidden, self.deleted, self.font, self.fallback_length)


def read(data: bytes) -> str:
    if data.find(b"{") != data.find(b"\\rtf") - 1 or b"{" not in data:
        # Whatever took the braces took backslashes too, so commands cannot be told from words.
        raise Refused("unreadable", "the file is damaged RTF that has lost its braces; download it again")
    return _Reader().read(data)


class _Reader:
    def __init__(self) -> None:
        self.group = _Group()
        self.code_page = "cp1252"
        self.font_pages: dict[int | None, str] = {}
        self.default_font: int | None = None
        self.to_skip = 0
        self.pieces: list[str] = []
        self.length = 0

    def read(self, data: bytes) -> str:
        outer: list[_Group] = []
        position, starred, commands = 0, False, 0
        while token := _TOKEN.search(data, position):
            position = token.end()
            text, word, number, symbol, brace = token.groups()
            commands += 1 + (text or b"").count(b"\\")
            if commands > MAX_RTF_COMMANDS:
                raise over_limit("RTF", MAX_RTF_COMMANDS, "commands and runs of text")
            if text:
                self._text(text)
            elif word == b"bin":
                position += max(int(number or 0), 0)
            elif word:
                self._command(word.decode(), int(number) if number else None, starred)
            elif symbol:
                self._write(_CHARACTERS.get(symbol.decode("latin-1"), ""))
            elif brace == b"{":
                outer.append(self.group)
                self.group = self.group.copy()
                if len(outer) > MAX_RTF_DEPTH:
                    raise over_limit("RTF", MAX_RTF_DEPTH, "levels of nesting")
            else:
                self.group, self.to_skip = outer.pop(), 0
                if not outer:
                    # \u spells a character past U+FFFF as two halves.
                    return "".join(self.pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            starred = symbol == b"*"
        raise Refused("unreadable", "the file is RTF that is cut short or damaged; download it again")

    def _command(self, word: str, number: int | None, starred: bool) -> None:
        group = self.group
        if word in _SKIPPED or (starred and word not in _READ):
            group.skipped = True
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word == "u" and number is not None:
            self._write(chr(number % 0x10000))
            self.to_skip = group.fallback_length
        elif word == "uc":
            group.fallback_length = max(number or 0, 0)
        elif word == "f":
            group.font = number
        elif word == "deff":
            self.default_font = number
        elif word == "ansicpg":
            self.code_page = _known(f"cp{number}") or self.code_page
        elif (
            word == "fcharset" and (page := _known(charset_map.get(number or 0, ""))) and number not in (0, 1)
        ):
            self.font_pages[group.font] = page
        elif word == "plain":
            group.hidden, group.deleted, group.font = False, False, None
        elif word == "v":
            group.hidden = number != 0
        elif word == "deleted":
            group.deleted = number != 0

    def _text(self, escaped: bytes) -> None:
        if self.group.skipped:
            return
        raw = _ESCAPE.sub(lambda escape: bytes([int(escape[1], 16)]), escaped)
        raw, self.to_skip = raw[self.to_skip :], max(self.to_skip - len(raw), 0)
        font = self.default_font if self.group.font is None else self.group.font
        self._write(raw.decode(self.font_pages.get(font, self.code_page), "replace"))

    def _write(self, text: str) -> None:
        if not (self.group.skipped or self.group.hidden or self.group.deleted):
            self.pieces.append(text)
            self.length += len(text)
            if self.length > MAX_TEXT_CHARACTERS:
                raise too_much_text()


def _known(code_page: str) -> str | None:
    """Asks the table, since looking up an unknown codec searches the disk."""
    return code_page if code_page in _CODECS else None

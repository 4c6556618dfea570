"""An RTF file's fonts, colours and styles. Each is looked into only when the text uses it."""

import encodings
import pkgutil
import re
from encodings.aliases import aliases
from functools import cache, cached_property, lru_cache

from striprtf.striprtf import charset_map

from kivonat.documents.office_characters import glyphs_of
from kivonat.documents.office_styles import Inheritance, Settings
from kivonat.documents.rtf_commands import steps_of
from kivonat.documents.rtf_source import words_of
from kivonat.documents.rtf_text import Font

# Looking up an unknown codec would search the disk.
_CODECS = {*aliases, *(module.name for module in pkgutil.iter_modules(encodings.__path__))}
_PAGES = {10000: "mac_roman", 10029: "mac_latin2", 28591: "cp1252", 28592: "iso8859_2", 65001: "utf_8"}
_CHARSETS = charset_map | {88: "mac_latin2", 89: "mac_cyrillic"}
_WESTERN, _SYMBOLS = 0, 2
_LONGEST_NAME = 100
_REMEMBERED = 256
_BY_NAME = {"CE": "cp1250", "Cyr": "cp1251", "Greek": "cp1253", "Tur": "cp1254", "Baltic": "cp1257"}
_FONT = re.compile(rb"\\f(\d{1,10})")
_FONT_SETTING = re.compile(rb"\\(fcharset|cpg)(\d{1,10})")
_INNER_GROUP = re.compile(rb"\{[^{}]*+\}")
_STYLE = re.compile(rb"\{([^{}]*+(?:\{[^{}]*+(?:\{[^{}]*+\}[^{}]*+)*+\}[^{}]*+)*+)\}")
_STYLE_NUMBER = re.compile(rb"\\([cdt]?s)(\d{1,10})")
_BASE = re.compile(rb"\\sbasedon(\d{1,10})")
_COLOUR = re.compile(rb"\\red(\d{1,3})\s?\\green(\d{1,3})\s?\\blue(\d{1,3})")
_MOST_COLOURS = 10_000
STYLED = ("hidden", "struck", "struck_twice", "height", "shift", "ink", "highlight", "shade", "ground")


def colours_in(table: bytes) -> dict[int, str]:
    """As RRGGBB, by number. Number 0 is no colour, whatever the table says of it."""
    entries = enumerate(map(_COLOUR.search, table.split(b";", _MOST_COLOURS)))
    return {
        at: "{:02X}{:02X}{:02X}".format(*map(int, found.groups())) for at, found in entries if at and found
    }


class Fonts:
    def __init__(self, table: bytes) -> None:
        pieces = _FONT.split(table)
        self._entries = dict(zip(map(int, pieces[1::2]), pieces[2::2], strict=True))
        self._own = cache(self._read)

    def font(self, number: int, file_page: int) -> Font:
        own = self._own(number) if number in self._entries else Font("")
        return own if own.codec else Font(_codec(file_page) or "cp1252", has_pictures=own.has_pictures)

    def _read(self, number: int) -> Font:
        entry = _INNER_GROUP.sub(b"", self._entries[number])
        settings = {word: int(value) for word, value in _FONT_SETTING.findall(entry)}
        name = words_of(entry).partition(";")[0].strip()[:_LONGEST_NAME]
        charset = settings.get(b"fcharset", -1)
        if glyphs_of(name):
            return Font("latin_1", name)
        stated = _CHARSETS.get(charset, "")
        by_name = _BY_NAME.get(name.rpartition(" ")[2]) if charset == _WESTERN or not stated else None
        codec = _codec(settings.get(b"cpg", 0)) or by_name or (stated if stated in _CODECS else "")
        return Font(codec, has_pictures=charset == _SYMBOLS)


def _codec(page: int) -> str | None:
    name = _PAGES.get(page, f"cp{page}")
    return name if name in _CODECS else None


class Styles:
    """Word repeats a style's settings wherever it is used, but other writers may only name it."""

    def __init__(self, table: bytes, defaults: bytes) -> None:
        self._table = table
        self._defaults = _settings_in(defaults)
        self._inherited = Inheritance(self._own).settings_of
        self.settings = lru_cache(_REMEMBERED)(self._combined)

    def _combined(self, table: int | None, paragraph: int, character: int | None) -> Settings:
        of_paragraph = self._inherited(f"ts {table}") | self._inherited(f"s {paragraph}")
        return self._defaults | of_paragraph | self._inherited(f"cs {character}")

    @cached_property
    def _entries(self) -> dict[str, bytes]:
        entries = {}
        for entry in _STYLE.findall(self._table):
            numbered = _STYLE_NUMBER.search(entry)
            entries[f"{numbered[1].decode()} {int(numbered[2])}" if numbered else "s 0"] = entry
        return entries

    def _own(self, name: str) -> tuple[str | None, Settings]:
        entry = self._entries.get(name, b"")
        base = _BASE.search(entry)
        return f"{name.split()[0]} {int(base[1])}" if base else None, _settings_in(entry)


def _settings_in(entry: bytes) -> Settings:
    changes = (step for step in steps_of(_INNER_GROUP.sub(b"", entry)) if isinstance(step, dict))
    return {name: each[name] for each in changes for name in STYLED if each.get(name) is not None}

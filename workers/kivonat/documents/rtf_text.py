"""The characters that a stretch of RTF text stands for in its font."""

import re
from functools import cache
from typing import NamedTuple

from kivonat.documents.office_characters import PICTURES, glyphs_of
from kivonat.documents.rtf_commands import BARRIER

_LONGEST_FALLBACK = 8
_CENTRAL = "cp1250"
_TRUSTED = {_CENTRAL, "cp1252", "iso8859_2", "latin_1", "utf_8"}
_DOUBLE_BYTE = {"cp932", "cp936", "cp949", "cp950", "cp1361"}
_OTHER_SCRIPTS = {"cp874", "cp1251", "cp1253", "cp1255", "cp1256", *_DOUBLE_BYTE}
# The letters and the signs past ASCII that the courts type, as bytes of the Central European page.
_LETTERS = "áéíóöőúüűÁÉÍÓÖŐÚÜŰ".encode(_CENTRAL)
_SIGNS = "§„”“’–—…°\xa0\xad".encode(_CENTRAL)
_LONE_LETTERS = ("ő".encode(_CENTRAL), "Ő".encode(_CENTRAL))  # a word, with no other letter to tell by
_ASCII = bytes(range(0x80))
_BESIDE_ASCII = re.compile(rb"[A-Za-z][%b]|[%b][A-Za-z]" % (_LETTERS, _LETTERS))
_AMID_ASCII = re.compile(rb"[A-Za-z][\xc0-\xff]{1,2}[A-Za-z]")
_SPACES = re.compile(rb"(\s+)")
# The courts' anonymiser writes … and § in a Japanese font. No Central European character is 0x81.
_JAPANESE_SIGN = re.compile(rb"(\x81[\x40-\xfc])")
_LONG_WORD = re.compile(r"[^\W\d_]{3}")


class Font(NamedTuple):
    codec: str
    symbols: str = ""  # its name, if that is of a known font of symbols
    has_pictures: bool = False  # it says that it is one


def decode(escaped: bytes, font: Font, fallback_length: int, around: tuple[bytes, bytes]) -> str:
    """`around` is the byte before the stretch and the one after it."""
    if b"\\#" in escaped:
        text = _with_unicode(escaped, font.codec, fallback_length)
    else:
        text = _decoded(_unescaped(escaped).encode("latin-1"), font.codec, around)
    if font.symbols:
        return text.translate(glyphs_of(font.symbols) or {})
    return text.translate(PICTURES) if font.has_pictures and not _LONG_WORD.search(text) else text


def _with_unicode(escaped: bytes, codec: str, fallback_length: int) -> str:
    pieces = _unicode_character(min(max(fallback_length, 0), _LONGEST_FALLBACK)).split(escaped)
    # One pass for all the text between the characters, since some writers spell every accent so.
    between = _unescaped(rb"\uffff".join(pieces[::2])).split("\uffff")
    characters = {number: chr(int(number) % 0x10000) for number in set(pieces[1::2])}
    text = [""] * len(pieces)
    text[::2] = [each if each.isascii() else _decoded(each.encode("latin-1"), codec) for each in between]
    text[1::2] = map(characters.__getitem__, pieces[1::2])
    return "".join(text)


@cache
def _unicode_character(fallback_length: int) -> re.Pattern[bytes]:
    return re.compile(
        rb"""\\\#(-?\d{1,10})
        (?: \}                                                # \#8211} came from \endash, and has no fallback
          | [ ]?(?:[\r\n]*+(?:\\'..|[^\\{]|\{\\(?:\#\d+\}|'09))){0,%d}  # \#337\'f5, \#337?, \#160{\#160}
        )"""
        % fallback_length,
        re.VERBOSE,
    )


def _unescaped(escaped: bytes) -> str:
    """A character for each byte."""
    return (
        escaped.translate(None, BARRIER + b"\r\n").replace(b"\\'", b"\\x").decode("unicode_escape", "ignore")
    )


def _decoded(raw: bytes, codec: str, around: tuple[bytes, bytes] = (b"", b"")) -> str:
    """Hundreds of the courts' files have Central European text in a font declared as Arabic or Japanese."""
    if raw.isascii():
        return raw.decode()
    if codec in _TRUSTED:
        return raw.decode(codec, "replace")
    if codec not in _OTHER_SCRIPTS:
        # One odd letter in a Baltic or Turkish font is what such a font is for.
        accents = set(raw.translate(None, _ASCII + _SIGNS))
        return raw.decode(_CENTRAL if len(accents) > 1 and accents <= set(_LETTERS) else codec, "replace")
    if raw.strip(b" ,.") in _LONE_LETTERS:
        return raw.decode(_CENTRAL)
    parts = _JAPANESE_SIGN.split(raw) if codec == "cp932" else [raw]
    if _is_central(b" ".join(parts[::2]), codec, around):
        return "".join(each.decode(codec if at % 2 else _CENTRAL, "replace") for at, each in enumerate(parts))
    words = _SPACES.split(raw)
    return "".join(each.decode(_CENTRAL if _is_central(each, codec) else codec, "replace") for each in words)


def _is_central(raw: bytes, codec: str, around: tuple[bytes, bytes] = (b"", b"")) -> bool:
    """A word of another script has no ASCII letters, but for a unit such as μg."""
    accents = raw.translate(None, _ASCII + _SIGNS)
    if accents.translate(None, _LETTERS):
        return codec not in _DOUBLE_BYTE and not _SPACES.search(raw) and bool(_AMID_ASCII.search(raw))
    return not accents or bool(_BESIDE_ASCII.search(raw.join(around)))

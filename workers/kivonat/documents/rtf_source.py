r"""An RTF file cut into markup and text, by patterns that run over the whole of it.

A brace that is left is always a group's. Text keeps its `\'e9`, and has `\#337` for `\u337`.
"""

import re
from dataclasses import dataclass

from kivonat.documents.limits import MAX_RTF_COMMANDS, over_limit
from kivonat.documents.office_characters import symbol_of_field
from kivonat.documents.rtf_commands import STARRED_BUT_READ
from kivonat.errors import Refused

_ESCAPE = re.compile(rb"\\(?:[\\{}#\r\n]|bin(\d{1,10}) ?)")
_ESCAPED = {b"\\\\": rb"\'5c", rb"\{": rb"\'7b", rb"\}": rb"\'7d", b"\\\r": rb"\par ", b"\\\n": rb"\par "}
_UNICODE = re.compile(rb"\\u(?=-?\d)")
_DEEPEST_SKIPPED = 8  # a deeper group is skipped too, but command by command
_INSIDE = rb"[^{}]*+(?:\{" * _DEEPEST_SKIPPED + rb"[^{}]*+" + rb"\}[^{}]*+)*+" * _DEEPEST_SKIPPED
_NOT_TEXT = re.compile(
    rb"""\{\s*+\\
    (?: \*\s*+\\(?!(?:%b)(?![a-zA-Z]))                                   # {\*\themedata 504b}
      | (?=(?:fonttbl|stylesheet|colortbl|info|pict|sp|fldinst)(?![a-zA-Z]))  # {\info{\author A}}
    )([a-zA-Z]++)(%b)\}"""
    % ("|".join(sorted(STARRED_BUT_READ)).encode(), _INSIDE),
    re.VERBOSE,
)
_TABLES = (b"fonttbl", b"stylesheet", b"defchp", b"colortbl")
_AFTER_BACKSLASH = rb"(?:[a-zA-Z][a-zA-Z0-9\\-]*(?<!\\) ?+|[^'#])"  # several commands at a time, or a symbol
# It opens with a plain set of characters, which the search can skip ahead to.
_MARKUP = re.compile(rb"([{}\\](?:(?<!\\)|%b)(?:[{}\r\n]|\\%b)*+)" % (_AFTER_BACKSLASH, _AFTER_BACKSLASH))
_EDIT_NUMBER = re.compile(rb"rsid\d++(?:\\charrsid\d++)?")
_FORMATTING = re.compile(rb"\\[a-zA-Z]+-?\d* ?|[{}\r\n]")


@dataclass
class Source:
    markups: list[bytes]  # each is a run of commands and braces
    texts: list[bytes]  # what follows each
    fonts: bytes
    styles: bytes
    defaults: bytes
    colours: bytes
    has_bare_pages: bool  # no colour of their own and no shape behind the text, on which white would show


def cut(data: bytes) -> Source:
    tables = {name: bytearray() for name in _TABLES}

    def set_aside(group: re.Match[bytes]) -> bytes:
        if group[1] in tables:
            tables[group[1]] += group[2]
        return _symbol(group[2]) if group[1] == b"fldinst" and b"SYMBOL" in group[2] else b"{}"

    data = _without_escapes(data)
    commands = sum(map(data.count, (b"\\", b"{", b"}"))) if len(data) > MAX_RTF_COMMANDS else 0
    if commands > MAX_RTF_COMMANDS:
        raise _too_many_commands()
    room = MAX_RTF_COMMANDS - commands + 1
    pieces = _MARKUP.split(_UNICODE.sub(rb"\\#", _NOT_TEXT.sub(set_aside, data)), room)
    if len(pieces) > 2 * room:
        raise _too_many_commands()
    # Without Word's line breaks and numbers of edits, a file has only a few different markups.
    markups = _EDIT_NUMBER.sub(b"rsid0", b"'".join(pieces[1::2]).translate(None, b"\r\n"))
    fonts, styles, defaults, colours = map(bytes, tables.values())
    has_bare_pages = not any(sign in data for sign in (rb"\background", rb"\shpfblwtxt1"))
    return Source(markups.split(b"'"), pieces[2::2], fonts, styles, defaults, colours, has_bare_pages)


def words_of(group: bytes) -> str:
    """The text of a small group whose accents do not matter, such as a font's name."""
    return _FORMATTING.sub(b"", group).replace(rb"\'5c", b"\\").decode("latin-1")


def _without_escapes(data: bytes) -> bytes:
    """Take out binary data, and respell the backslashes and braces that are text."""
    plain, position = bytearray(), 0
    for _ in range(MAX_RTF_COMMANDS):
        if not (escape := _ESCAPE.search(data, position)):
            return bytes(plain) + data[position:]
        plain += data[position : escape.start()] + _ESCAPED.get(escape[0], b"{}")
        position = escape.end() + int(escape[1] or 0)
    raise _too_many_commands()


def _symbol(instruction: bytes) -> bytes:
    """The field's character, and a command that skips any result stored after it."""
    character = symbol_of_field(words_of(instruction))
    return rb"{\uc0\u%d}\fldinst " % ord(character) if character else b"{}"


def _too_many_commands() -> Refused:
    return over_limit("RTF", MAX_RTF_COMMANDS, "commands and runs of text")

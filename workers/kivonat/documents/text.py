"""Bytes to text, for plain text and for pages, which may declare their charset."""

import re

import chardet

from kivonat.errors import Refused

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# With every code page to choose from, a short text is often misread. A page may declare any.
_CODE_PAGES = "ascii cp1250 iso8859-2 cp852 mac-latin2 cp1252".split()
# The library judges by the first few kilobytes, and takes NUL for a sign of a binary file.
_NOT_TEXT = re.compile(
    rb"""\0\0(?:\0*+\Z|(?:\0\0)*+)                       # real decisions come padded with it
    | <script\b.*?</script> | <style\b.*?</style> | <!--.*?-->
    | (?P<unclosed><(?:script\b|style\b|!--).*)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_MOST_CUTS = 1_000
_DECLARATION = re.compile(rb"(?i)<(?:meta\b[^<>]*charset|\?xml[^<>]*encoding)")
_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19\x1b-\x1d\x7f-\x9f\ufffd]")
_SAMPLE = 20_000
_MOST_CONTROLS = 0.02


def decode(data: bytes) -> str:
    encoding = _encoding_of(_NOT_TEXT.sub(rb"\g<unclosed>", data, _MOST_CUTS))
    if encoding not in _UNICODE:
        _refuse_damaged_utf8(data)
    text = data.decode(encoding or "utf-8", "replace")
    if not encoding or len(_CONTROLS.findall(text, 0, _SAMPLE)) > _MOST_CONTROLS * len(text[:_SAMPLE]):
        raise Refused("unreadable", "the file is binary, or text in an unknown encoding; save it as UTF-8")
    return text.lstrip("\ufeff")


def _encoding_of(data: bytes) -> str | None:
    return chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=None if _DECLARATION.search(data, 0, _SAMPLE) else _UNICODE + _CODE_PAGES,
        prefer_superset=True,
        compat_names=False,
        no_match_encoding=None,
    )["encoding"]


def _refuse_damaged_utf8(data: bytes) -> None:
    """One stray byte makes the library choose a code page, which would garble every accented letter."""
    text = data.decode("utf-8", "replace")
    stray = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - stray
    if 0 < stray <= sound:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise Refused("unreadable", f"the file is UTF-8, but line {line} has a byte that is not; correct it")

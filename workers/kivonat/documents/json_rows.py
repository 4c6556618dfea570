"""JSON and JSON Lines, the latter a line at a time, so that a file may be of any size."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePath
from typing import Any, NamedTuple

import orjson

from kivonat.documents.limits import MAX_BYTES, MAX_JSON_VALUES, over_limit, too_many_bytes
from kivonat.errors import Refused

_LINES_SUFFIXES = (".jsonl", ".ndjson")
_OPENING = re.compile(r'\s*(\{\s*["}]|\[\s*(\{\s*["}]|\]\s*$))')
_PADDING = " \t\r\n\0\x1a\ufeff"


class Row(NamedTuple):
    """A JSON object, and where it stands."""

    origin: str
    content: dict[str, Any] | Refused


def is_json(name: str, head: bytes) -> bool:
    opening = head.decode(json.detect_encoding(head), "replace")
    if _OPENING.match(opening):
        return True
    # Under these names a broken first row is still a row, not a decision in plain text.
    return PurePath(name).suffix.lower() in (".json", *_LINES_SUFFIXES) and not opening.startswith("<")


def rows_of(origin: str, head: bytes, stream: io.BufferedReader) -> Iterator[Row]:
    """`head` is how the stream begins; it has not been read off it."""
    lines = _lines(io.TextIOWrapper(stream, json.detect_encoding(head), "surrogateescape"))
    try:
        first = list(islice(lines, 1))
        if not first:
            yield Row(origin, Refused("not_a_decision", "the file is empty"))
            return
        if not isinstance(_parse(first[0][1]), dict):
            first += islice(lines, 2)
        if _are_rows(origin, [line for _, line in first]):
            for number, line in chain(first, lines):
                yield row_of(f"{origin}:{number}", _parse(line))
        else:
            yield from _rows_of_whole(origin, chain(first, lines))
    except UnicodeError:
        yield Row(origin, Refused("not_json", "the rest of the file is not valid UTF-16"))


def _lines(text: io.TextIOWrapper) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(lambda: text.readline(MAX_BYTES + 1), ""), 1):
        rest = line
        while len(rest) > MAX_BYTES and not rest.endswith("\n"):
            rest = text.readline(MAX_BYTES + 1)
        if len(line) > MAX_BYTES or (line := line.strip(_PADDING)):
            yield number, line


def _are_rows(origin: str, lines: list[str]) -> bool:
    if lines[0] == "{" or re.match(r"\[\s*(\{|\]|$)", lines[0]):
        return False
    return origin.lower().endswith(_LINES_SUFFIXES) or any(isinstance(_parse(line), dict) for line in lines)


def _rows_of_whole(origin: str, lines: Iterator[tuple[int, str]]) -> Iterator[Row]:
    whole, last = io.StringIO(), 1
    for number, line in lines:
        whole.write("\n" * (number - last) + line)
        last = number
        if whole.tell() > MAX_BYTES:
            yield Row(origin, too_many_bytes("file, which is not JSON Lines,"))
            return
    value = _parse(whole.getvalue())
    if not isinstance(value, list):
        yield row_of(origin, value)
    elif not value:
        yield Row(origin, Refused("not_a_decision", "the JSON array is empty"))
    else:
        yield from (row_of(f"{origin}, item {number}", entry) for number, entry in enumerate(value, 1))


def _parse(text: str) -> object:
    if len(text) > MAX_BYTES:
        return too_many_bytes("line")
    if len(text) > MAX_JSON_VALUES and sum(map(text.count, ",[{")) > MAX_JSON_VALUES:
        return over_limit("JSON", MAX_JSON_VALUES, "commas and opening brackets")
    try:
        return orjson.loads(text.encode())
    except UnicodeEncodeError:
        return Refused("not_json", "JSON must be UTF-8 or UTF-16, and this is neither; save it as UTF-8")
    except orjson.JSONDecodeError as error:
        line = f"line {error.lineno}" if "\n" in text else f"column {error.colno}"
        return Refused("not_json", f"not valid JSON at {line}: {error.msg}")


def row_of(origin: str, value: object) -> Row:
    if isinstance(value, dict | Refused):
        return Row(origin, value)
    return Row(origin, Refused("wrong_schema", "a row must be a JSON object"))

"""Footnotes and endnotes, which follow a decision's text under a rule, one a line."""

import re
from collections.abc import Iterable, Iterator

from kivonat.languages.raised import RAISED_FIGURES, raised

_RULE = "\n" + "─" * 10 + "\n"
_NOTE = re.compile(rf"(?m)^[{RAISED_FIGURES}]* *(\S(?:.*\S)?)")


def with_notes(text: str, notes: Iterable[str]) -> str:
    # A note may open with a figure that was typed as its mark.
    lines = [" ".join(note.split()).lstrip(RAISED_FIGURES + " ") for note in notes]
    numbered = [f"{raised(str(number))} {line}\n" for number, line in enumerate(lines, 1) if line]
    return text.rstrip() + "\n" + _RULE + "".join(numbered) if numbered else text


def end_of_decision(text: str) -> int:
    """Where the notes' rule stands, or else the end of the text."""
    at = text.rfind(_RULE)
    return at if at > 0 and text.startswith(tuple(RAISED_FIGURES), at + len(_RULE)) else len(text)


def note_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each note, without its number."""
    return (note.span(1) for note in _NOTE.finditer(text, end_of_decision(text) + len(_RULE)))

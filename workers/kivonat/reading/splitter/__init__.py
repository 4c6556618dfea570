"""A rule-based sentence splitter for court decisions.

Lines are joined into blocks first, then blocks are cut at stops. Each rule looks a bounded distance around
its place, so the time is linear in the text.
"""

import re
from collections.abc import Iterator

from kivonat.languages import language_for
from kivonat.languages.splitting import Splitting
from kivonat.messages.internal import Segment
from kivonat.reading.splitter.convictions import with_whole_convictions
from kivonat.reading.splitter.lines import blocks
from kivonat.reading.splitter.stops import CAPITALS, sentence_ends

_MARKER = re.compile(r"\[(\d{1,4})\.?\](?=\s*[\w„\"(]|\s*$)")
_AFTER_HEADING = re.compile(rf"\s*+(?=[{CAPITALS}\[]|\d{{1,2}}\.[\s/)])")
_SENTENCE_START = re.compile(
    r"(?=\S)(?P<number>(?:(?:\d{1,3}|[IVX]{1,4})\./?){1,4}\s+(?=(?P<word>\w{1,20})\s))?"
)
_NEXT_WORD = re.compile(r":? {1,40}(\w{1,20}(?= )|\[\d{1,4}\])")
_PREAMBLE_CHARACTERS = 8000


def split(text: str, language: str) -> list[Segment]:
    """Every sentence and heading, without the spaces around it and without its number or `[n]` marker."""
    rules = language_for(language).splitting
    cuts = sorted([find_announcement(text, rules), *_run_in_headings(text, rules)], reverse=True)
    segments = []
    for start, end, paragraph in _numbered_blocks(text, rules):
        ends = sentence_ends(text, start, end, rules)
        while cuts and cuts[-1] < end:
            if (cut := cuts.pop()) > start:
                ends.append(cut)
        for stop in sorted(ends):
            while start < stop and (found := _SENTENCE_START.search(text, start, stop)):
                start = found.end() if found["number"] and found["word"] in rules.starters else found.start()
                heading = rules.heading.match(text, start, stop)
                cut = (heading and _heading_end(text, heading, stop, rules)) or stop
                segments.append(Segment(start, start + len(text[start:cut].rstrip()), paragraph))
                start = cut
            start = stop
    return with_whole_convictions(segments, text, rules)


def find_announcement(text: str, rules: Splitting) -> int:
    """Where the words that announce the ruling end, or 0."""
    found = rules.announcement.search(text, 0, _PREAMBLE_CHARACTERS)
    return found.end() if found else 0


def _run_in_headings(text: str, rules: Splitting) -> Iterator[int]:
    """Where a main heading follows other text with no stop between, as when line breaks are lost."""
    for landmark in rules.landmarks:
        at = -1
        while (at := text.find(landmark, at + 1)) >= 0:
            following = _NEXT_WORD.match(text, at + len(landmark))
            if following and (following[1] in rules.starters or following[1] == "[1]" or " " in landmark):
                yield at


def _numbered_blocks(text: str, rules: Splitting) -> Iterator[tuple[int, int, int | None]]:
    """Cut blocks at `[n]`. Inside a line it must be the next number, as others cite another decision."""
    paragraph = None
    for start, end in blocks(text, rules):
        for marker in _MARKER.finditer(text, start, end):
            number = int(marker[1])
            if marker.start() == start or _opens_paragraph(text, marker, number - (paragraph or 0)):
                yield start, marker.start(), paragraph
                start, paragraph = marker.end(), number
        yield start, end, paragraph


def _opens_paragraph(text: str, marker: re.Match[str], step: int) -> bool:
    before = text[max(0, marker.start() - 40) : marker.start()].rstrip()
    after_sentence = before.endswith(".") and before[-3:-1].isalpha()
    if text[marker.end() : marker.end() + 40].lstrip()[:1].islower():
        return step == 1 and after_sentence
    return step == 1 or (step > 0 and after_sentence)


def _heading_end(text: str, heading: re.Match[str], stop: int, rules: Splitting) -> int | None:
    if not (gap := _AFTER_HEADING.match(text, heading.end(), stop)):
        return None
    # "The claim" is a heading before "The", but the start of a sentence before a name.
    word = text[gap.end() : gap.end() + 20].split(maxsplit=1)[0]
    is_plain = (
        heading[0].isupper() or heading[0].endswith((":", "!")) or heading[0][1] == " " == heading[0][3]
    )
    return heading.end() if is_plain or word in rules.starters or " " not in heading[0] else None

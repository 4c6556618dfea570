"""Which line breaks end a block of text, and which only wrap it."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from kivonat.languages.splitting import Splitting
from kivonat.reading.splitter.stops import CAPITALS, is_whole_word

_MARKER = re.compile(r"\[\d{1,4}\.?\](?:\s|$|[^\W\d])")
_LIST_ITEM = re.compile(r"[•·▪●*]|[-–—]\s|[a-z]{1,2}\.?[)/]\.?\s|\(?\d{1,2}\.?[)/]\.?\s")
_SECTION_NUMBER = re.compile(rf"(?:\d{{1,2}}\.|[IVX]{{1,5}}\.){{1,4}}(?:\s+[{CAPITALS}]|$)")
_ENDS_IN_STOP = re.compile(r"[.!?][”\"’)\]}]{0,2}$")
_SHORTEST_WRAPPED_LINE, _LONGEST_WRAPPED_LINE = 50, 160
_LONGEST_HEADING = 90
_LONGEST_FURNITURE = 50
_NEVER = float("inf")

Line = tuple[int, str]


def blocks(text: str, rules: Splitting) -> Iterator[tuple[int, int]]:
    """Spans that no sentence crosses. Page furniture in mid-sentence stays inside its block."""
    raw = text.split("\n")
    lines = [
        (at + (each[0] != line[0] and each.index(line[0])), line)
        for at, each in zip(accumulate((len(each) + 1 for each in raw), initial=0), raw, strict=False)
        if (line := each.strip())
    ]
    width = _wrap_width([line for _, line in lines])
    start = end = 0
    previous = ""
    furniture: list[tuple[int, int]] = []
    full = 0.85 * width if width else _NEVER
    for at, line in lines:
        is_wrapped = at == end + 1 and len(previous) >= full and previous[-1] not in ":;"
        if is_wrapped and line[0].islower() and len(line) >= _LONGEST_FURNITURE:
            previous, end = line, at + len(line)  # a wrapped line, in mid-sentence
            continue
        if (
            len(line) < _LONGEST_FURNITURE
            and rules.furniture.fullmatch(line)
            and not _completes(previous, line, rules)
        ):
            furniture.append((at, at + len(line)))
            continue
        blank_between = not furniture and text.count("\n", end, at) > 1
        if not previous or not _goes_on(previous, line, None if blank_between else width, rules):
            if previous:
                yield start, end
            yield from furniture
            start = at
        furniture, previous, end = [], line, at + len(line)
    if previous:
        yield start, end
    yield from furniture


def _completes(previous: str, line: str, rules: Splitting) -> bool:
    """A case number alone on a line is part of the sentence when an article leads to it."""
    return "/" in line and previous[-20:].rpartition(" ")[2].lower() in rules.joiners


def _wrap_width(lines: list[str]) -> int | None:
    """The length of a full line if the text is hard-wrapped."""
    longest = max(map(len, lines), default=0)
    full = sum(len(line) > 0.85 * longest for line in lines)
    if _SHORTEST_WRAPPED_LINE < longest < _LONGEST_WRAPPED_LINE and full >= max(4, 0.6 * len(lines)):
        return longest
    wraps = sorted(
        len(a) for a, b in pairwise(lines) if b[0].islower() and a[-1] not in ".:;" and len(a) > 25
    )
    if len(wraps) < max(2, len(lines) / 5) or wraps[-1 - len(wraps) // 20] > _LONGEST_WRAPPED_LINE:
        return None
    return wraps[len(wraps) // 2]


def _goes_on(line: str, following: str, width: int | None, rules: Splitting) -> bool:
    last_word = line[-30:].split()[-1]
    if _MARKER.fullmatch(line):
        return True
    if last_word.lower() in rules.joiners and (last_word.islower() or len(line) > len(last_word)):
        return not _MARKER.match(following)
    is_full = width is not None and len(line) + len(following[:30].split()[0]) >= 0.85 * width
    if _MARKER.match(following):
        return (
            is_full
            and not _ENDS_IN_STOP.search(last_word)
            and following.partition("]")[2].lstrip()[:1].islower()
        )
    if _is_heading(line, rules) and not (is_full and following[0].islower()):
        return False
    if _is_heading(following, rules) and following[0].isupper():
        return False
    if not is_full and len(following) < _LONGEST_HEADING and rules.opinion_heading.fullmatch(following):
        return False
    if _ENDS_IN_STOP.search(last_word):
        # In a wrapped paragraph the stop is judged like any other.
        return is_full or (following[0].islower() and not is_whole_word(last_word.rstrip('.!?”"’)]}'), rules))
    if is_full:
        return not (line[-1] in ":;" and (_LIST_ITEM.match(following) or _SECTION_NUMBER.match(following)))
    if _LIST_ITEM.match(following) or _SECTION_NUMBER.match(following):
        return False
    if following[0].islower() or following[0] in "§,;" or (line[-1] == ":" and following[0] == "„"):
        return True
    if line[-1].isalpha() and _cuts_a_name(line, following, rules):
        return True
    # A ruling is often laid out over centred lines, with the term or the sum on its own.
    return following[0] in "(0123456789" and (line[-1].islower() or line[-1] == ",") and len(line) > 12


def _cuts_a_name(line: str, following: str, rules: Splitting) -> bool:
    """A web page's bold type leaves a company's name over lines: "the Alfa / Trade / Ltd."."""
    *_, before, last = ["", *line[-40:].split()]
    opens_name = len(line) > _SHORTEST_WRAPPED_LINE and before in rules.joiners and last.istitle()
    return opens_name or bool(rules.company_form.match(following))


def _is_heading(line: str, rules: Splitting) -> bool:
    return len(line) < _LONGEST_HEADING and rules.heading.fullmatch(line) is not None

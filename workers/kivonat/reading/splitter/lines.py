"""Which line breaks end a block of text, and which only wrap it."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from kivonat.languages.splitting import Splitting
from kivonat.reading.splitter.stops import CAPITALS, ends_before_lower_case, is_whole_word

_MARKER = re.compile(r"\[\d{1,4}\.?\](?:\s|$|[^\W\d])")
_LIST_ITEM = re.compile(r"[•·▪●◦○■□➢►*]|[-–—−]\s|\(?[a-z]{1,2}\.?[)/]\.?\s|\(?\d{1,2}\.?[)/]\.?\s")
_BULLET = re.compile(r"[•·▪●◦○■□➢►]|[-–—−](?=\s|[^\W\d]{4})")
_SECTION_NUMBER = re.compile(rf"(?:\d{{1,2}}\.|[IVX]{{1,5}}\.){{1,4}}(?:\s+[{CAPITALS}]|$)")
_ENDS_IN_STOP = re.compile(r"[.!?][”\"’)\]}]{0,2}$")
_SHORTEST_WRAPPED_LINE, _LONGEST_WRAPPED_LINE = 50, 160
_LONGEST_HEADING = 90
_SHORTEST_OPEN_LINE = 25
LONGEST_FURNITURE = 50
_NEVER = float("inf")

Line = tuple[int, str]


def lines_of(text: str) -> list[Line]:
    """Those that are not blank, without the spaces around them, each after its offset."""
    raw = text.split("\n")
    return [
        (at + (each[0] != line[0] and each.index(line[0])), line)
        for at, each in zip(accumulate((len(each) + 1 for each in raw), initial=0), raw, strict=False)
        if (line := each.strip())
    ]


def blocks(text: str, rules: Splitting) -> Iterator[tuple[int, int]]:
    """Spans that no sentence crosses. Page furniture in mid-sentence stays inside its block."""
    lines = lines_of(text)
    width = wrap_width([line for _, line in lines])
    start = end = 0
    previous = ""
    furniture: list[tuple[int, int]] = []
    full = 0.85 * width if width else _NEVER
    for at, line in lines:
        is_wrapped = at == end + 1 and len(previous) >= full and previous[-1] not in ":;"
        if is_wrapped and line[0].islower() and len(line) >= LONGEST_FURNITURE:
            previous, end = line, at + len(line)  # a wrapped line, in mid-sentence
            continue
        if (
            len(line) < LONGEST_FURNITURE
            and rules.furniture.fullmatch(line)
            and not _completes(previous, line, rules)
        ):
            furniture.append((at, at + len(line)))
            continue
        blank_between = not furniture and text.count("\n", end, at) > 1
        if not previous or not goes_on(previous, line, None if blank_between else width, rules):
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


def wrap_width(lines: list[str]) -> int | None:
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


def goes_on(line: str, following: str, width: int | None, rules: Splitting) -> bool:
    if width is None and line[-1] == "." and following[0].isupper():
        return False  # the commonest case, told quickly
    last_word = line[-30:].split()[-1]
    if _MARKER.fullmatch(line):
        return True
    if _BULLET.match(following) or _LIST_ITEM.match(following):
        if _ends_an_item(line, following, width, rules):
            return False
    elif following[0] in "([" and rules.address.match(following) and not _is_heading(line, rules):
        return True
    if line[-1] in ")]" and _ends_in_an_address(line, rules) and _names_a_party(following, rules):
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
        word = last_word.rstrip('.!?”"’)]}')
        return is_full or (following[0].islower() and not ends_before_lower_case(word, rules))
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


def _ends_an_item(line: str, following: str, width: int | None, rules: Splitting) -> bool:
    """Of a list, before the next item. An "and" at the end does not join the two."""
    is_listed = _BULLET.match(line) or _LIST_ITEM.match(line)
    is_short = width is None or len(line) < 0.85 * width
    if not rules.conjunction.fullmatch(line[-30:].split()[-1]):
        return bool(_BULLET.match(line) and following[0] == line[0]) and (is_short or line[-1] in ",;")
    if is_listed and _marker_kind(line) == _marker_kind(following):
        return True
    # Elsewhere a bracket may belong to a citation: "points a) and / b)".
    return bool(_BULLET.match(following)) and (is_short or ", " in line[-12:] or "; " in line[-12:])


def _marker_kind(item: str) -> str:
    first = item.lstrip("(")[:1]
    return "a" if first.isalpha() else "1" if first.isdigit() else first


def _ends_in_an_address(line: str, rules: Splitting) -> bool:
    return bool(rules.address.fullmatch(line, max(line.rfind("("), line.rfind("["), 0)))


def _names_a_party(following: str, rules: Splitting) -> bool:
    return following[0].islower() or bool(rules.ranked_party.match(following))


def goes_on_over_a_page(line: str, following: str, width: int | None, rules: Splitting) -> bool:
    """A page may end anywhere, so less is needed to show that the sentence has not."""
    if goes_on(line, following, width, rules):
        return True
    if len(line) < _SHORTEST_OPEN_LINE or _is_heading(line, rules) or _is_heading(following, rules):
        return False
    if _MARKER.match(following) or _SECTION_NUMBER.match(following) or following.split()[0] in rules.starters:
        return False
    if line[-1] == ".":  # after an abbreviation or a number
        is_abbreviated = not is_whole_word(line[-30:].split()[-1].strip("()."), rules) and line[-2] != ")"
        return is_abbreviated and (following[0].isdigit() or following[0] in "§(")
    return (line[-1].isalnum() or line[-1] in ",§") and not _LIST_ITEM.match(following.lstrip("("))


def _cuts_a_name(line: str, following: str, rules: Splitting) -> bool:
    """A web page's bold type leaves a company's name over lines: "the Alfa / Trade / Ltd."."""
    *_, before, last = ["", *line[-40:].split()]
    opens_name = len(line) > _SHORTEST_WRAPPED_LINE and before in rules.joiners and last.istitle()
    return opens_name or bool(rules.company_form.match(following))


def _is_heading(line: str, rules: Splitting) -> bool:
    return len(line) < _LONGEST_HEADING and rules.heading.fullmatch(line) is not None

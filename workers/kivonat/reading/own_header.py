"""Which of the courts and numbers in a header are the decision's own."""

import re

from kivonat.languages.cues import Cue
from kivonat.languages.layout import Bench, Layout

BLANK = "\0"  # no repaired text has one
_COURT_REACH = 400
_LINES_LOOKED_AT = 30
_LONGEST_TITLE = 90


def own_header(header: str, layout: Layout, bench: Bench) -> str:
    """With the lines that name an earlier decision blanked, so that no offset moves."""
    lines = header.split("\n", 2 * _LINES_LOOKED_AT)
    filled = [at for at, line in enumerate(lines) if line.strip()][:_LINES_LOOKED_AT]
    texts = [lines[at].strip() for at in filled]
    for number in _labelled(texts, layout, bench) or _under_another_title(texts, layout):
        lines[filled[number]] = BLANK * len(lines[filled[number]])
    return "\n".join(lines)


def first_own_court(text: str, layout: Layout) -> re.Match[str] | None:
    start = len(text) - len(text.lstrip(f"{BLANK}\n "))
    for found in layout.court.finditer(text, start, start + 2 * _COURT_REACH):
        if not layout.reviewed_court.match(text, found.end()):
            return found if found.end() <= start + _COURT_REACH else None
    return None


def _labelled(lines: list[str], layout: Layout, bench: Bench) -> list[int]:
    """An appeal court may label itself the second instance, so only a label below the bench counts."""
    labels = [layout.reviewed_label]
    labels += [layout.first_instance_label] if bench.lower & Cue.FIRST_INSTANCE else []
    labels += [layout.second_instance_label] if bench.lower & Cue.SECOND_INSTANCE else []
    found: list[int] = []
    for at, line in enumerate(lines):
        if len(line) < 2 * _LONGEST_TITLE and any(label.match(line) for label in labels):
            last = at + line.endswith(":")
            # The number may stand under the court's name.
            if "/" not in "".join(lines[last : last + 1]) and _is_a_number(lines[last + 1 : last + 2]):
                last += 1
            found += range(at, min(last + 1, len(lines)))
    return found


def _is_a_number(lines: list[str]) -> bool:
    return any("/" in line and ":" not in line and line.count(" ") < 4 for line in lines)


def _under_another_title(lines: list[str], layout: Layout) -> range:
    """Where two courts head the page, the deciding one is the one that the opening sentence starts with."""
    titles: dict[str, int] = {}
    for at, line in enumerate(lines):
        court = layout.court.search(line, 0, _LONGEST_TITLE)
        if not court:
            continue
        name = court[0].lower()
        if court.start() == 0 and len(line) < _LONGEST_TITLE:
            titles.setdefault(name, at)
            continue
        opens = court.start() <= len("The ") and not layout.reviewed_court.match(line, court.end())
        return range(min(titles.values()), titles[name]) if opens and name in titles else range(0)
    return range(0)

"""However its lines are laid out, a conviction is cut only at a full stop before its punishment."""

from kivonat.languages.splitting import Splitting
from kivonat.messages.internal import Segment

_RULING_CHARACTERS = 30_000
_LONGEST_CONVICTION = 2500
_LONGEST_NAME = 80


def with_whole_convictions(segments: list[Segment], text: str, rules: Splitting) -> list[Segment]:
    whole: list[Segment] = []
    at = 0
    while at < len(segments) and segments[at].start < _RULING_CHARACTERS:
        first = segments[at]
        if rules.grounds.match(text, first.start, first.end):
            break
        guilt = rules.guilt.search(text, first.start, first.end)
        passed = _punishment(segments, at, text, rules) if guilt else []
        if not guilt or not passed:
            whole.append(first)
            at += 1
            continue
        start = first.start
        if rules.personal_data.search(text, start, guilt.start()):
            data = text[start : guilt.start()].rstrip()
            whole.append(Segment(start, start + len(data), first.paragraph))
            start = guilt.start()
        elif start == guilt.start() and whole and _is_name(text[whole[-1].start : whole[-1].end], rules):
            start = whole.pop().start
        stops = [each for each in range(at, passed[0]) if text[segments[each].end - 1] == "."]
        if stops:
            whole.append(Segment(start, segments[stops[-1]].end, first.paragraph))
            start = segments[stops[-1] + 1].start
        whole.append(Segment(start, segments[passed[-1]].end, first.paragraph))
        at = passed[-1] + 1
    return whole + segments[at:]


def _punishment(segments: list[Segment], first: int, text: str, rules: Splitting) -> list[int]:
    """The segment that passes sentence, and those that go on to further defendants after a comma."""
    passed: list[int] = []
    for at in range(first, len(segments)):
        start, end = segments[at].start, segments[at].end
        if end - segments[first].start > _LONGEST_CONVICTION or rules.grounds.match(text, start, end):
            break
        if passed or rules.punishment.search(text, start, end):
            passed.append(at)
            if text[end - 1] not in ",;":
                break
    return passed


def _is_name(line: str, rules: Splitting) -> bool:
    is_open = len(line) < _LONGEST_NAME and line[-1] not in ".:"
    return is_open and bool(rules.placeholder.search(line.lower())) and not rules.personal_data.search(line)

"""Stage 5: see that every number, amount, date and citation in the extract stands whole."""

from collections.abc import Iterator

from kivonat.languages.splitting import splitting_of
from kivonat.messages import Finding, Segment, Work
from kivonat.stages.setup import Setup

_REACH = 40


def check(work: Work, setup: Setup) -> None:
    text = work.decision.text
    offset = 0  # the extract is its sentences, one a line
    for part in (work.segments[index] for index in work.chosen):
        for kind, start, end in _cut_entities(work, part):
            start, end = max(start, part.start), min(end, part.end)
            shift = offset - part.start
            work.check.findings.append(Finding(text[start:end], start + shift, end + shift, kind, "cut"))
        offset += part.end - part.start + 1
    work.check.faithful = not work.check.findings


def _cut_entities(work: Work, part: Segment) -> Iterator[tuple[str, int, int]]:
    """What the source has across either end of the sentence."""
    quantity = splitting_of(work.language).quantity
    for edge in (part.start, part.end):
        nearby = quantity.finditer(work.decision.text, max(0, edge - _REACH), edge + _REACH)
        spans = [(str(found.lastgroup), *found.span()) for found in nearby]
        spans += [(cited.kind, cited.start, cited.end) for cited in work.citations]
        yield from (span for span in spans if span[1] < edge < span[2])

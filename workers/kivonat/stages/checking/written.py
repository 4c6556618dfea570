"""The check of a written summary, with offsets and repairs in the summary as it was given."""

import re
from collections.abc import Callable, Iterable

from kivonat.languages.spelling import clean_characters, repair_letters
from kivonat.messages import Check, Finding, Work
from kivonat.models.folder import Model
from kivonat.stages.checking.passage import passage_of
from kivonat.stages.checking.reading import read_source, read_summary
from kivonat.stages.checking.summary import Comparison, Edit

_CHARACTER = re.compile(r"\r\n|.[\u0300-\u036f]*", re.DOTALL)


def check_summary(given: str, work: Work, model: Model) -> Check:
    clean, place = _cleaned(given, work.language)
    comparison = Comparison(read_summary(clean, work), read_source(work), work.outcome, model)
    findings, edits = [], []
    for fault in comparison.faults():
        start, end, part = place(fault.start), place(fault.end), work.segments[fault.sentence]
        passage = passage_of(work.decision.text, part.start, part.end)
        suggestion = fault.edit[2].strip(" ,") if fault.edit else None
        findings.append(Finding(given[start:end], start, end, fault.type, fault.problem, passage, suggestion))
        if fault.edit:
            edits.append((place(fault.edit[0]), place(fault.edit[1]), fault.edit[2]))
    repaired = _edited(given, edits)
    return Check(not findings, repaired if repaired != given else None, findings)


def _cleaned(given: str, language: str) -> tuple[str, Callable[[int], int]]:
    """The text with its characters repaired, and where each of its offsets lies in the given one."""
    if clean_characters(given) == given:
        return repair_letters(given, language), int
    pieces = [(found.start(), clean_characters(found[0])) for found in _CHARACTER.finditer(given)]
    places = [*(start for start, piece in pieces for _ in piece), len(given)]
    return repair_letters("".join(piece for _, piece in pieces), language), places.__getitem__


def _edited(text: str, edits: Iterable[Edit]) -> str:
    limit = len(text)
    for start, end, replacement in sorted(set(edits), reverse=True):
        if end <= limit:
            text, limit = text[:start] + replacement + text[end:], start
    return text

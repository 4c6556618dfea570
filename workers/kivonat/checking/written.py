"""The check of a written summary, with offsets and repairs in the summary as it was given."""

import re
from collections.abc import Callable, Iterable

from kivonat.checking.fault import Edit, Fault
from kivonat.checking.parsed import read_source, read_summary
from kivonat.checking.passage import passage_of
from kivonat.checking.summary import Comparison
from kivonat.languages.spelling import clean_characters, repair_letters
from kivonat.messages import Check, Finding
from kivonat.messages.internal import Reading, Source
from kivonat.models.folder import Model

_WORD = re.compile(r"\w+")
_CHARACTER = re.compile(r"\r\n|.[\u0300-\u036f]*", re.DOTALL)


class SummaryChecker:
    def __init__(self, source: Source, reading: Reading, model: Model) -> None:
        self._source, self._outcome, self._model = read_source(source, reading), reading.outcome, model

    def check(self, given: str) -> Check:
        clean, place = _cleaned(given, self._source.language)
        summary = read_summary(clean, self._source)
        findings: list[Finding] = []
        edits: list[Edit] = []
        for faults in Comparison(summary, self._source, self._outcome, self._model).faults_by_sentence():
            findings += [self._finding(fault, given, clean, place) for fault in faults]
            # A misplaced value with no winner may be the other half of an exchange.
            unsettled = {fault.type for fault in faults if not fault.edit and fault.problem != "extrinsic"}
            # A verb that is put right beside a wrong value would only tell another untruth.
            unsettled |= {"outcome"} if unsettled else set()
            clear = [
                fault.edit
                for fault in faults
                if fault.edit and (fault.is_certain or fault.type not in unsettled)
            ]
            edits += [(place(start), place(end), words) for start, end, words in clear]
        repaired = _edited(given, edits)
        return Check(not findings, repaired if repaired != given else None, findings)

    def _finding(self, fault: Fault, given: str, clean: str, place: Callable[[int], int]) -> Finding:
        start, end, part = place(fault.start), place(fault.end), self._source.sentences[fault.sentence]
        passage = passage_of(self._source.text, part.start, part.end)
        suggestion = _suggestion(fault, fault.edit, clean) if fault.edit else None
        return Finding(given[start:end], start, end, fault.type, fault.problem, passage, suggestion)


def _suggestion(fault: Fault, edit: Edit, text: str) -> str:
    """What takes the place of the fault's own span. The edit may leave its unit, or reach to its article."""
    start, end, words = edit
    articles = len(_WORD.findall(text, start, fault.start))
    words = (text[fault.start : start] + words + text[end : fault.end]).split(maxsplit=articles)[-1]
    return words.strip(" \n,;:" + text[fault.end : end])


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

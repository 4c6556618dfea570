"""The check of a written summary, with offsets and repairs in the summary as it was given."""

import re
from collections.abc import Callable, Iterable

from kivonat.checking.claims import SecondOpinion, worst_of
from kivonat.checking.fault import Edit, Fault
from kivonat.checking.judge import Judge
from kivonat.checking.parsed import read_source, read_summary
from kivonat.checking.passage import passage_of
from kivonat.languages.spelling import clean_characters, repair_letters
from kivonat.messages import Check, Claim, Finding, Passage
from kivonat.messages.internal import Reading, Source
from kivonat.models.folder import Model
from kivonat.reading.accents import with_accents

_WORD = re.compile(r"\w+")
_CHARACTER = re.compile(r"\r\n|.[\u0300-\u036f]*", re.DOTALL)


class SummaryChecker:
    def __init__(
        self, source: Source, reading: Reading, model: Model, second_opinion: SecondOpinion | None = None
    ) -> None:
        self._source = read_source(source, reading)
        self._quoted = source.decision.text
        self._lacks_accents = source.accented is not None
        self._judge = Judge(self._source, reading, model, second_opinion)

    def check(self, given: str) -> Check:
        clean, place = _cleaned(given, self._source.language)
        if self._lacks_accents:
            clean = with_accents(clean, self._source.language) or clean
        summary = read_summary(clean, self._source)
        claims: list[Claim] = []
        findings: list[Finding] = []
        edits: list[Edit] = []
        for number, judged in self._judge.judge(summary).items():
            part = summary.sentences[number]
            passage = None if judged.passage is None else self._passage(judged.passage)
            claims.append(Claim(place(part.start), place(part.end), judged.verdict, passage))
            findings += [self._finding(fault, given, clean, place) for fault in judged.faults]
            edits += [(place(start), place(end), words) for start, end, words in _clear_edits(judged.faults)]
        repaired, verdict = _edited(given, edits), worst_of([claim.verdict for claim in claims])
        return Check(
            verdict == "supported",
            repaired if repaired != given else None,
            findings,
            verdict=verdict,
            claims=claims,
        )

    def _passage(self, sentence: int) -> Passage:
        part = self._source.sentences[sentence]
        return passage_of(self._quoted, part.start, part.end)

    def _finding(self, fault: Fault, given: str, clean: str, place: Callable[[int], int]) -> Finding:
        start, end, passage = place(fault.start), place(fault.end), self._passage(fault.sentence)
        suggestion = _suggestion(fault, fault.edit, clean) if fault.edit else None
        return Finding(given[start:end], start, end, fault.type, fault.problem, passage, suggestion)


def _clear_edits(faults: list[Fault]) -> list[Edit]:
    """Of one claim."""
    # A misplaced value with no winner may be the other half of an exchange.
    unsettled = {fault.type for fault in faults if not fault.edit and fault.problem != "extrinsic"}
    # A verb that is put right beside a wrong value would only tell another untruth.
    unsettled |= {"outcome"} if unsettled else set()
    return [
        fault.edit for fault in faults if fault.edit and (fault.is_certain or fault.type not in unsettled)
    ]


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

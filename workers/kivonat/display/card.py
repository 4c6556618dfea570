"""The card: a decision's title, particulars and winner, and its sentences with their labels."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from msgspec import UnsetType

from kivonat.display.glosses import Glosser, Run, aliases_in
from kivonat.display.tidying import tidy
from kivonat.display.verdict import NO_VERDICT, Verdict, has, kind_of, verdict_of
from kivonat.languages.card import Words, card_table
from kivonat.messages import Brief, Edited, Finding, Instance, Outcome, Passage, Result, Sentence

_OTHERS = ("party", "lower_court", "dissent", "another")
_ISO_DATE = re.compile(r"(\d{4})-(0[1-9]|1[0-2])-(\d\d)")


class Case(Protocol):
    """A result, a search hit or a reply to a question."""

    id: str
    language: str
    court: str | None
    case_number: str | None
    decided: str | None
    area: str | None
    outcome: Outcome | None
    brief: Brief | None
    not_citable: str | None
    edited: Edited | UnsetType
    sentences: list[Sentence]


class Heading(NamedTuple):
    title: str | None  # None where only the id is known
    particulars: list[str]  # without the one that is the title
    verdict: Verdict
    keywords: list[str]  # without those that the title has


class Line(NamedTuple):
    sentence: Sentence
    purpose: str | None
    speaker: str | None
    is_anothers: bool
    runs: list[Run]
    notes: list[str]

    @property
    def label(self) -> str:
        return ", ".join(filter(None, [self.purpose, self.speaker]))


def heading_of(case: Case, reader: str) -> Heading:
    """Labelled in the reader's language."""
    words, signs, brief = card_table(reader).words, card_table(case.language).signs, case.brief
    subject = tidy(brief.subject, case.language) if brief and brief.subject else None
    title = subject or case.case_number or case.court
    area = case.area or (words.areas[brief.area] if brief and brief.area else None)
    particulars = [case.court, case.case_number, date_of(case.decided, words), area]
    this = Instance(case.court, case.case_number, case.outcome)
    extract = " ".join(" ".join([subject or "", *(each.text for each in case.sentences)]).split())
    verdict = verdict_of(this, brief, kind_of(this, brief, extract, signs), signs, words)
    return Heading(
        title,
        [each for each in particulars if each and each != title],
        verdict if case.sentences else NO_VERDICT,
        [each for each in brief.keywords if not _words_in(each) <= _words_in(subject)] if brief else [],
    )


def _words_in(text: str | None) -> set[str]:
    return set(re.findall(r"\w+", (text or "").casefold()))


def date_of(decided: str | None, words: Words) -> str | None:
    if date := _ISO_DATE.fullmatch(decided or ""):
        return words.date.format(year=date[1], month=words.months[int(date[2]) - 1], day=int(date[3]))
    return decided


def extract_lines(case: Case, findings: Sequence[Finding], reader: str) -> list[Line]:
    """The extract, with each finding of its check at its sentence."""
    found: dict[int, list[Finding]] = {}
    start = 0  # a finding's offsets count in the sentences, one a line
    for sentence in case.sentences:
        end = start + len(sentence.text) + 1
        found[sentence.start] = [each for each in findings if start <= each.start < end]
        start = end
    return lines_of(case, case.sentences, reader, aliases_in(findings), found)


def lines_of(
    case: Case,
    sentences: Sequence[Sentence],
    reader: str,
    aliases: Mapping[str, str] = {},
    findings_by_start: Mapping[int, Sequence[Finding]] = {},
) -> list[Line]:
    words, glosser = card_table(reader).words, Glosser(aliases, case.language)
    lines = []
    for sentence in sentences:
        findings = findings_by_start.get(sentence.start, [])
        speaker = _speaker(case, sentence, findings)
        is_anothers = speaker in _OTHERS
        # Only the deciding court holds or rules.
        purpose = None if is_anothers and sentence.purpose != "dispute" else sentence.purpose
        lines.append(
            Line(
                sentence,
                words.purposes[purpose] if purpose else None,
                words.speakers[speaker] if speaker else None,
                is_anothers,
                glosser.runs(tidy(sentence.text, case.language, case.case_number)),
                list(dict.fromkeys(_notes(case, findings, words))),
            )
        )
    return lines


def passage_line(result: Result, passage: Passage, reader: str) -> Line:
    """A passage of the decision, with who speaks where it starts, if that is known."""
    voice = next((each for each in result.voices or [] if each.start <= passage.start < each.end), None)
    role, paragraph = (voice.role, voice.paragraph) if voice else (None, None)
    sentence = Sentence(passage.text, passage.start, passage.end, role, paragraph, score=0)
    return lines_of(result, [sentence], reader)[0]


def _speaker(case: Case, sentence: Sentence, findings: Sequence[Finding]) -> str | None:
    if sentence.role not in _OTHERS and any(each.problem == "other_voice" for each in findings):
        return "another"
    if sentence.role == "reasoning" and has(card_table(case.language).signs.authority, case.court):
        return "authority"
    return sentence.role


def _notes(case: Case, findings: Sequence[Finding], words: Words) -> Iterator[str]:
    for finding in findings:
        if finding.problem == "concession" and finding.source:
            yield f"{words.notes['concession']} {tidy(finding.source.text, case.language, case.case_number)}"
        elif finding.problem in words.notes:
            yield words.notes[finding.problem]

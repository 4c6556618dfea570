"""The public form of a decision that has passed every stage."""

import msgspec

from kivonat.messages import Brief, Measures, Result, Sentence, Voice
from kivonat.messages.internal import Checks, Extract, Reading, Source
from kivonat.stages.dossier import Dossier

_UNNUMBERED_ROLES = {"header", "closing"}
# A card that names no winner passes only if there was no claim, which is rare outside uniformity decisions.
_WITHOUT_A_WINNER = 0.2


def result_of(dossier: Dossier, *, explain: bool = False) -> Result:
    source, reading, extract, checks = dossier[Source], dossier[Reading], dossier[Extract], dossier[Checks]
    decision, particulars = source.decision, reading.particulars
    scores = dict(zip(reading.candidates, extract.scores, strict=True))
    purposes = dict(zip(extract.chosen, extract.purposes, strict=True))
    headings = set(reading.headings)

    def sentence(index: int) -> Sentence:
        part, label = source.segments[index], reading.labels[index]
        paragraph = None if label.role in _UNNUMBERED_ROLES or index in headings else part.paragraph
        text = decision.text[part.start : part.end]
        return Sentence(
            text, part.start, part.end, label.speaker, paragraph, scores.get(index, 0.0), purposes.get(index)
        )

    return Result(
        id=decision.id,
        version=decision.version,
        status="no_text" if not source.segments else "short" if extract.is_short else "ok",
        language=source.language,
        court=particulars.court,
        case_number=particulars.case_number,
        decided=particulars.decided,
        area=decision.area,
        url=decision.url,
        outcome=reading.outcome,
        headnote=particulars.headnote,
        summary=decision.summary,
        not_citable=(decision.not_citable or "").strip() or None,
        brief=brief_of(reading, extract),
        text=decision.text,
        sentences=list(map(sentence, extract.chosen)),
        voices=_voices(source, reading),
        citations=reading.citations,
        check=checks.of_summary or checks.of_extract,
        extract_check=checks.of_extract if checks.of_summary else None,
        measures=msgspec.structs.replace(dossier[Measures], stage_seconds=dict(dossier.seconds)),
        made_by=extract.made_by,
        inferred=particulars.inferred,
        segments=list(map(sentence, range(len(source.segments)))) if explain else msgspec.UNSET,
    )


def brief_of(reading: Reading, extract: Extract) -> Brief:
    confidence = extract.confidence
    if confidence and reading.merits is None and reading.outcome != "other":
        confidence *= _WITHOUT_A_WINNER
    return Brief(
        subject=extract.subject,
        keywords=extract.keywords,
        area=reading.area,
        merits=reading.merits,
        confidence=confidence and round(confidence, 3),
        history=reading.history,
    )


def _voices(source: Source, reading: Reading) -> list[Voice]:
    headnote = {at for at, label in enumerate(reading.labels) if label.role == "headnote"}
    voices = []
    for index in sorted(headnote.difference(reading.headings).union(reading.usable)):
        part = source.segments[index]
        voices.append(Voice(part.start, part.end, reading.labels[index].speaker, part.paragraph))
    return voices

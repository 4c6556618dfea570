"""The public form of a decision that has passed every stage."""

import msgspec

from kivonat.messages import Measures, Result, Sentence, Voice
from kivonat.messages.internal import Checks, Extract, Reading, Source
from kivonat.stages.dossier import Dossier

_UNNUMBERED_ROLES = {"header", "closing"}


def result_of(dossier: Dossier, *, explain: bool = False) -> Result:
    source, reading, extract, checks = dossier[Source], dossier[Reading], dossier[Extract], dossier[Checks]
    decision, particulars = source.decision, reading.particulars
    scores = dict(zip(reading.candidates, extract.scores, strict=True))
    headings = set(reading.headings)

    def sentence(index: int) -> Sentence:
        part, label = source.segments[index], reading.labels[index]
        role = label.speaker if index in extract.chosen else label.role
        paragraph = None if label.role in _UNNUMBERED_ROLES or index in headings else part.paragraph
        text = source.text[part.start : part.end]
        return Sentence(text, part.start, part.end, role, paragraph, scores.get(index, 0.0))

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
        text=source.text,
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


def _voices(source: Source, reading: Reading) -> list[Voice]:
    headnote = {at for at, label in enumerate(reading.labels) if label.role == "headnote"}
    voices = []
    for index in sorted(headnote.difference(reading.headings).union(reading.usable)):
        part = source.segments[index]
        voices.append(Voice(part.start, part.end, reading.labels[index].speaker, part.paragraph))
    return voices

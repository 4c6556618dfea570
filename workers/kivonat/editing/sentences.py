"""A result with other sentences than the stages chose, labelled, checked and measured as any extract is."""

from collections.abc import Sequence

from msgspec.structs import replace

from kivonat.editing.anchors import Span, touched_by
from kivonat.messages import STAGE_NAMES, Decision, Result, Role, Sentence
from kivonat.messages.internal import Embedding, Segment, Source
from kivonat.stages import filter, rank, segment
from kivonat.stages.dossier import Dossier
from kivonat.stages.pipeline import advance
from kivonat.stages.result import result_of
from kivonat.stages.setup import Setup

# The default model, so that an edit comes out the same wherever it is applied.
_SETUP = Setup()


def source_of(result: Result) -> Source:
    """The text is not repaired again, so the result's offsets hold."""
    return segment.source_of(Decision(result.id, result.text, result.version), result.language)


def with_sentences(result: Result, source: Source, spans: Sequence[Span]) -> Result:
    """The spans are in order, and apart."""
    source = replace(source, segments=_cut_at(source, spans))
    chosen = [at for at, part in enumerate(source.segments) if (part.start, part.end) in spans]
    reading = filter.run(source, _SETUP)
    reading = replace(reading, candidates=sorted({*reading.candidates, *chosen}))
    dossier = Dossier.of(source.decision).adding(source, "segment", 0).adding(reading, "filter", 0)
    dossier = advance(dossier, "embed", _SETUP)
    candidates = rank.candidates_of(source, reading, dossier[Embedding], _SETUP)
    dossier = dossier.adding(rank.extract_of_choice(candidates, chosen, _SETUP), "rank", 0)
    made = result_of(advance(dossier, STAGE_NAMES[-1], _SETUP))
    return replace(
        result,
        sentences=made.sentences,
        measures=replace(made.measures, stage_seconds=result.measures.stage_seconds),
        **{"extract_check" if result.extract_check else "check": made.check},
    )


def choices_in(result: Result) -> list[Sentence]:
    """All that an editor may choose, with the card's own sentences among them."""
    segments = _cut_at(source_of(result), [(each.start, each.end) for each in result.sentences])
    roles: dict[int, Role | None] = {each.start: each.role for each in result.voices or []}
    roles |= {each.start: each.role for each in result.sentences}
    return [
        Sentence(
            result.text[each.start : each.end], each.start, each.end, roles.get(each.start), each.paragraph, 0
        )
        for each in segments
    ]


def _cut_at(source: Source, spans: Sequence[Span]) -> list[Segment]:
    """The segments, with each span as one of them."""
    segments = source.segments
    for start, end in spans:
        touched = touched_by((start, end), segments)
        rests = [(touched[0].start, start), (end, touched[-1].end)] if touched else []
        pieces = [(start, end), *(trimmed(rest, source.text) for rest in rests)]
        paragraph = touched[0].paragraph if touched else None
        segments = [each for each in segments if each not in touched]
        segments += [Segment(*piece, paragraph) for piece in pieces if piece[0] < piece[1]]
        segments.sort(key=lambda each: each.start)
    return segments


def trimmed(span: Span, text: str) -> Span:
    start, end = span
    words = text[start:end]
    return start + len(words) - len(words.lstrip()), start + len(words.rstrip())

"""The one list of stages, which the in-process driver and the stream both run."""

from collections.abc import Callable, Sequence
from time import perf_counter

import msgspec

from kivonat.errors import Refused
from kivonat.languages.citations import find_citations
from kivonat.messages import Check, Decision, Readability, Result, Segment, Sentence, StageName, Work
from kivonat.stages.check import check, has_summary
from kivonat.stages.embed import embed
from kivonat.stages.filter import filter_segments
from kivonat.stages.measure import measure
from kivonat.stages.rank import rank
from kivonat.stages.readability import formulas, sentence_counts
from kivonat.stages.segment import segment
from kivonat.stages.setup import Setup

STAGES: dict[StageName, Callable[[Work, Setup], None]] = {
    "segment": segment,
    "filter": filter_segments,
    "embed": embed,
    "rank": rank,
    "check": check,
    "measure": measure,
}


def run_stage(name: StageName, work: Work, setup: Setup) -> None:
    """Fill in the stage's part of the work. Raises Refused for bad input, SetupError for a bad setup."""
    started = perf_counter()
    STAGES[name](work, setup)
    work.measures.stage_seconds[name] = round(perf_counter() - started, 6)


def summarise(decision: Decision, setup: Setup, *, explain: bool = False) -> Result:
    work = Work(decision)
    for name in STAGES:
        run_stage(name, work, setup)
    return result_of(work, explain=explain)


def summarise_batch(
    decisions: Sequence[Decision], setup: Setup, *, explain: bool = False
) -> list[Result | Refused]:
    """Each stage takes the whole batch in turn, which keeps its tables in the processor's cache."""
    works = list(map(Work, decisions))
    refusals: dict[int, Refused] = {}
    for name in STAGES:
        for number, work in enumerate(works):
            try:
                if number not in refusals:
                    run_stage(name, work, setup)
            except Refused as refusal:
                refusals[number] = refusal
    return [refusals.get(number) or result_of(work, explain=explain) for number, work in enumerate(works)]


def check_written(decision: Decision, setup: Setup) -> Check:
    """The check of the decision's summary, without making an extract."""
    if not has_summary(decision):
        raise Refused("wrong_schema", "the row has no `summary`, or an empty one")
    work = Work(decision)
    for name in ("segment", "filter", "check"):
        run_stage(name, work, setup)
    assert work.summary_check
    return work.summary_check


def readability_of(work: Work, setup: Setup) -> Readability:
    """Of any text, as `measure` gives it for a whole decision."""
    segment(work, setup)
    text, language = work.decision.text, work.language
    found = formulas(sentence_counts(text, work.segments, find_citations(text, language), language), language)
    if not found:
        raise Refused("not_a_decision", "the text has no words")
    return found


def result_of(work: Work, *, explain: bool = False) -> Result:
    """The public form of work that has passed every stage."""
    decision = work.decision
    assert work.made_by

    def sentence(part: Segment) -> Sentence:
        text = decision.text[part.start : part.end]
        return Sentence(text, part.start, part.end, part.role, part.paragraph, part.score)

    return Result(
        id=decision.id,
        version=decision.version,
        status="no_text" if not work.segments else "short" if work.is_short else "ok",
        language=work.language,
        court=decision.court,
        case_number=decision.case_number,
        decided=decision.decided,
        area=decision.area,
        url=decision.url,
        outcome=work.outcome,
        headnote=decision.headnote,
        summary=decision.summary,
        text=decision.text,
        sentences=[sentence(work.segments[index]) for index in work.chosen],
        citations=work.citations,
        check=work.summary_check or work.check,
        extract_check=work.check if work.summary_check else None,
        measures=work.measures,
        made_by=work.made_by,
        inferred=work.inferred,
        segments=[sentence(part) for part in work.segments] if explain else msgspec.UNSET,
    )

"""Stage 5: see that the extract does not mislead, and that a written summary says what the source says."""

from msgspec.structs import replace

from kivonat.checking.entailed import EntailmentOpinion
from kivonat.checking.extract import check_extract
from kivonat.checking.written import SummaryChecker
from kivonat.errors import Refused
from kivonat.languages import DEFAULT_LANGUAGE
from kivonat.messages import Check, Decision
from kivonat.messages.internal import Checks, Extract, Reading, Source
from kivonat.models.entailment import EntailmentWeights
from kivonat.stages import filter, segment
from kivonat.stages.setup import Setup


def run(source: Source, reading: Reading, extract: Extract, setup: Setup) -> Checks:
    return Checks(
        replace(check_extract(source, reading, extract.chosen), swapped=extract.swapped),
        _check_summary(source, reading, setup) if _has_summary(source.decision) else None,
    )


def check_written(decision: Decision, setup: Setup) -> Check:
    """The check of the decision's summary, without making an extract."""
    if not _has_summary(decision):
        raise Refused("wrong_schema", "the row has no `summary`, or an empty one")
    source = segment.run(decision, setup)
    return _check_summary(source, filter.run(source, setup), setup)


def load_entailment(setup: Setup) -> None:
    """Load the model now if it is asked for, so that a wrong one stops a service at its start."""
    _second_opinion(setup, setup.language or DEFAULT_LANGUAGE)


def _check_summary(source: Source, reading: Reading, setup: Setup) -> Check:
    if not source.segments:
        raise Refused("not_a_decision", "there is a summary, but no text to check it against")
    model, opinion = setup.model_for(source.language), _second_opinion(setup, source.language)
    return SummaryChecker(source, reading, model, opinion).check(str(source.decision.summary))


def _second_opinion(setup: Setup, language: str) -> EntailmentOpinion | None:
    part = setup.model_for(language).optional_part(EntailmentWeights, language) if setup.entailment else None
    return EntailmentOpinion(part) if part else None


def _has_summary(decision: Decision) -> bool:
    return any(map(str.isalnum, decision.summary or ""))

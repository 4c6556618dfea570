"""Stage 5: see that the extract does not mislead, and that a written summary says what the source says."""

from kivonat.errors import Refused
from kivonat.messages import Decision, Work
from kivonat.stages.checking.extract import check_extract
from kivonat.stages.checking.written import SummaryChecker
from kivonat.stages.setup import Setup


def check(work: Work, setup: Setup) -> None:
    # The published method's choice stands as it is.
    work.check = check_extract(work, may_swap=setup.chosen_selector == "ranker")
    if not has_summary(work.decision):
        return
    if not work.segments:
        raise Refused("not_a_decision", "there is a summary, but no text to check it against")
    work.summary_check = SummaryChecker(work, setup.model_for(work.language)).check(
        str(work.decision.summary)
    )


def has_summary(decision: Decision) -> bool:
    return any(map(str.isalnum, decision.summary or ""))

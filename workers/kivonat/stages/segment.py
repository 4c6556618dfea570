"""Stage 1: settle the text and its language, and split it into sentences."""

from kivonat.languages.spelling import clean_characters, detect_language, repair_letters, supported
from kivonat.messages import Work, require_within_limit
from kivonat.stages.setup import Setup
from kivonat.stages.splitter import split


def segment(work: Work, setup: Setup) -> None:
    settle_text(work, setup)
    work.segments = split(work.decision.text, work.language)


def settle_text(work: Work, setup: Setup) -> None:
    decision = work.decision
    require_within_limit(decision)
    text = clean_characters(decision.text)
    work.language = (
        supported(decision.language) if decision.language else setup.language or detect_language(text)
    )
    # From here on the text never changes, so that every offset holds.
    decision.text = repair_letters(text, work.language)

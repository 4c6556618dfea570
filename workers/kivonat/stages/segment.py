"""Stage 1: settle the text and its language, and split it into sentences."""

from msgspec.structs import replace

from kivonat.languages.raised import without_marks_after_stops
from kivonat.languages.spelling import clean_characters, detect_language, repair_letters, supported
from kivonat.messages import Decision, require_within_limit
from kivonat.messages.internal import Segment, Source
from kivonat.reading.notes import end_of_decision, note_spans
from kivonat.reading.splitter import split
from kivonat.stages.setup import Setup


def run(decision: Decision, setup: Setup) -> Source:
    text, language = settled_text(decision, setup)
    notes = [Segment(*span) for span in note_spans(text)]
    sentences = split(without_marks_after_stops(text[: end_of_decision(text)]), language)
    return Source(replace(decision, text=text), language, sentences + notes)


def settled_text(decision: Decision, setup: Setup) -> tuple[str, str]:
    """The text with its characters repaired, and its language."""
    require_within_limit(decision)
    text = clean_characters(decision.text)
    language = supported(decision.language) if decision.language else setup.language or detect_language(text)
    return repair_letters(text, language), language

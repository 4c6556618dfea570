"""Stage 1: settle the text and its language, and split it into sentences."""

from msgspec.structs import replace

from kivonat.languages.raised import without_marks_after_stops
from kivonat.languages.spelling import repaired_text, supported
from kivonat.messages import Decision, require_within_limit
from kivonat.messages.internal import Segment, Source
from kivonat.reading.accents import with_accents
from kivonat.reading.mending import mended
from kivonat.reading.notes import end_of_decision, note_spans
from kivonat.reading.splitter import split
from kivonat.stages.setup import Setup

# Not the summary, since a check's offsets count in that as it was given.
_OTHER_WORDS = ("court", "case_number", "area", "headnote", "not_citable")


def run(decision: Decision, setup: Setup) -> Source:
    text, language = settled_text(decision, setup)
    others = {
        name: repaired_text(given, language)[0] for name in _OTHER_WORDS if (given := getattr(decision, name))
    }
    return source_of(replace(decision, text=text, **others), language)


def source_of(settled: Decision, language: str) -> Source:
    accented = with_accents(settled.text, language)
    text = accented or settled.text
    notes = [Segment(*span) for span in note_spans(text)]
    sentences = split(without_marks_after_stops(text[: end_of_decision(text)]), language)
    return Source(settled, language, sentences + notes, accented)


def settled_text(decision: Decision, setup: Setup) -> tuple[str, str]:
    """The text with its characters repaired and what the page cut joined, and its language."""
    require_within_limit(decision)
    stated = supported(decision.language) if decision.language else setup.language
    text, language = repaired_text(decision.text, stated)
    return mended(text, language), language

"""The terms by which the editors' queue finds the cards that need them most."""

import hashlib

import msgspec

from kivonat.display.claims import summary_verdict
from kivonat.editing.applying import text_fingerprint, value_of
from kivonat.messages import EDITABLE, Edit, Result

STALE, CONTRADICTED = "desk stale", "desk contradicted"
CONFIDENCES = {percent: f"desk confidence {percent}" for percent in range(0, 101, 2)}
_UNKNOWN_CONFIDENCE = 0.5


def attention_marks(result: Result) -> list[str]:
    if not result.sentences:
        return []
    given = result.brief and result.brief.confidence
    confidence = min(max(given, 0), 1) if isinstance(given, float) else _UNKNOWN_CONFIDENCE
    faults = {STALE: is_stale(result), CONTRADICTED: is_contradicted(result)}
    marks = [card_mark(result), CONFIDENCES[2 * round(50 * confidence)]]
    return marks + [mark for mark, is_so in faults.items() if is_so]


def is_stale(result: Result) -> bool:
    return isinstance(result.edit, Edit) and bool(result.edit.lapsed)


def is_contradicted(result: Result) -> bool:
    return bool(result.extract_check) and summary_verdict(result.check) == "contradicted"


def card_mark(result: Result) -> str:
    """It changes with anything that an editor has looked at."""
    spans = [(each.start, each.end) for each in result.sentences]
    values = [value_of(result, name) for name in EDITABLE]
    seen = [result.id, text_fingerprint(result), spans, values, result.summary, is_contradicted(result)]
    return f"desk card {hashlib.sha256(msgspec.json.encode(seen)).hexdigest()[:20]}"

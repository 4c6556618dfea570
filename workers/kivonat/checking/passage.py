"""The part of the source that a finding points to."""

from kivonat.messages import Passage

# Each finding carries its passage, so a text with no full stops must not be copied whole.
_LONGEST = 1500


def passage_of(text: str, start: int, end: int) -> Passage:
    end = min(end, start + _LONGEST)
    return Passage(text[start:end], start, end)

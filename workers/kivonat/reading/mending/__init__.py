"""Joins what the printed page cut: sentences around a running head, and words at a line's end."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from kivonat.reading.mending.edits import applied
from kivonat.reading.mending.running_heads import heads_in_sentences
from kivonat.reading.mending.split_words import split_words

# In this order, since a word may be split over a page's end.
_FINDERS = (heads_in_sentences, split_words)


def mended(text: str, language: str) -> str:
    for find in _FINDERS:
        text = applied(find(text, language), text)
    return text


def moved_by_mending(offsets: Sequence[int], text: str, language: str) -> Sequence[int]:
    """Where these offsets of the text lie once it is mended."""
    for find in _FINDERS:
        edits = find(text, language)
        starts = [edit.start for edit in edits]
        lost = [0, *accumulate(edit.end - edit.start - len(edit.words) for edit in edits)]
        moved = []
        for offset in offsets:
            passed = bisect_left(starts, offset)
            moved.append(max(offset, edits[passed - 1].end) - lost[passed] if passed else offset)
        offsets, text = moved, applied(edits, text)
    return offsets

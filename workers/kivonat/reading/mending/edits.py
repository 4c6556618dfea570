"""Changes to a text, kept as spans so that offsets can follow them."""

from collections.abc import Sequence
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    words: str


def applied(edits: Sequence[Edit], text: str) -> str:
    """The edits are in order, and do not overlap."""
    pieces, at = [], 0
    for start, end, words in edits:
        pieces += [text[at:start], words]
        at = end
    return "".join([*pieces, text[at:]]) if edits else text

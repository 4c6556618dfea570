"""What a query leaves out: the word, phrase or bracketed group after a minus or NOT."""

import re
from collections.abc import Mapping, Sequence

_MINUS = re.compile(r"""(\(*)[-–−](?=\(*(?:[^\W\d]|["„“»]))(.+)""", re.DOTALL)


def kept_and_excluded(
    pieces: Sequence[str], operators: Mapping[str, str]
) -> tuple[list[str], list[list[str]]]:
    """The pieces that stay, and those of each thing that is left out."""
    kept: list[str] = []
    excluded: list[list[str]] = []
    waiting = list(reversed(pieces))
    is_shouted = " ".join(pieces).isupper()  # then a capital NOT is no sign of an operator
    while waiting:
        piece = waiting.pop()
        if minus := _MINUS.fullmatch(piece):
            opened, group = minus[1], [minus[2]]
        elif operators.get(piece.lstrip("(")) == "NOT" and waiting and not is_shouted:
            opened, group = "(" * piece.count("("), [waiting.pop()]
        else:
            kept.append(piece)
            continue
        while waiting and group[0].startswith("(") and _left_open(group) > 0:
            group.append(waiting.pop())
        excluded.append(group)
        # The brackets of a group that it stands in still count.
        kept += filter(None, [opened, ")" * -_left_open(group)])
    return (kept if any(piece.strip("()") for piece in kept) or not excluded else []), excluded


def _left_open(pieces: Sequence[str]) -> int:
    return sum(piece.count("(") - piece.count(")") for piece in pieces)

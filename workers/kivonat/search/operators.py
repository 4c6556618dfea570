"""AND, OR and brackets in a query. A stray operator or bracket is passed over."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Joined:
    operator: str  # AND or OR
    operands: Sequence["Expression"]


Expression = Joined | list[str]  # the list is a run of words and phrases

_OPEN, _CLOSE = "\0(", "\0)"
_DEEPEST = 4


def expression_of(pieces: Sequence[str], operators: Mapping[str, str]) -> Expression:
    """AND binds more tightly than OR. `operators` gives the one that each word stands for."""
    operators = {word: name for word, name in operators.items() if name != "NOT"}  # see `exclusions`
    if not any(piece in operators for piece in pieces):
        return list(pieces)
    return _group(iter([token for piece in pieces for token in _tokens(piece, operators)]), 0)


def _tokens(piece: str, operators: Mapping[str, str]) -> list[str]:
    """Brackets that close within the piece, as a subsection's do, are a part of it."""
    surplus = piece.count("(") - piece.count(")")
    opened = min(max(surplus, 0), len(piece) - len(piece.lstrip("(")))
    closed = min(max(-surplus, 0), len(piece) - len(piece.rstrip(")")))
    core = piece[opened : len(piece) - closed]
    return [*[_OPEN] * opened, *filter(None, [operators.get(core, core)]), *[_CLOSE] * closed]


def _group(tokens: Iterator[str], depth: int) -> Expression:
    alternatives: list[list[Expression]] = [[]]
    run: list[str] = []
    for token in tokens:
        if token == _CLOSE and not depth:
            run += [f"{run.pop()})"] if run else []  # a point, as in `a)`
        elif token == _CLOSE and run and len(run[-1]) == 1 and run[-1].isalpha():
            run[-1] += ")"
        elif token in ("AND", "OR", _OPEN, _CLOSE):
            alternatives[-1].append(run)
            run = []
            if token == _CLOSE:
                break
            if token == "OR":
                alternatives.append([])
            elif token == _OPEN and depth < _DEEPEST:
                alternatives[-1].append(_group(tokens, depth + 1))
        else:
            run.append(token)
    alternatives[-1].append(run)
    return _joined("OR", [_joined("AND", each) for each in alternatives])


def _joined(operator: str, operands: list[Expression]) -> Expression:
    return Joined(operator, kept) if (kept := list(filter(None, operands))) else []

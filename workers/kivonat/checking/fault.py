"""What is wrong at one place in a summary."""

from dataclasses import dataclass

Edit = tuple[int, int, str]


@dataclass(frozen=True)
class Fault:
    start: int
    end: int
    type: str
    problem: str
    sentence: int  # of the source
    edit: Edit | None = None
    is_certain: bool = False  # the edit holds whatever else is wrong in the sentence

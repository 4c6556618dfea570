"""A short name that a decision introduces, as every language's grammar reports it."""

from msgspec import Struct


class Alias(Struct, frozen=True, gc=False):
    """The span runs from the start of the meaning to the end of the bracket that names it."""

    name: str
    meaning: str
    start: int
    end: int

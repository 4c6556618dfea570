"""What a language needs in order to give a decision a subject and keywords."""

from collections.abc import Sequence
from typing import Protocol

# A word as it is written, with any marks on it, between its three neighbours on each side.
Use = Sequence[str]
NEIGHBOURS = 3


class Phrases(Protocol):
    """The noun phrases of one decision."""

    def around(self, use: Use, /) -> list[str]:
        """Those that hold the middle word, in dictionary form and of up to three words."""


class Naming(Protocol):
    def kind_of_case(self, text: str, most_words: int, /) -> str | None:
        """As the decision names it at its start."""

    def phrases(self, text: str, /) -> Phrases: ...

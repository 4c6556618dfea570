"""What each language's tagger gives and takes."""

from collections import Counter
from typing import NamedTuple, Protocol


class Tag(NamedTuple):
    pos: str
    ending: str
    lemma: str = ""  # of a noun that may be given another ending


class Context(Counter[str]):
    """The words that stand before a word, with their counts."""

    def share_after(self, *words: str) -> float:
        return sum(self[word] for word in words) / max(self.total(), 1)


class Tagger(Protocol):
    def tag(self, word: str, context: Context) -> Tag: ...

    def forms(self, tag: Tag, ending: str) -> tuple[str, bool]: ...

    def fits_after(self, before: str, word: str) -> bool: ...

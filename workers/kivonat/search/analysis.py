"""Text to index terms. It is done here, so that both back ends hold the same terms."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from kivonat.languages import language_for
from kivonat.languages.entity import fold
from kivonat.languages.letters import in_one_script
from kivonat.languages.spelling import clean_characters, repair_letters
from kivonat.models.morphology import stems_of
from kivonat.search.memo import memo

_WORD = re.compile(r"[^\W\d_]{1,60}|\d{1,20}")
_FIELDS = tuple(map(itemgetter, range(3)))
_CACHED_TOKENS, _CACHED_WORDS = 400_000, 300_000
# What parts the thousands of an amount, and the members of a compound or of a word at a line's end.
_THOUSANDS = re.compile(r"[., ](?<=\d.)(?<!\d{4}.)(?=\d{3}(?!\d))")
_HYPHEN = re.compile(r"-(?<=[^\W\d_]{2}.)(?: ?\n\s{0,3})?(?=[^\W\d_]{2})")
_AROUND_A_JOINT = 60  # characters


def joined(text: str, *, compounds: bool = True) -> str:
    """With each amount, and each hyphenated compound, written as one word."""
    return _THOUSANDS.sub("", _HYPHEN.sub("", _with_plain_hyphens(text)) if compounds else text)


def _with_plain_hyphens(text: str) -> str:
    """A pattern that starts with one letter is sought ten times faster than one that starts with either."""
    return text.replace("‑", "-")


class Terms(NamedTuple):
    """Each is a run of terms with spaces between, for a word or for a whole text."""

    stems: str  # without accents, one for each word
    accented: str  # the stems that have accents, with them
    roots: str  # of the words of content: coarse enough to join a verb and its noun


def _together(some: Sequence[Terms]) -> Terms:
    return Terms(*(" ".join(filter(None, map(field, some))) for field in _FIELDS))


class Analyser:
    def __init__(self, language: str) -> None:
        self.language = language
        self._wording = language_for(language).wording
        self._function_words = self._wording.function_words | set(map(fold, self._wording.function_words))
        self._stems = stems_of(language)
        self._of_token = memo(self._analyse_token, _CACHED_TOKENS)
        self._of_word = memo(self._analyse_word, _CACHED_WORDS)

    def terms(self, text: str) -> Terms:
        """The text is as `segment` leaves it."""
        return _together(list(map(self._of_token, text.split())))

    def terms_with_stems_of(self, text: str, spans: Sequence[tuple[int, int]]) -> tuple[Terms, list[str]]:
        """The text's terms, and the stems of each span. What lies between spaces is analysed only once."""
        cuts = {at for span in spans for at in span if any(map(str.isspace, text[max(at - 1, 0) : at + 1]))}
        edges = sorted({0, *cuts, len(text)})
        pieces = {(start, end): self.terms(text[start:end]) for start, end in pairwise(edges)}
        stems = [pieces[span].stems if span in pieces else self.stems(text[slice(*span)]) for span in spans]
        return _together(list(pieces.values())), stems

    def stems(self, text: str) -> str:
        return " ".join(filter(None, map(_FIELDS[0], map(self._of_token, text.split()))))

    def joined_stems(self, text: str) -> str:
        """What `joined` makes one word, each time between its neighbours, so that a phrase finds it too."""
        runs = []
        for joint in (*_THOUSANDS.finditer(text), *_HYPHEN.finditer(_with_plain_hyphens(text))):
            start, end = joint.span()
            before = joined(text[max(0, start - _AROUND_A_JOINT) : start]).split()[-2:]
            after = joined(text[end : end + _AROUND_A_JOINT]).split()[:2]
            runs.append(" ".join(before) + " ".join(after))
        return "".join(f" | {self.stems(run)}" for run in dict.fromkeys(runs))

    def words(self, typed: str) -> list[str]:
        return _WORD.findall(repair_letters(clean_characters(typed), self.language).lower())

    def stems_for(self, word: str) -> list[str]:
        """Every stem under which a typed word may be in the index."""
        is_plain = word.isdigit() or not self.is_content(word)
        return [fold(word)] if is_plain else self._stems.for_query(fold(word) or word)

    def kin_of(self, word: str) -> list[str]:
        """The stems of a verb's other forms, and of its noun."""
        return self._stems.kin(fold(word)) if word.isalpha() and self.is_content(word) else []

    def is_content(self, word: str) -> bool:
        return word not in self._function_words

    def _analyse_token(self, token: str) -> Terms:
        words = list(map(self._of_word, _WORD.findall(in_one_script(token).lower())))
        if len(words) == 1:
            return words[0]
        return Terms(*map(" ".join, zip(*words, strict=True))) if words else Terms("", "", "")

    def _analyse_word(self, word: str) -> Terms:
        plain = fold(word) or word
        if word.isdigit() or not self.is_content(word):
            return Terms(plain, "", "")
        stem = self._stems.of(plain)
        # An ending may change the accent of a last `a` or `e`, or drop the vowel before the last letter.
        kept = len(stem) - (stem[-1] in "ae") if plain.startswith(stem) else max(0, len(stem) - 2)
        accented = word[:kept] + stem[kept:]
        bare = fold(self._wording.prefix.sub("", word)) or plain
        root = (stem if bare == plain else self._stems.of(bare))[: self._wording.term_letters]
        return Terms(stem, accented if accented != stem else "", root if len(word) > 1 else "")


@cache
def analyser_of(language: str) -> Analyser:
    return Analyser(language)

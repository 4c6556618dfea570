"""The tables' patterns: compiled on first use, and tried only on a text that has their words.

`re` tries a choice of phrases at every letter of a sentence. So the words that a match must have are read
from the pattern itself, and Aho-Corasick looks for those first. The results are those of `re`.
"""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import groupby
from re import _compiler as compiler  # type: ignore[attr-defined]
from re import _parser as syntax  # type: ignore[attr-defined]
from typing import Any, cast

from ahocorasick_rs import BytesAhoCorasick, Implementation

_Items = list[tuple[Any, Any]]  # a parsed pattern: each item's operation and argument

_SHORTEST_OPENING = 2
_MOST_SPELLINGS = 16
_ZERO_WIDTH = (syntax.AT, syntax.ASSERT, syntax.ASSERT_NOT)
_REPEATS = (syntax.MAX_REPEAT, syntax.MIN_REPEAT, syntax.POSSESSIVE_REPEAT)
_UNKNOWN = frozenset({""})  # every text has the empty word
_MAY_IGNORE_CASE = re.compile(r"\(\?[a-zL]*i")  # (?i) or (?si:
# Letters that are equal when case is ignored share a byte. Only i, k and s have such twins outside ASCII.
_CASELESS = bytes(range(128)).lower().translate(bytes.maketrans(b"iks", b"???")) + b"?" * 128


class Pattern:
    """A verbose pattern, with the methods of `re.Pattern` that the tables' readers need."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._folding = _CASELESS if _MAY_IGNORE_CASE.search(source) else None

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return cast(re.Pattern[str], compiler.compile(self._parsed, re.VERBOSE))

    @cached_property
    def match(self) -> Callable[..., re.Match[str] | None]:
        return self.compiled.match

    @cached_property
    def fullmatch(self) -> Callable[..., re.Match[str] | None]:
        return self.compiled.fullmatch

    def search(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        words, are_openings = self._words
        found = words and words.find_matches_as_indexes(self._as_bytes(text[start:end]), True)
        if found == []:
            return None
        if found and are_openings:
            return next(self._matches_at(found, text, start, end), None)
        return self.compiled.search(text, start, end)

    def finditer(self, text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[re.Match[str]]:
        words, are_openings = self._words
        found = words and words.find_matches_as_indexes(self._as_bytes(text[start:end]), True)
        if found == []:
            return iter(())
        if found and are_openings:
            return self._matches_at(found, text, start, end)
        return self.compiled.finditer(text, start, end)

    def _matches_at(
        self, openings: list[tuple[int, int, int]], text: str, start: int, end: int
    ) -> Iterator[re.Match[str]]:
        reached = start
        for at in sorted({start + offset for _, offset, _ in openings}):
            if at >= reached and (match := self.match(text, at, end)):
                reached = match.end()
                yield match

    def _as_bytes(self, text: str) -> bytes:
        """One for each character, so that offsets hold. Letters that share a byte only cost a vain try."""
        return text.encode("latin-1", "replace").translate(self._folding)

    @cached_property
    def _parsed(self) -> Any:
        return syntax.parse(self.source, re.VERBOSE)

    @cached_property
    def _words(self) -> tuple[BytesAhoCorasick | None, bool]:
        """Finds the words of which every match has one, and whether every match starts with one."""
        openings = _openings(self._parsed.data)
        are_openings = _shortest(openings) >= _SHORTEST_OPENING
        words = openings if are_openings else _needed(self._parsed.data)
        if not _shortest(words):
            return None, False
        spelled = list(map(self._as_bytes, words))
        return BytesAhoCorasick(spelled, implementation=Implementation.DFA), are_openings


def with_letter_spacing(source: str) -> str:
    """A source in which `<word>` also matches `w o r d`, in either case."""

    def letter_spaced(match: re.Match[str]) -> str:
        return "(?i:" + r"[ ]{0,3}".join(match[1].replace(" ", "")) + ")"

    return re.sub(r"(?<!\?P)(?<!\?)<([^\W\d][\w ]*)>", letter_spaced, source)


def _shortest(words: frozenset[str]) -> int:
    return min(map(len, words))


def _openings(items: _Items) -> frozenset[str]:
    """Every match starts with one of these."""
    words = [""]
    for operation, argument in items:
        if operation is syntax.LITERAL:
            words = [word + chr(argument) for word in words]
        elif operation is syntax.IN and len(words) < _MOST_SPELLINGS and _lists_letters(argument):
            words = [word + chr(code) for word in words for _, code in argument]
        elif operation not in _ZERO_WIDTH:
            rests = _of_choices(_openings, operation, argument)
            return frozenset(word + rest for word in words for rest in rests)
    return frozenset(words)


def _lists_letters(members: _Items) -> bool:
    return all(operation is syntax.LITERAL for operation, _ in members)


def _needed(items: _Items) -> frozenset[str]:
    """Every match has one of these, or looks ahead at one. Longer words are rarer, and so are preferred."""
    options = [_UNKNOWN]
    for operation, run in groupby(items, lambda item: item[0]):
        if operation is syntax.LITERAL:
            options.append(frozenset({"".join(chr(code) for _, code in run)}))
        elif operation is syntax.ASSERT:
            options += [_needed(inner.data) for _, (direction, inner) in run if direction > 0]
        else:
            options += [_of_choices(_needed, operation, argument) for _, argument in run]
    return max(options, key=_shortest)


def _of_choices(
    words_of: Callable[[_Items], frozenset[str]], operation: Any, argument: Any
) -> frozenset[str]:
    """The words of each way in which an item can match. Of any other item, nothing is assumed."""
    if operation is syntax.BRANCH:
        return frozenset().union(*(words_of(branch.data) for branch in argument[1]))
    if operation is syntax.SUBPATTERN or (operation in _REPEATS and argument[0] > 0):
        return words_of(argument[-1].data)
    return _UNKNOWN

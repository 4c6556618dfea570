"""Phrases that show what a sentence does, all found in one pass."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
from ahocorasick_rs import BytesAhoCorasick, Implementation
from numpy.typing import NDArray

from kivonat.languages.folders import read_table


class Cue(IntEnum):
    """A sentence's cues are the bits of one integer. Models store weights by these names."""

    # Who is named as a likely subject
    TOP_COURT = 1 << 0
    APPEAL_COURT = 1 << 1
    COUNTY_COURT = 1 << 2
    SECOND_INSTANCE = 1 << 3
    FIRST_INSTANCE = 1 << 4
    THE_COURT = 1 << 5
    CONSTITUTIONAL_COURT = 1 << 6
    AUTHORITY = 1 << 7
    PARTY = 1 << 8
    # What is done
    CLAIM = 1 << 9
    PLEADING = 1 << 10
    ARGUES = 1 << 11
    REPORTS = 1 << 12
    RULED = 1 << 13
    ORDERS = 1 << 14
    REJECTS = 1 << 15
    EVALUATES = 1 << 16
    OWN_VOICE = 1 << 17
    VERDICT = 1 << 18
    FACTS = 1 << 19
    NARRATES = 1 << 20
    # The steps of an argument
    QUESTION = 1 << 21
    OPINION = 1 << 22
    CONCLUDES = 1 << 23
    BECAUSE = 1 << 24
    SUMS_UP = 1 << 25
    THIS_CASE = 1 << 26
    STATUTE = 1 << 27
    PRACTICE = 1 << 28
    PRINCIPLE = 1 << 29
    EVIDENCE = 1 << 30
    ASIDE = 1 << 31
    NEGATION = 1 << 32
    REFERS_BACK = 1 << 33
    # Routine
    COSTS = 1 << 34
    REMEDY = 1 << 35
    PROCEDURE = 1 << 36
    SIGNATURE = 1 << 37
    # What only repeats another, or any other case
    RETELLS = 1 << 38
    REBUTS = 1 << 39
    FORMULA = 1 << 40
    # A point that is granted only to be outweighed
    CONCEDES = 1 << 41
    CONTRASTS = 1 << 42
    # What makes a ruling worth reading
    SUM = 1 << 43
    PUNISHES = 1 << 44
    # What needs a sentence that is not shown, and what is only said in passing
    LEANS = 1 << 45
    IN_PASSING = 1 << 46
    # How another's view is judged
    FINDS_WRONG = 1 << 47
    FINDS_RIGHT = 1 << 48


Masks = NDArray[np.int64]

_ALL_CUES = tuple(Cue)
_CHOICE = re.compile(r"\{([^{}]*)\}")
_BETWEEN = " $ \x00 ^ "


@dataclass(frozen=True)
class _Matcher:
    automaton: BytesAhoCorasick
    alphabet: NDArray[np.uint8]  # by code point: its byte in the patterns, whatever its case
    masks: Masks  # by pattern; pattern 0 is the mark between sentences


def find_cues(sentences: Sequence[str], language: str) -> Masks:
    matcher = _matcher(language)
    spelled = _spell(f"{_BETWEEN}{_BETWEEN.join(sentences)} $ ", matcher.alphabet)
    is_space = spelled == matcher.alphabet[ord(" ")]
    spelled = spelled[1:][~(is_space[1:] & is_space[:-1])]
    found = matcher.automaton.find_matches_as_indexes(spelled.tobytes(), overlapping=True)
    patterns = np.array([match[0] for match in found])
    masks: Masks = np.bitwise_or.reduceat(matcher.masks[patterns], np.flatnonzero(patterns == 0))
    return masks[: len(sentences)]


def _spell(text: str, alphabet: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return alphabet.take(np.frombuffer(text.encode("utf-16-le", "surrogatepass"), np.uint16))


def having(masks: Masks, cues: int) -> NDArray[np.bool_]:
    """Which sentences have any of these cues."""
    return (masks & int(cues)).astype(np.bool_)


def having_each(masks: Masks, cues: tuple[Cue, ...]) -> NDArray[np.bool_]:
    """A line for each cue: which sentences have it."""
    return (masks & _bits(cues)).astype(np.bool_)


@cache
def _bits(cues: tuple[Cue, ...]) -> Masks:
    return np.array(cues, np.int64)[:, None]


def names_of(cues: Sequence[Cue], pattern: str) -> tuple[str, ...]:
    return tuple(pattern.format(cue.name.lower()) for cue in cues)


CUE_FEATURES = names_of(_ALL_CUES, "cue {}")


def cue_features(masks: Masks) -> NDArray[np.float32]:
    """A line for each of CUE_FEATURES."""
    return having_each(masks, _ALL_CUES) * np.float32(0.7)


def expand(phrase: str) -> Iterator[str]:
    """Every reading of a phrase with `{one|other}` choices."""
    if choice := _CHOICE.search(phrase):
        for option in choice[1].split("|"):
            yield from expand(phrase[: choice.start()] + option + phrase[choice.end() :])
    else:
        yield phrase


@cache
def _matcher(language: str) -> _Matcher:
    masks = {"\x00": 0}
    for name, phrases in read_table(language, "cues", dict[str, list[str]]).items():
        for phrase in phrases:
            for reading in expand(phrase):
                pattern = reading[1:] if reading[0] == "*" else f" {reading}"
                masks[pattern] = masks.get(pattern, 0) | Cue[name.upper()]
    alphabet = np.zeros(2**16, np.uint8)
    for number, letter in enumerate(sorted(set("".join(masks))), 1):
        alphabet[[ord(letter), ord(letter.upper()[0])]] = number
    alphabet[[ord("\n"), ord("\t")]] = alphabet[ord(" ")]
    spelled = _spell("".join(masks), alphabet).tobytes()
    patterns = [spelled[start:end] for start, end in pairwise([0, *accumulate(map(len, masks))])]
    # As quick as a DFA on texts of this length, and quicker to build.
    automaton = BytesAhoCorasick(patterns, implementation=Implementation.ContiguousNFA)
    return _Matcher(automaton, alphabet, np.array(list(masks.values()), np.int64))

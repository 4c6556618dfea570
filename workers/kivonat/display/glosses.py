"""Explains the short names that a decision defines, each at its first use on the card."""

import re
from collections.abc import Iterable, Mapping
from textwrap import shorten
from typing import NamedTuple

from kivonat.languages.card import card_table
from kivonat.messages import Finding

_LONGEST_MEANING = 85
_SHORTEST_INFLECTED_NAME = 5
_LONGEST_ARTICLE = 3


class Run(NamedTuple):
    """The court's words, and our explanation of the name that ends them."""

    text: str
    gloss: str | None = None
    is_match: bool = False  # of a search


def aliases_in(findings: Iterable[Finding]) -> dict[str, str]:
    return {each.text: each.suggestion for each in findings if each.type == "alias" and each.suggestion}


class Glosser:
    def __init__(self, aliases: Mapping[str, str], language: str) -> None:
        self._table = card_table(language).tidying
        self._unexplained = {name: self._gloss(name, meaning) for name, meaning in aliases.items()}
        names = sorted(aliases, key=len, reverse=True)
        self._use = re.compile(rf"(?<![\w-])({'|'.join(map(_name_pattern, names)) or '(?!)'})(?:-?\w+)?")

    def runs(self, sentence: str) -> list[Run]:
        runs, start = [], 0
        for use in self._use.finditer(sentence):
            if self._stands_alone(use) and (gloss := self._unexplained.pop(use[1], None)):
                runs.append(Run(sentence[start : use.end()], gloss))
                start = use.end()
        return [*runs, Run(sentence[start:])]

    def _stands_alone(self, use: re.Match[str]) -> bool:
        """If one court is "the Court", the "Supreme Court" is still another."""
        before = "".join(use.string[max(0, use.start() - 40) : use.start()].split()[-1:])
        is_in_a_name = before.istitle() and before.isalpha() and len(before) > _LONGEST_ARTICLE
        return not is_in_a_name and before.lower() not in self._table.qualifiers.split()

    def _gloss(self, name: str, meaning: str) -> str | None:
        meaning = re.sub(self._table.meaning_noise, "", meaning, flags=re.VERBOSE)
        # A common word explains itself, unless it stands for a proper name.
        is_common_word = name.islower() and not name.endswith(".")
        is_proper_name = " " in meaning and all(word[0].isupper() for word in meaning.split())
        if name in self._table.known_names.split() or (is_common_word and not is_proper_name):
            return None
        if len(meaning) <= _LONGEST_MEANING:
            return meaning
        # The last, since an act's title may name the act that it amends.
        short = re.findall(self._table.short_meaning, meaning, re.VERBOSE)
        return short[-1] if short else shorten(meaning, _LONGEST_MEANING, placeholder="…")


def _name_pattern(name: str) -> str:
    may_start_a_word = len(name) < _SHORTEST_INFLECTED_NAME and not name.endswith(".")
    return re.escape(name) + (r"(?!\w)" if may_start_a_word else "")

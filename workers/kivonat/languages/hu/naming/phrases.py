"""The noun phrases around a word: `tartási szerződés`, `kölcsön folyósítása`."""

import re

from kivonat.languages.hu.naming import stock
from kivonat.languages.hu.naming.nouns import Noun, Nouns, OwnForms, is_abstract
from kivonat.languages.hu.naming.words import Word, Words
from kivonat.languages.naming import NEIGHBOURS, Use

_ARTICLES = frozenset("a az egy A Az Egy".split())
# `megvásárlása` says little without what is bought.
_ACTION = re.compile(r"(?:meg|el|ki|be|fel|le|át|vissza)\w+[áé]s|\w+ítás")
_GOAL = re.compile(r"...(?:[br][ae]|h[oeö]z)$")  # forgalomba, piacra


class Phrases:
    """Reading a word as a noun may take a search of the text, so each rule asks for that last."""

    def __init__(self, nouns: Nouns, words: Words, text: str) -> None:
        self._nouns, self._words, self._word = nouns, words, words.read
        self._own = OwnForms(text)
        self._readings: dict[str, tuple[Noun | None, bool]] = {"": (None, True)}

    def around(self, use: Use) -> list[str]:
        at = NEIGHBOURS
        word = self._word(use[at])
        noun = self._noun(word)
        if stock.is_stock(noun.lemma if noun else word.text):
            return []
        if self._modifies(use, at):
            is_first_of_two = not self._noun(self._word(use[at + 1])) and self._modifies(use, at + 1)
            head = at + 2 if is_first_of_two else at + 1
            if described := self._ending_at(use, head)[head - at :]:
                return described
        if not noun:
            return []
        if noun.owner:
            alone = [] if _ACTION.fullmatch(noun.lemma) else self._ending_at(use, at)
            return alone + self._owning(use, at - 1)
        if noun.is_inflected or word.closes or not (following := self._noun(self._word(use[at + 1]))):
            return self._ending_at(use, at)
        # Before a noun that it does not own, it may be an adjective: `norvég lap`.
        return self._ending_at(use, at) + self._owning(use, at) if following.owner else []

    def _ending_at(self, use: Use, head: int) -> list[str]:
        """The noun alone, with one modifier, and with two."""
        noun = self._noun(self._word(use[head]))
        if not noun or stock.is_empty(noun.lemma):
            return []
        if stock.needs_a_goal(noun.lemma):
            goal = self._word(use[head - 1])
            return [f"{goal.text} {noun.lemma}"] if _GOAL.search(goal.text) and not goal.closes else []
        found = [noun.lemma]
        for at in (head - 1, head - 2):
            if at < 1 or not self._modifies(use, at):
                break
            found.append(f"{self._word(use[at]).text} {found[-1]}")
        return found

    def _owning(self, use: Use, at: int) -> list[str]:
        """`kölcsön folyósítása`, from the owner at this place."""
        first, second = self._word(use[at]), self._word(use[at + 1])
        if first.closes or second.opens or first.is_pointing or stock.is_stock(first.text):
            return []
        owned = self._noun(second)
        if not owned or owned.owner not in ("a", "e") or not second.text.startswith(lemma := owned.lemma):
            return []
        if not is_abstract(lemma) or stock.is_empty(lemma) or stock.is_procedural(lemma):
            return []
        owner = self._noun(first)
        if not owner or owner.is_inflected:
            return []
        return [f"{each} {lemma}{owned.owner}" for each in self._ending_at(use, at) if each.count(" ") < 2]

    def _modifies(self, use: Use, at: int) -> bool:
        word = self._word(use[at])
        if not (word.looks_adjective or (word.looks_participle and use[at - 1] in _ARTICLES)):
            return False
        following = self._word(use[at + 1])
        if word.closes or word.is_pointing or following.opens:
            return False
        if not self._reading(word.text)[1]:
            return False
        owned = None if word.looks_adjective else self._noun(following)  # `az eladó felelőssége`
        return not (owned and owned.owner)

    def _noun(self, word: Word) -> Noun | None:
        return (self._readings.get(word.text) or self._reading(word.text))[0]

    def _reading(self, text: str) -> tuple[Noun | None, bool]:
        """The noun that the word is a form of, and whether the word has no ending."""
        if text not in self._readings:
            noun = self._nouns.read(text, self._own) if self._words.may_be_a_noun(text) else None
            is_bare = not noun or not noun.is_inflected
            self._readings[text] = None if noun and self._only_describes(noun.lemma) else noun, is_bare
        return self._readings[text]

    def _only_describes(self, lemma: str) -> bool:
        if self._words.is_adjective(lemma):
            return True
        return self._words.may_only_describe(lemma) and not self._own.cases_of(lemma)

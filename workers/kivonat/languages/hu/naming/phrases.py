"""The noun phrases around a word: `tartási szerződés`, `kölcsön folyósítása`."""

import re
from typing import NamedTuple

from kivonat.languages.hu.naming import stock
from kivonat.languages.hu.naming.nouns import Noun, Nouns, OwnForms, is_abstract
from kivonat.languages.naming import NEIGHBOURS, Use

_LETTERS = "a-záéíóöőúüű"
_TOKEN = re.compile(rf"""([„"(]?)([{_LETTERS}]{{3,30}}(?:-[{_LETTERS}]{{4,30}})?)([.,;:?!”")]*)""")
_ARTICLES = frozenset("a az egy A Az Egy".split())
_ADJECTIVE = re.compile(
    r"""(?: i | [aeioóöő]s | ius | ikus | ^békés        # tartási, ittas, koncessziós
          | t[ae]?l[ae]n | szerű | ív )$  # jogtalan, üzletszerű, kollektív""",
    re.VERBOSE,
)
# These may have words of their own before them: `szolgálatot teljesítő`, `bírósághoz benyújtott`.
_PARTICIPLE = re.compile(r"(?:[óőúű]|[eoö]tt|(?<=[lrnz])t)$")
_MAY_MODIFY = re.compile(r"[isnvtóőúű]$")  # spares the reading of most neighbours
# `megvásárlása` says little without what is bought.
_ACTION = re.compile(r"(?:meg|el|ki|be|fel|le|át|vissza)\w+[áé]s|\w+ítás")
_GOAL = re.compile(r"...(?:[br][ae]|h[oeö]z)$")  # forgalomba, piacra
_CASES_OF_A_NOUN = 3


class Word(NamedTuple):
    text: str = ""
    noun: Noun | None = None
    is_adjective: bool = False
    is_participle: bool = False
    opens: bool = True  # a mark stands before it
    closes: bool = True


_NO_WORD = Word()


class Phrases:
    def __init__(self, nouns: Nouns, text: str) -> None:
        self._nouns = nouns
        self._own = OwnForms(text)
        self._words: dict[str, Word] = {}

    def around(self, use: Use) -> list[str]:
        at = NEIGHBOURS
        word = self._word(use[at])
        if stock.is_stock(word.noun.lemma if word.noun else word.text):
            return []
        if self._modifies(use, at):
            head = at + 2 if not self._word(use[at + 1]).noun and self._modifies(use, at + 1) else at + 1
            if described := self._ending_at(use, head)[head - at :]:
                return described
        if not word.noun:
            return []
        if word.noun.owner:
            alone = [] if _ACTION.fullmatch(word.noun.lemma) else self._ending_at(use, at)
            return alone + self._owning(use, at - 1)
        if word.noun.is_inflected or word.closes or not (following := self._word(use[at + 1]).noun):
            return self._ending_at(use, at)
        # Before a noun that it does not own, it may be an adjective: `norvég lap`.
        return self._ending_at(use, at) + self._owning(use, at) if following.owner else []

    def _ending_at(self, use: Use, head: int) -> list[str]:
        """The noun alone, with one modifier, and with two."""
        noun = self._word(use[head]).noun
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
        owner, owned = self._word(use[at]), self._word(use[at + 1])
        if not (owner.noun and owned.noun) or owner.closes or owned.opens or owner.noun.is_inflected:
            return []
        lemma, ending = owned.noun.lemma, owned.noun.owner
        if ending not in ("a", "e") or not is_abstract(lemma) or not owned.text.startswith(lemma):
            return []
        if (
            stock.is_stock(owner.text)
            or stock.is_pointing(owner.text)
            or stock.is_empty(lemma)
            or stock.is_procedural(lemma)
        ):
            return []
        return [f"{phrase} {lemma}{ending}" for phrase in self._ending_at(use, at) if phrase.count(" ") < 2]

    def _modifies(self, use: Use, at: int) -> bool:
        if not _MAY_MODIFY.search(use[at]):
            return False
        word = self._word(use[at])
        if not (word.is_adjective or (word.is_participle and use[at - 1] in _ARTICLES)):
            return False
        following = self._word(use[at + 1])
        owns_it = not word.is_adjective and following.noun and following.noun.owner  # `az eladó felelőssége`
        return not (following.opens or owns_it or stock.is_pointing(word.text))

    def _word(self, token: str) -> Word:
        if token not in self._words:
            self._words[token] = self._read(token)
        return self._words[token]

    def _read(self, token: str) -> Word:
        """Names, numbers, abbreviations and placeholders such as `cég1` are not words."""
        found = _TOKEN.fullmatch(token)
        if not found or stock.is_function_word(found[2]):
            return _NO_WORD
        text = found[2]
        noun = self._nouns.read(text, self._own)
        is_bare = not noun or not noun.is_inflected
        is_adjective = is_bare and self._is_adjective(text)
        is_participle = is_bare and bool(_PARTICIPLE.search(text))
        if noun and self._only_describes(noun.lemma):
            noun = None
        return Word(text, noun, is_adjective, is_participle, bool(found[1]), bool(found[3]))

    def _is_adjective(self, word: str) -> bool:
        known = self._nouns.laws.words
        if word.endswith("ás") and f"{word}an" in known:  # `hibás`
            return True
        if word.endswith("ei") and word[:-1] not in known:  # `megyei`, but not `szelvényei`
            return False
        return bool(_ADJECTIVE.search(word)) and not stock.is_noun(word)

    def _only_describes(self, lemma: str) -> bool:
        if self._is_adjective(lemma):
            return True
        if not lemma.endswith(("ó", "ő", "ú", "ű", "tt")) or stock.is_noun(lemma):
            return False
        return self._nouns.laws.cases_of(lemma) < _CASES_OF_A_NOUN and not self._own.cases_of(lemma)

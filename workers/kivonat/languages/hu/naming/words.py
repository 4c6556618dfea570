"""What a word may be in a phrase, by its shape and by the laws. No decision has a say, so it is cached."""

import re
from functools import lru_cache

from msgspec import Struct

from kivonat.languages.hu.naming import stock
from kivonat.languages.hu.naming.nouns import CACHED_WORDS, Nouns

_LETTERS = "a-záéíóöőúüű"
_TOKEN = re.compile(rf"""([„"(]?)([{_LETTERS}]{{3,30}}(?:-[{_LETTERS}]{{4,30}})?)([.,;:?!”")]*)""")
_ADJECTIVE = re.compile(
    r"""(?: i | [aeioóöő]s | ius | ikus | ^békés        # tartási, ittas, koncessziós
          | t[ae]?l[ae]n | szerű | ív )$  # jogtalan, üzletszerű, kollektív""",
    re.VERBOSE,
)
# These may have words of their own before them: `szolgálatot teljesítő`, `bírósághoz benyújtott`.
_PARTICIPLE = re.compile(r"(?:[óőúű]|[eoö]tt|(?<=[lrnz])t)$")
_CASES_OF_A_NOUN = 3


class Word(Struct, frozen=True, gc=False):
    text: str = ""
    looks_adjective: bool = False
    looks_participle: bool = False
    is_pointing: bool = False
    opens: bool = True  # a mark stands before it
    closes: bool = True


class Words:
    def __init__(self, nouns: Nouns) -> None:
        self._nouns, self._laws = nouns, nouns.laws
        self.read = lru_cache(CACHED_WORDS)(self._read)
        self.is_adjective = lru_cache(CACHED_WORDS)(self._is_adjective)
        self.may_be_a_noun = lru_cache(CACHED_WORDS)(self._may_be_a_noun)
        self.may_only_describe = lru_cache(CACHED_WORDS)(self._may_only_describe)

    def _read(self, token: str) -> Word:
        """Names, numbers, abbreviations and placeholders such as `cég1` are not words."""
        found = _TOKEN.fullmatch(token)
        if not found or stock.is_function_word(found[2]):
            return Word()
        before, text, after = found.groups()
        is_participle = bool(_PARTICIPLE.search(text))
        return Word(
            text, self.is_adjective(text), is_participle, stock.is_pointing(text), bool(before), bool(after)
        )

    def _is_adjective(self, word: str) -> bool:
        known = self._laws.words
        if word.endswith("ás") and f"{word}an" in known:  # `hibás`
            return True
        if word.endswith("ei") and word[:-1] not in known:  # `megyei`, but not `szelvényei`
            return False
        return bool(_ADJECTIVE.search(word)) and not stock.is_noun(word)

    def _may_be_a_noun(self, word: str) -> bool:
        """False if it is a plain adjective at most, however a decision uses it."""
        nouns = self._nouns.all_readings(word)
        return any(noun.is_inflected or not self.is_adjective(noun.lemma) for noun in nouns)

    def _may_only_describe(self, lemma: str) -> bool:
        """It ends as a participle does, and the laws hardly use it as a noun."""
        if not lemma.endswith(("ó", "ő", "ú", "ű", "tt")) or stock.is_noun(lemma):
            return False
        return self._laws.cases_of(lemma) < _CASES_OF_A_NOUN

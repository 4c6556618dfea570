"""Words as they are compared when one text paraphrases another."""

from functools import cache, lru_cache

from kivonat.languages import language_for
from kivonat.languages.entity import fold
from kivonat.languages.stems import SnowballStems

_snowball = cache(SnowballStems)


@lru_cache(maxsize=50_000)
def term_of(word: str, language: str) -> str:
    """The start of the word's stem, without accents: coarse enough to join most forms of a word."""
    wording, spelling = language_for(language).wording, language_for(language).spelling
    word = word.lower()
    word = wording.prefix.sub("", wording.same.get(word, word))
    return fold(_snowball(spelling.stemmer).of(word))[: wording.term_letters]


@lru_cache(maxsize=50_000)
def opposite_of(word: str, language: str) -> str | None:
    """The word that this one denies."""
    wording = language_for(language).wording
    return wording.opposites.get(word) or wording.opposites.get(wording.adjective_ending.sub("", word))

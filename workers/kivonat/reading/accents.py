"""The likeliest accents of a text that was typed without them. They are guesses, so they are never quoted."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import chain

from kivonat.languages import language_for
from kivonat.languages.entity import fold
from kivonat.models.morphology import vocabulary_of

_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]{2,40}")
_SPACED_WORD = re.compile(r"(?<!\w)[^\W\d_](?: [^\W\d_]){3,20}(?!\w)")
_SHORTEST_TEXT = 60
_CHARACTERS_AN_ACCENT = 100  # ordinary prose has one in ten
_SHORTEST_WITH_OWN_LETTERS = 400
_SHORTEST_PART, _LONGEST_ENDING = 4, 7


def with_accents(text: str, language: str) -> str | None:
    """As long as the text; None if that lacks none."""
    spelling = language_for(language).spelling
    if not spelling.accented_letters or len(text) < _SHORTEST_TEXT:
        return None
    if _has_accents(text, spelling.accented_letters):
        own = spelling.own_letters
        if len(text) < _SHORTEST_WITH_OWN_LETTERS or any(each in text for each in own + own.upper()):
            return None
        accented = _each_word(_with_own_letters, text, language)
    else:
        accented = _each_word(_respelled, text, language)
        for pattern, meant in spelling.accents:
            accented = re.sub(pattern, meant, accented)
    return accented if accented != text else None


def _each_word(respell: Callable[[str, str], str], text: str, language: str) -> str:
    text = _WORD.sub(lambda word: respell(word[0], language), text)
    return _SPACED_WORD.sub(lambda word: " ".join(respell(word[0][::2], language)), text)


def _has_accents(text: str, letters: str) -> bool:
    missing = len(text) / _CHARACTERS_AN_ACCENT
    for letter in letters + letters.upper():
        missing -= text.count(letter)
        if missing < 0:
            return True
    return False


def _with_own_letters(word: str, language: str) -> str:
    """A Western code page keeps the other accents, and takes only these off."""
    if word.lower() in vocabulary_of(language):
        return word
    own = language_for(language).spelling.own_letters
    pairs = zip(word, _respelled(word, language), strict=True)
    return "".join(meant if meant.lower() in own and typed.isascii() else typed for typed, meant in pairs)


@lru_cache(maxsize=20_000)
def _respelled(word: str, language: str) -> str:
    plain = fold(word)
    if len(plain) != len(word) or not plain.isascii():
        return word
    if word[0].isupper() and plain not in _spellings(language)[0]:  # a name
        return word
    pairs = zip(word, _commonest(plain, language), strict=True)
    return "".join(
        typed if meant.isascii() else meant.upper() if typed.isupper() else meant for typed, meant in pairs
    )


def _commonest(plain: str, language: str) -> str:
    """An unknown word is two known ones. Or else it begins and ends as known ones do."""
    words, endings = _spellings(language)
    if plain in words:
        return words[plain]
    for cut in range(2, len(plain) - _SHORTEST_PART):
        if plain[:cut] in words and plain[cut:] in words:
            return words[plain[:cut]] + words[plain[cut:]]
    heads = (words.get(plain[:end]) for end in range(len(plain) - 1, _SHORTEST_PART - 1, -1))
    head = next(filter(None, heads), "")
    tails = (words.get(plain[start:]) for start in range(1, len(plain) - _LONGEST_ENDING))
    shorter = (endings.get(plain[-length:]) for length in range(_LONGEST_ENDING, _SHORTEST_PART - 1, -1))
    tail = next(filter(None, chain(tails, shorter)), "")
    return (head + plain[len(head) :])[: len(plain) - len(tail)] + tail


@cache
def _spellings(language: str) -> tuple[dict[str, str], dict[str, str]]:
    """Of words and of their endings, by how they look without accents."""
    known = list(vocabulary_of(language))[::-1]  # so the commonest is entered last
    pairs = zip(fold("\n".join(known)).split("\n"), known, strict=False)
    alike = [(plain, word) for plain, word in pairs if len(plain) == len(word)]
    lengths = range(_SHORTEST_PART, _LONGEST_ENDING + 1)
    return dict(alike), {plain[-length:]: word[-length:] for plain, word in alike for length in lengths}

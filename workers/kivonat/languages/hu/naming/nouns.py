"""A noun's dictionary form, with its accents. Unlike a stem for searching, it is shown to readers.

A form is accepted when the laws or the decision have it with endings that only nouns take.
"""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

_VOWELS = "aáeéiíoóöőuúüű"
_CASES = """t at et ot öt nak nek ban ben ba be ból ből ra re ról ről tól től nál nél hoz hez höz val vel
n on en ön ért ig ként kor""".split()
_OWNERS = "a e ja je ai ei jai jei uk ük juk jük".split()
_PLURALS = "k ak ek ok ök".split()
_ONLY_OF_NOUNS = "ban ben ba be ból ből ra re ról ről tól től nál nél hoz hez höz val vel ért".split()
_ALSO_OF_VERBS = "t at et ot öt nak nek".split()
_DOUBLED = re.compile(r"(?:([^aáeéiíoóöőuúüű])\1|ssz|ccs|ggy|nny|tty|lly|zzs)[ae]l$")
_DROPPED_VOWEL = re.compile(r"(?:[ae]lm|[ae]szn|[aeiou][rtklzd][mnkgr])$")
_CHANGED_STEMS = dict(
    pair.split(":")
    for pair in """műv:mű köv:kő lov:ló csöv:cső level:levél kez:kéz ut:út viz:víz tüz:tűz nev:név terh:teher
    idej:idő erej:erő erdej:erdő tetej:tető fel:fél kerek:kerék szemet:szemét""".split()
)
_CHANGED_STEM = re.compile(f"(?:{'|'.join(_CHANGED_STEMS)})$")
_ABSTRACT = re.compile(r"...(?:[áé]s|s[áé]g|[ae]l[eo]m|mány|mény)$")
_STILL_INFLECTED = re.compile(r"(?:j[ae]|árak|léte|száma|védence|(?<!i)ák|ss[áé])$")  # édesanyja, ellenessé
_LOOKS_OWNED = re.compile(r"(?:j[ae]|[aeoöó]k|[ae]i)$")  # or plural
_OWN_WORD = re.compile(r"(?<![^\s.,])[^\s.,]{1,80}")
_SEARCHED_LETTERS = 7
CACHED_WORDS = 20_000
_SHORTEST, _SHORTEST_HEAD, _SHORTEST_UNKNOWN = 3, 4, 5


class Noun(NamedTuple):
    lemma: str
    owner: str = ""  # the ending that makes it somebody's
    is_inflected: bool = False


def _lengthened(form: str) -> str:
    return form[:-1] + {"a": "á", "e": "é"}.get(form[-1], form[-1])


_ENDINGS = dict.fromkeys(_CASES, "") | {
    (_lengthened(mark) if case and case not in ("ként", "kor") else mark) + case: mark * (mark in _OWNERS)
    for mark in (*_OWNERS, *_PLURALS)
    for case in ("", *_CASES)
}
_LONGEST_ENDING = max(map(len, _ENDINGS))


@lru_cache(CACHED_WORDS)
def is_abstract(lemma: str) -> bool:
    """`felmondás`, `érvénytelenség`, `védelem`"""
    return bool(_ABSTRACT.search(lemma))


class Forms:
    """The words of the laws."""

    def __init__(self, words: Collection[str]) -> None:
        self.words = words

    def cases_of(self, lemma: str) -> int:
        """How many of its forms there are that no verb has."""
        return _count(self.words, lemma, _ONLY_OF_NOUNS)


class OwnForms:
    """The words of one decision. So few are asked for that searching is quicker than splitting the text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._by_beginning: dict[str, set[str]] = {}

    def has(self, word: str) -> bool:
        return word in self._words_like(word)

    def cases_of(self, lemma: str, cases: list[str] = _ONLY_OF_NOUNS) -> int:
        return _count(self._words_like(lemma), lemma, cases)

    def follows_article(self, word: str) -> bool:
        return f" {'az' if word[0] in _VOWELS else 'a'} {word} " in self._text

    def _words_like(self, lemma: str) -> set[str]:
        """Those that begin as it does, which all its forms do."""
        beginning = lemma[: min(len(lemma) - 1, _SEARCHED_LETTERS)]
        if beginning not in self._by_beginning:
            words = self._by_beginning[beginning] = set()
            at = -1
            while (at := self._text.find(beginning, at + 1)) >= 0:
                if word := _OWN_WORD.match(self._text, at):
                    words.add(word[0])
        return self._by_beginning[beginning]


def _count(words: Collection[str], lemma: str, cases: list[str]) -> int:
    return sum(map(words.__contains__, map(_lengthened(lemma).__add__, cases)))


def readings(word: str) -> Iterator[Noun]:
    """Each way to part a noun from its endings."""
    yield Noun(word)
    if doubled := _DOUBLED.search(word):  # `kárral`, `kezessel`
        single = word[: doubled.start()] + word[doubled.start() + 1 : -2]
        yield from (noun._replace(is_inflected=True) for noun in readings(single))
    for end in range(len(word) - 1, max(_SHORTEST, len(word) - _LONGEST_ENDING) - 1, -1):
        stem, ending = word[:end], word[end:]
        if (owner := _ENDINGS.get(ending)) is None or (stem[-1] in "ae" and ending not in ("ként", "kor")):
            continue
        if ending in ("k", "n") and stem[-1] not in "áéióőuúüű":  # `gázmaszk`, `kombájn`
            continue
        if stem[-1] in "áé":  # `szalagpályá-ra`
            yield Noun(stem[:-1] + "ae"[stem[-1] == "é"], owner, True)
        yield Noun(stem, owner, True)
        if _DROPPED_VOWEL.search(stem):  # `kérelm-et`, `haszn-ot`
            vowels = "o" if re.search("[aáoóuú][^aáeéiíoóöőuúüű]+$", stem) else "eoö"
            yield from (Noun(stem[:-1] + vowel + stem[-1], owner, True) for vowel in vowels)
        if ending[0] in "aáeéoöuü" and (changed := _CHANGED_STEM.search(stem)):  # `járműv-ek`
            yield Noun(stem[: changed.start()] + _CHANGED_STEMS[changed[0]], owner, True)


def _plainest(nouns: list[Noun], cases_of: Callable[[str], int]) -> Noun | None:
    """`halála` and `árak` take cases too, but are forms of a shorter noun. `párt` is not one of `pár`."""
    if len(nouns) < 2:
        return nouns[0] if nouns else None
    lemmas = {noun.lemma for noun in nouns}
    plain = [noun for noun in nouns if lemmas.isdisjoint(_without_owner_or_plural(noun.lemma))]
    return max(plain, key=lambda noun: (cases_of(noun.lemma), -len(noun.lemma)), default=None)


def _without_owner_or_plural(form: str) -> list[str]:
    return [noun.lemma for noun in readings(form) if noun.is_inflected] if form[-1] in "aeik" else []


class Nouns:
    def __init__(self, vocabulary: Collection[str]) -> None:
        self.laws = Forms(vocabulary)
        self._as_in_the_laws = lru_cache(CACHED_WORDS)(self._in_the_laws)
        self._as_known = lru_cache(CACHED_WORDS)(self._known)
        self._as_disowned = lru_cache(CACHED_WORDS)(self._disowned)
        self._as_possible = lru_cache(CACHED_WORDS)(self._possible)

    def read(self, word: str, own: OwnForms) -> Noun | None:
        if known := self._as_known(word):
            return known
        nouns = [noun for noun in self._as_possible(word) if self._is_noun_in(noun.lemma, own)]
        return self._as_disowned(_plainest(nouns, own.cases_of))

    def all_readings(self, word: str) -> list[Noun]:
        """Every noun that `read` could give, in any decision."""
        known = self._as_known(word)
        return [known] if known else list(filter(None, map(self._as_disowned, self._as_possible(word))))

    def _known(self, word: str) -> Noun | None:
        return self._disowned(self._as_in_the_laws(word) or self._by_last_member(word))

    def _disowned(self, noun: Noun | None) -> Noun | None:
        """The laws have `megvásárlása` and `élettársa` with more cases than their dictionary forms."""
        if not noun:
            return None
        for shorter in readings(noun.lemma):
            is_a_form = shorter.owner or (shorter.is_inflected and noun.lemma.endswith("k"))
            is_a_word = shorter.lemma in self.laws.words or is_abstract(shorter.lemma)
            if is_a_form and is_a_word and len(shorter.lemma) >= _SHORTEST_UNKNOWN:
                return shorter._replace(owner=shorter.owner or noun.owner)
        return None if _STILL_INFLECTED.search(noun.lemma) else noun

    def _in_the_laws(self, word: str) -> Noun | None:
        nouns = [
            noun
            for noun in readings(word)
            if noun.lemma in self.laws.words and (is_abstract(noun.lemma) or self._takes_cases(noun.lemma))
        ]
        return _plainest(nouns, self.laws.cases_of)

    def _takes_cases(self, lemma: str) -> bool:
        """`halál` has few of its own, but `halála` has many."""
        return bool(self.laws.cases_of(lemma)) or any(self.laws.cases_of(lemma + owner) > 1 for owner in "ae")

    def _by_last_member(self, word: str) -> Noun | None:
        """`szalagpályára` ends as `pályára` does."""
        for start in range(_SHORTEST, len(word) - _SHORTEST_HEAD + 1):
            head = self._as_in_the_laws(word[start:])
            if head and len(head.lemma) >= _SHORTEST_HEAD:
                return head._replace(lemma=word[:start] + head.lemma)
        return None

    def _possible(self, word: str) -> tuple[Noun, ...]:
        """A short word that the laws lack is likely an alias, such as `gyod`."""
        return tuple(
            noun
            for noun in readings(word)
            if (noun.lemma in self.laws.words or len(noun.lemma) >= _SHORTEST_UNKNOWN)
            and not _LOOKS_OWNED.search(noun.lemma)
        )

    def _is_noun_in(self, lemma: str, own: OwnForms) -> bool:
        if is_abstract(lemma):
            return True
        if lemma not in self.laws.words and not own.has(lemma):
            return False
        if own.cases_of(lemma):
            return True
        is_bare = not any(noun.is_inflected for noun in self._as_possible(lemma)) and lemma[-1] not in "aet"
        return bool(is_bare or own.cases_of(lemma, _ALSO_OF_VERBS)) and own.follows_article(lemma)

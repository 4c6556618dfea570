"""A noun's dictionary form, with its accents. Unlike a stem for searching, it is shown to readers.

A form is accepted when the laws or the decision have it with endings that only nouns take.
"""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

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
_STILL_INFLECTED = re.compile(r"(?:j[ae]|árak|léte|száma|(?<!i)ák)$")  # édesanyja
_LOOKS_OWNED = re.compile(r"(?:j[ae]|[aeoöó]k|[ae]i)$")  # or plural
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


def is_abstract(lemma: str) -> bool:
    """`felmondás`, `érvénytelenség`, `védelem`"""
    return bool(_ABSTRACT.search(lemma))


def cases_taken(lemma: str, known: Container[str]) -> int:
    """How many forms of it are known that no verb has."""
    stem = _lengthened(lemma)
    return sum(stem + case in known for case in _ONLY_OF_NOUNS)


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


def _plainest(nouns: list[Noun], known: Container[str]) -> Noun | None:
    """`halála` and `árak` take cases too, but are forms of a shorter noun. `párt` is not one of `pár`."""
    lemmas = {noun.lemma for noun in nouns}
    plain = [noun for noun in nouns if lemmas.isdisjoint(_without_owner_or_plural(noun.lemma))]
    return max(plain, key=lambda noun: (cases_taken(noun.lemma, known), -len(noun.lemma)), default=None)


def _without_owner_or_plural(form: str) -> list[str]:
    return [noun.lemma for noun in readings(form) if noun.is_inflected] if form[-1] in "aeik" else []


class Nouns:
    def __init__(self, vocabulary: Container[str]) -> None:
        self.vocabulary = vocabulary
        self._as_in_the_laws = lru_cache(maxsize=30_000)(self._in_the_laws)
        self._as_known = lru_cache(maxsize=30_000)(self._known)

    def read(self, word: str, own_words: Container[str]) -> Noun | None:
        return self._as_known(word) or self._disowned(self._in_the_decision(word, own_words))

    def _known(self, word: str) -> Noun | None:
        return self._disowned(self._as_in_the_laws(word) or self._by_last_member(word))

    def _disowned(self, noun: Noun | None) -> Noun | None:
        """The laws have `megvásárlása` and `élettársa` with more cases than their dictionary forms."""
        if not noun:
            return None
        for shorter in readings(noun.lemma):
            is_a_form = shorter.owner or (shorter.is_inflected and noun.lemma.endswith("k"))
            is_a_word = shorter.lemma in self.vocabulary or is_abstract(shorter.lemma)
            if is_a_form and is_a_word and len(shorter.lemma) >= _SHORTEST_UNKNOWN:
                return shorter._replace(owner=shorter.owner or noun.owner)
        return None if _STILL_INFLECTED.search(noun.lemma) else noun

    def _in_the_laws(self, word: str) -> Noun | None:
        known = self.vocabulary
        nouns = [
            noun
            for noun in readings(word)
            if noun.lemma in known and (is_abstract(noun.lemma) or self._takes_cases(noun.lemma))
        ]
        return _plainest(nouns, known)

    def _takes_cases(self, lemma: str) -> bool:
        """`halál` has few of its own, but `halála` has many."""
        known = self.vocabulary
        return bool(cases_taken(lemma, known)) or any(cases_taken(lemma + a, known) > 1 for a in "ae")

    def _by_last_member(self, word: str) -> Noun | None:
        """`szalagpályára` ends as `pályára` does."""
        for start in range(_SHORTEST, len(word) - _SHORTEST_HEAD + 1):
            head = self._as_in_the_laws(word[start:])
            if head and len(head.lemma) >= _SHORTEST_HEAD:
                return head._replace(lemma=word[:start] + head.lemma)
        return None

    def _in_the_decision(self, word: str, own_words: Container[str]) -> Noun | None:
        return _plainest(
            [noun for noun in readings(word) if self._is_noun_in(noun.lemma, own_words)], own_words
        )

    def _is_noun_in(self, lemma: str, own_words: Container[str]) -> bool:
        if lemma not in self.vocabulary and len(lemma) < _SHORTEST_UNKNOWN:  # an alias, such as `gyod`
            return False
        if is_abstract(lemma):
            return True
        if not (lemma in own_words or lemma in self.vocabulary) or _LOOKS_OWNED.search(lemma):
            return False
        is_bare = not any(noun.is_inflected for noun in readings(lemma))
        is_declined = any(_lengthened(lemma) + case in own_words for case in _ALSO_OF_VERBS)
        follows_article = f"a {lemma}" in own_words or f"az {lemma}" in own_words
        return bool(cases_taken(lemma, own_words)) or (follows_article and (is_bare or is_declined))

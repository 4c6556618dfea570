"""The dictionary form of a noun or an adjective, without accents, so that a query needs none.

Of all ways to cut an ending off, the best leaves the stem that a legal vocabulary has with the most endings.
Snowball parts `ítélet` from `ítéletet`, and simplemma leaves `ítélete` and `bűnpártolást` as they are.
"""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache

from kivonat.languages.hu.changing import changing_stem
from kivonat.languages.hu.verbs import Verbs

_CASES = """t at et ot nak nek ban ben ba be bol ra re rol tol nal nel hoz hez val vel n on en ert ig kent
kor""".split()
_OWNERS = "a e ja je i ai ei jai jei k ak ek ok uk juk ik aik eik m am em om nk unk".split()
_ENDINGS = frozenset(owner + case for owner in ("", *_OWNERS) for case in ("", *_CASES))
_TELLING = {
    owner + case
    for owner in ("", "a", "e", "ja", "ok", "ek", "k")
    for case in (
        "",
        "nak",
        "nek",
        "ban",
        "ben",
        "ra",
        "re",
        "rol",
        "hoz",
        "hez",
        "val",
        "vel",
        "t",
        "ot",
        "et",
    )
}
_ONLY_OF_NOUNS = "ban ben ra re rol tol hoz hez val vel tal tel".split()
_LONGEST_ENDING = max(map(len, _ENDINGS))
_DOUBLED = re.compile(r"(?:([^aeiou])\1|ssz|ccs|ggy|nny|tty|lly|zzs)[ae]l$")
_DROPS_A_VOWEL = re.compile(r"(?:[aeo]l|[aeo]sz|[aeio][rtkl])[mnkgr]$")
_SHORTEST, _SHORTEST_HEAD = 3, 4


class Stems:
    def __init__(self, vocabulary: Collection[str]) -> None:
        """The vocabulary is in lower case and without accents."""
        self._vocabulary = vocabulary
        self._verbs = Verbs(vocabulary)
        self.support = lru_cache(maxsize=100_000)(self._count_endings)

    def of(self, word: str) -> str:
        if changed := changing_stem(word):
            return changed
        stems = list(self._candidates(word))
        if self.support(best := max(stems, key=self.support)) > 1:
            return self._participle(word, best) or self._without_its_owner(best)
        # A compound that the vocabulary lacks ends like its last member.
        for skipped in range(2, len(word) - _SHORTEST_HEAD + 1):
            heads = [
                head
                for stem in stems
                if len(head := stem[skipped:]) >= _SHORTEST_HEAD and head in self._vocabulary
            ]
            if heads and self.support(best := max(heads, key=self.support)) > 2:
                return word[:skipped] + self._without_its_owner(best)
        return min((stem for stem in stems if len(stem) >= 5), key=len, default=word)

    def for_query(self, word: str) -> list[str]:
        """The forms of an unknown word may have been cut in different places, so look for each."""
        stem = self.of(word)
        if self.support(stem) > 2 or changing_stem(word):
            return [stem]
        forms = [stem + ending for ending in ("", "t", "et", "ot", "ban", "ben", "a", "e", "ok", "ek")]
        shorter = [
            each for each in self._candidates(word) if len(each) >= len(stem) - 2 and self.support(each) < 3
        ]
        return list(dict.fromkeys([stem, *map(self.of, forms), *shorter]))

    def kin(self, word: str) -> list[str]:
        """A word that is plainly a noun is not read as a verb: `kereset`, `vádlott`, `alkalmazott`."""
        stem = self.of(word)
        is_noun = changing_stem(word) or sum(stem + case in self._vocabulary for case in _ONLY_OF_NOUNS) > 1
        forms = self._verbs.forms_under(stem) or ([] if is_noun else self._verbs.forms(word))
        stems = dict.fromkeys(map(self.of, forms))
        return [each for each in stems if each == stem or not self._is_another_noun(each, forms)]

    def _is_another_noun(self, stem: str, forms: list[str]) -> bool:
        """A form may be cut down to some other word, which must not be found with it."""
        return stem not in forms and (stem.endswith("o") or self.support(stem) > 2)

    def _participle(self, word: str, stem: str) -> str | None:
        """`foglalót` is from the noun `foglaló`, though the verb `foglal` has more forms."""
        noun = f"{stem}o"
        is_its_form = word.startswith(noun) and word.removeprefix(noun) in _ENDINGS
        return noun if is_its_form and noun in self._vocabulary and self._verbs.has(stem) else None

    def _without_its_owner(self, stem: str) -> str:
        """`elmulasztása` takes as many endings as `elmulasztás` does."""
        for owner in ("ja", "je", "a", "e", "ok", "ek", "ak"):
            if stem.endswith(owner) and len(bare := stem[: -len(owner)]) > _SHORTEST:
                for base in self._with_its_vowel(bare) or [bare]:
                    if base in self._vocabulary and self.support(base) > 2:
                        return base
        return stem

    def _candidates(self, word: str) -> Iterator[str]:
        yield word
        if doubled := _DOUBLED.search(word):  # `kárral`, `felperessel`
            single = word[: doubled.start()] + word[doubled.start() + 1 : -2]
            yield from self._candidates(single) if len(single) >= _SHORTEST else ()
        for end in range(len(word) - 1, max(_SHORTEST, len(word) - _LONGEST_ENDING) - 1, -1):
            if word[end:] in _ENDINGS:
                yield from self._with_its_vowel(word[:end]) or [word[:end]]

    def _with_its_vowel(self, stem: str) -> list[str]:
        """`kérelm-et` is from `kérelem`, and `haszn-ot` from `haszon`."""
        if not _DROPS_A_VOWEL.search(stem) or stem in self._vocabulary:
            return []
        if stem.endswith("lm"):
            return [f"{stem[:-1]}{'e' if stem[-3] == 'e' else 'o'}m"]
        return [full for vowel in "eo" if (full := stem[:-1] + vowel + stem[-1]) in self._vocabulary]

    def _count_endings(self, stem: str) -> int:
        """A stem that never stands alone counts for half."""
        known = self._vocabulary
        forms = {stem, stem[:-2] + stem[-1]} if re.search("[ae]l[eo]m$|szon$", stem) else {stem}
        count = len(
            {word for form in forms for word in self._starting(form) if word[len(form) :] in _TELLING}
        )
        return count if stem in known else count // 2

    def _starting(self, letters: str) -> list[str]:
        """Most stems that are tried start no word, or a few, so this is quicker than trying each ending."""
        words = self._in_order
        return words[bisect_left(words, letters) : bisect_left(words, f"{letters}\U0010ffff")]

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self._vocabulary)

"""What one run of a query asks for: its words, phrases, citations and case numbers."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import compress

from kivonat.languages import language_for
from kivonat.languages.citations import act_of, case_of, find_citations, section_of
from kivonat.languages.entity import fold
from kivonat.search.analysis import Analyser, joined
from kivonat.search.backend import Backend, Bool, Flat, OneOf, Part, Phrase, Query, Term, any_of
from kivonat.search.keys import dockets_in, without_dockets
from kivonat.search.parts import key_in
from kivonat.search.spelled import loose, number_key, typed_keys, without_act

MOST_WORDS = 24
_SHORTEST_MEMBER = 4
# An authority's number has no grammar: `NAIH/2020/1234/5`, `Vj-12/2019`.
_NUMBER = re.compile(r"(?<!\S)(?=\S*\d)(?=\S*\w/\w)\S+")
# These outweigh BM25, so that a hit with more of the words, or with the citation, comes first.
_FOR_A_WORD, _FOR_A_CITATION, FOR_THE_CASE_ITSELF = 12, 60, 1000


@dataclass
class Wanted:
    terms: list[Query] = field(default_factory=list)  # one for each word or citation
    scores: list[Query] = field(default_factory=list)
    own_numbers: list[str] = field(default_factory=list)  # docket terms, if the run is only a case number


class RunReader:
    def __init__(self, analyser: Analyser, index: Backend, part: Part | None) -> None:
        self._analyser, self._index, self._part = analyser, index, part
        self._field = part or "stems"

    def read(self, text: str) -> Wanted:
        wanted = Wanted()
        keys, dockets = self._keys_in(text), dockets_in(text)
        numbers = [each for each in _NUMBER.findall(text) if not self._is_understood(each, keys, dockets)]
        rest = " ".join(piece for piece in text.split() if piece not in numbers)
        keys, dockets = (self._keys_in(rest), dockets_in(rest)) if numbers else (keys, dockets)
        self._add_citations(wanted, keys, dockets)
        for number in numbers[:MOST_WORDS]:
            self._add_exact(wanted, self.in_a_row(number), [number_key(number)])
        words = self._words(self._without_citations(rest, keys, dockets) if keys or dockets else rest)
        if wanted.terms:
            words = list(filter(self._analyser.is_content, words))
        for word in words:
            add = self._add_compound if "-" in word else self._add_word
            add(wanted, word)
        if words:
            wanted.own_numbers.clear()
        roots = self._analyser.terms(" ".join(words)).roots.split()
        wanted.scores.append(any_of("roots", roots, 0.5))
        return wanted

    def in_a_row(self, text: str) -> Query:
        spellings = dict.fromkeys(tuple(self._analyser.words(each)) for each in (text, joined(text)))
        return Bool(should=[self._phrase(words) for words in spellings if words])

    def _phrase(self, words: tuple[str, ...]) -> Query:
        if len(words) == 1:
            return any_of(self._field, self._analyser.stems_for(words[0]))
        return Phrase(self._analyser.stems(" ".join(words)).split(), self._field)

    def _keys_in(self, text: str) -> list[str]:
        """An act that no table knows may be typed in small letters, and then the index tells its name."""
        keys = typed_keys(text, self._analyser.language)[:MOST_WORDS]
        names = re.findall(r"([^\W\d]{2,})\.? ?\d", text)[:MOST_WORDS]
        found = []
        for key in keys:
            named = [f"{name} {key}" for name in names if section_of(key) and not act_of(key)]
            counts = self._index.frequencies("spelled", list(map(loose, named)))
            found += [each for each, count in zip(named, counts, strict=True) if count] or [key]
        return found

    @staticmethod
    def _is_understood(number: str, keys: list[str], dockets: list[str]) -> bool:
        """Whether a citation or a court's case number accounts for it. A panel's number may be left over."""
        digits = re.findall(r"\d+", re.sub(r"^\d+\.(?=\D)|(?<=\d)\.(?=\d{3})", "", number))
        if keys:
            return any(digits[-1].lstrip("0") in key or digits[0].lstrip("0") in key for key in keys)
        return bool(dockets) and all(each in dockets[-1] for each in digits) and "-" not in number

    def _add_citations(self, wanted: Wanted, keys: list[str], dockets: list[str]) -> None:
        readings: dict[str, list[str]] = defaultdict(list)  # of one citation
        for key in keys:
            readings[loose(case_of(key) or without_act(key))] += filter(None, [key, case_of(key)])
        if dockets and not keys:
            readings[dockets[0]] = dockets[:1]
        for same in readings.values():
            spellings = list(dict.fromkeys(map(loose, same)))
            terms = [key_in(self._part, each) for each in spellings] if self._part else spellings
            is_a_case = not keys or any(map(case_of, same))
            own = [*same, *(dockets if is_a_case else [])]
            self._add_exact(wanted, any_of("spelled", terms), own)
        if keys and dockets:  # without the register's letters, it may be another case
            wanted.own_numbers = [
                each for each in wanted.own_numbers if not re.fullmatch(r"\d+/\d{4}.?\d*", each)
            ]

    @staticmethod
    def _add_exact(wanted: Wanted, mention: Query, own_numbers: list[str]) -> None:
        itself = [Flat(Term("docket", each), FOR_THE_CASE_ITSELF) for each in dict.fromkeys(own_numbers)]
        wanted.terms.append(Bool(should=[mention, *itself]))
        wanted.scores += [*itself, Flat(mention, _FOR_A_CITATION), mention]
        wanted.own_numbers += own_numbers

    def _without_citations(self, text: str, keys: list[str], dockets: list[str]) -> str:
        language = self._analyser.language
        for citation in reversed(find_citations(text, language)):
            text = f"{text[: citation.start]} 0 {text[citation.end :]}"
        text = without_dockets(text) if dockets else text
        text = language_for(language).wording.citation_word.sub(" ", text)
        names = set(self._analyser.stems(fold(" ".join(keys))).split())
        return " ".join(each for each in text.split() if self._analyser.stems(each) not in names)

    def _words(self, text: str) -> list[str]:
        """A hyphenated compound stays one word, and so does an amount."""
        words = []
        for piece in joined(text, compounds=False).split():
            members = self._analyser.words(piece)
            is_compound = len(members) > 1 and len(self._analyser.words(joined(piece))) == 1
            words += ["-".join(members)] if is_compound else members
        words = list(dict.fromkeys(words))
        return (list(filter(self._analyser.is_content, words)) or words)[:MOST_WORDS]

    def _held_kin(self, word: str) -> list[str]:
        kin = self._analyser.kin_of(word)
        return list(compress(kin, self._index.frequencies("stems", kin)))

    def _add_compound(self, wanted: Wanted, hyphenated: str) -> None:
        """Written as one word, or with all its members."""
        analyser, word = self._analyser, hyphenated.replace("-", "")
        members = filter(analyser.is_content, hyphenated.split("-"))
        apart = Bool(must=[OneOf(self._field, analyser.stems_for(each)) for each in members])
        whole = analyser.stems_for(word)
        match = Bool(should=[OneOf(self._field, [*whole, *self._held_kin(word)]), apart])
        wanted.terms.append(match)
        wanted.scores += [Flat(match, _FOR_A_WORD), any_of(self._field, whole)]

    def _add_word(self, wanted: Wanted, word: str) -> None:
        analyser = self._analyser
        kin = self._held_kin(word)
        members = [analyser.stems_for(word)] if kin else stems_in(self._index, word, analyser)
        for stems in members:
            match = OneOf(self._field, [*stems, *kin])
            wanted.terms.append(match)
            wanted.scores += [Flat(match, _FOR_A_WORD / len(members)), any_of(self._field, stems)]
            wanted.scores.append(any_of("extract", stems, 0.7))
        if accented := analyser.terms(word).accented:
            # Enough that a word with the typed accents beats one without, however often that is said.
            wanted.scores.append(Flat(Term("accented", accented), _FOR_A_WORD / 2))


def stems_in(index: Backend, word: str, analyser: Analyser) -> list[list[str]]:
    """The word's stems; or its two members', if it is a compound that the index has only in parts."""
    stems = analyser.stems_for(word)
    if len(stems[0]) < 2 * _SHORTEST_MEMBER or not word.isalpha() or any(index.frequencies("stems", stems)):
        return [stems]
    cuts = range(_SHORTEST_MEMBER, len(stems[0]) - _SHORTEST_MEMBER + 1)
    members = [analyser.stems_for(member)[0] for cut in cuts for member in (stems[0][:cut], stems[0][cut:])]
    counts = index.frequencies("stems", members)
    best = max(range(0, len(members), 2), key=lambda at: min(counts[at : at + 2]))
    return [[member] for member in members[best : best + 2]] if all(counts[best : best + 2]) else [stems]

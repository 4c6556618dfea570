"""Decide which act a short name means in one decision."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from kivonat.languages.entity import fold
from kivonat.languages.folders import read_table
from kivonat.languages.hu.citations.definitions import name_defined_at
from kivonat.messages import Citation


class _Table(Struct):
    named: list[str]
    ambiguous: list[str]
    rivals: dict[str, list[tuple[int, str]]]
    titles: dict[str, str]
    aliases: dict[str, list[tuple[int, str, int, int]]]


class Act(NamedTuple):
    key: str
    enacted: int
    first_year: int
    last_year: int


class Name(NamedTuple):
    """A source as a decision calls it."""

    shown: str
    folded: str
    age: str  # "régi", "új" or ""
    acts: tuple[Act, ...]
    is_source: bool  # false for an ordinary word, unless the decision defines it


def _fold(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


_TABLE = read_table("hu", "citations/acts", _Table)
_ACTS = {
    alias: tuple(
        Act(f"{year}. évi {number}. törvény", year, first, last) for year, number, first, last in acts
    )
    for alias, acts in _TABLE.aliases.items()
}
_RIVALS = {
    alias: {f"{year}. évi {number}. törvény" for year, number in acts}
    for alias, acts in _TABLE.rivals.items()
}
AMBIGUOUS = {_fold(name): name for name in _TABLE.ambiguous}
KNOWN = {_fold(name): name for name in (*_ACTS, *_TABLE.named)} | {
    _fold(title): name for title, name in _TABLE.titles.items()
}
_OLD_CIVIL_CODE, CIVIL_CODE = (act.key for act in _ACTS["Ptk."])
_YEARS_OF_BEING_NEW = 10
_TITLE_CHARACTERS = 140
# The title of a Strasbourg case, whose "Büntető Törvénykönyv" is that state's.
_AGAINST_ANOTHER_STATE = re.compile(
    r"""(?<!MAGYARORSZÁG)(?<=ORSZÁG|ÁLYSÁG|....IA|ELGIUM|.SVÁJC|EMBURG|NSTEIN)\sELLENI\sÜGY  # ROMÁNIA …
    | \s(?:kontra|KONTRA)\s(?!MAGYARORSZÁG)[A-ZÁÉÍÓÖŐÚÜŰ]{4}                              # kontra SVÁJC
    """,
    re.VERBOSE,
)
_AGE = re.compile(r"((?i:régi |korábbi )|r\.? ?(?=[A-ZÁÉ])|R(?=[A-Z][a-z]))|(?i:új )|ú(?=[A-Z])")
_NO_QUOTES = str.maketrans("", "", '”"')  # az „új” Pp.
_ENDING = re.compile(r"(?:(?<=törvény)|(?<=rendelet)|(?<=gyezmény)|(?<=irányelv)|(?<=könyv))(?:e|ének|nek)$")
_ARTICLE = re.compile(r"(?:[Aa]z?|[Ee]|[Ee]zen) ")
_SOURCE = re.compile(
    r"[A-ZÁÉÍÓÖŐÚÜŰ]\w{0,9}\.$|\w*[A-ZÁÉÍÓÖŐÚÜŰ]\w*[A-ZÁÉÍÓÖŐÚÜŰ]\d?$|[A-ZÁÉÍÓÖŐÚÜŰ].*(?:tv\.?|törvény"
    r"|endelet|irányelv|gyezmény|zabályzat|könyv)$"
)


def short_names() -> dict[str, list[str]]:
    names = {alias: [act.key for act in acts] for alias, acts in _ACTS.items()}
    names |= {title: names[alias] for title, alias in _TABLE.titles.items() if alias in names}
    for alias, acts in _ACTS.items():
        if len(acts) > 1:
            names |= {f"régi {alias}": [act.key for act in acts[:-1]], f"új {alias}": [acts[-1].key]}
    return names


@lru_cache(maxsize=8192)
def read_name(written: str) -> Name:
    shown, age = " ".join(written.translate(_NO_QUOTES).split()), ""
    if prefix := _AGE.match(shown):
        shown, age = shown[prefix.end() :], "régi" if prefix[1] else "új"
    if article := _ARTICLE.match(shown):
        shown = shown[article.end() :]
    if _fold(shown) not in KNOWN:
        shown = _ENDING.sub("", shown)
    known = KNOWN.get(_fold(shown)) if not shown.islower() else None
    known = known or KNOWN.get(_fold(shown + "e")) if " " in shown else known
    if known and _is_a_namesake(shown, known):
        return Name(f"{age} {shown}".strip(), age + shown.rstrip("."), age, (), shown.endswith("."))
    shown = known or shown
    is_source = bool(known or _SOURCE.match(shown))
    return Name(f"{age} {shown}".strip(), age + _fold(shown), age, _ACTS.get(shown, ()), is_source)


def _is_a_namesake(written: str, known: str) -> bool:
    """Another name, which looks like the known one only once the accents are off: `Árt.` is not `Art.`."""
    has_more_accents = _fold(written) == _fold(known) and known.isascii() and not written.isascii()
    return has_more_accents or f"{written.rstrip('.').capitalize()}." in _TABLE.ambiguous


def possible_acts(name: Name, year: int | None, has_book: bool) -> list[str]:
    """What the table allows. Only the civil code of 2013 numbers its sections by book, as in 6:519."""
    if name.age == "új":
        keys = [act.key for act in _new_acts(name.acts, year)]
        return [key for key in keys if has_book or key != CIVIL_CODE]
    if name.acts and name.acts[-1].key == CIVIL_CODE:
        return [CIVIL_CODE if has_book else _OLD_CIVIL_CODE]
    if name.age:
        return [act.key for act in _old_acts(name.acts, year)]
    return [act.key for act in name.acts if year is None or act.first_year <= year <= act.last_year]


def _new_acts(acts: Sequence[Act], year: int | None) -> Sequence[Act]:
    """An act is new from the year that it is passed. Before that, the word may mean a bill."""
    passed = [act for act in acts if year is None or act.enacted <= year]
    if year and passed and (len(passed) < len(acts) or len(acts) == 1):
        return passed[-1:] if year - passed[-1].first_year <= _YEARS_OF_BEING_NEW else []
    return passed[-1:]


def _old_acts(acts: Sequence[Act], year: int | None) -> Sequence[Act]:
    if year is None:
        return acts[:-1]
    passed = [act for act in acts if act.enacted <= year]
    if passed and passed[-1].first_year > year:  # so the one in force may be called old, or the one before it
        return [act for act in passed[-3:-1] if year <= act.last_year]
    return passed[-2:-1]


class Resolver:
    """The names of one decision: its own definitions first, then the acts it cites, then its date."""

    def __init__(self, text: str, numbered: list[Citation], year: int | None) -> None:
        self._year = year
        self._is_abroad = bool(_AGAINST_ANOTHER_STATE.search(text, 0, _TITLE_CHARACTERS))
        self._cited: set[str] = set()
        self._defined: dict[str, str] = {}
        self._settled: dict[tuple[str, bool], str | None] = {}
        self.definitions: dict[int, tuple[str, int]] = {}  # by the act's start: folded name, end
        for citation in numbered:
            if citation.kind in ("act", "decree"):
                self._cited.add(citation.key)
                if definition := name_defined_at(text, citation.end):
                    folded = read_name(definition[0]).folded
                    self._defined.setdefault(folded, citation.key)
                    self.definitions[citation.start] = folded, definition[1]

    def pass_over(self, act: Citation) -> int:
        """Where the act's mention ends. A name that is defined anew means this act from here on."""
        folded, end = self.definitions.get(act.start, ("", act.end))
        if folded:
            self._defined[folded] = act.key
        return end

    def act(self, name: Name, has_book: bool) -> str | None:
        """The act's key, the name itself if unsettled, or None for a word that names no source."""
        defined = self._defined.get(name.folded)
        if defined and not (has_book and defined == _OLD_CIVIL_CODE):
            return defined
        if not name.is_source:
            return None
        question = name.folded, has_book
        if question not in self._settled:
            self._settled[question] = self._settle(name, has_book)
        return self._settled[question]

    def _settle(self, name: Name, has_book: bool) -> str:
        keys = [] if self._is_abroad else possible_acts(name, self._year, has_book)
        if len(keys) > 1:
            keys = [key for key in keys if key not in self._defined.values()] or keys
            keys = [key for key in keys if key in self._cited] or keys
        rivals = self._cited.intersection(_RIVALS.get(name.shown, ())).difference(self._defined.values())
        if rivals and self._cited.isdisjoint(keys):
            return name.shown
        return keys[0] if len(keys) == 1 else name.shown

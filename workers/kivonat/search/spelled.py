"""Citations as they are written and typed. Both sides are reduced to the same loose terms."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from kivonat.languages.citations import (
    act_of,
    case_of,
    citations_in_query,
    find_citations,
    keys_of,
    section_of,
)
from kivonat.languages.entity import fold
from kivonat.messages import Citation
from kivonat.search.keys import broader, dockets_in

_LONGEST = 200
_GROUP = re.compile(r"[^\W\d_]+|\d+")
_FEWEST_GROUPS = 3


def loose(key: str) -> str:
    """Without case, accents and full stops."""
    return " ".join(fold(key[:_LONGEST]).replace(".", " ").split())


def spellings_of(citation: Citation, text: str, language: str) -> tuple[str, ...]:
    """By its keys, and by the short name that this decision uses, which another may define otherwise."""
    written = " ".join(text[citation.start : citation.end].split())
    return _spellings(keys_of(citation), written, language)


@lru_cache(maxsize=50_000)
def _spellings(keys: tuple[str, ...], written: str, language: str) -> tuple[str, ...]:
    alone = _as_written(written, language)
    terms = [each for key in dict.fromkeys([*keys, *alone]) for each in _covering(key)]
    return tuple(dict.fromkeys(map(loose, [*terms, written])))


def signs_of(terms: Iterable[str]) -> dict[str, list[str]]:
    """What a citation must have to answer each term: its numbers, or its words if it has none."""
    return {term: re.findall(r"\d+", term) or term.split() for term in terms}


def answered(signs: Mapping[str, list[str]], citation: Citation, text: str, language: str) -> set[str]:
    """Which of these terms are the citation's. Most are ruled out by their signs, which is quicker."""
    has = fold(" ".join([*keys_of(citation), text[citation.start : citation.end]])).__contains__
    likely = {term for term, needed in signs.items() if all(map(has, needed))}
    return likely and likely.intersection(spellings_of(citation, text, language))


def _covering(key: str) -> Iterator[str]:
    for each in broader(key):
        yield from (each, without_act(each))
    if case_of(key):
        yield from dockets_in(key)[:1]


def _as_written(text: str, language: str) -> list[str]:
    return [key for citation in find_citations(text, language) for key in keys_of(citation)]


def without_act(key: str) -> str:
    return key.removeprefix(act_of(key) or "").strip() if section_of(key) else key


def typed_keys(typed: str, language: str) -> list[str]:
    """What the text may cite, read both strictly and loosely. A reading that lost the act gives way."""
    keys = list(dict.fromkeys([*citations_in_query(typed, language), *_as_written(typed, language)]))
    with_act = {without_act(key) for key in keys if act_of(key)}
    return [key for key in keys if act_of(key) or key not in with_act]


def number_key(number: str) -> str:
    """A case number of any issuer, whatever parts its letters and digits."""
    return "#" + "/".join(_GROUP.findall(fold(number[:_LONGEST])))


def number_keys(case_number: str) -> list[str]:
    """The whole number, and what is left without its last parts, such as a document's serial."""
    groups = number_key(case_number).split("/")
    shorter = ["/".join(groups[:count]) for count in range(_FEWEST_GROUPS, len(groups))]
    starts = [each for each in shorter if len(re.findall(r"\d+", each)) > 1]
    return [*starts, number_key(case_number)] if re.search(r"\d", case_number) else []

"""Step 1: a question as its keywords, the point being asked and its main content, without the chatter."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from kivonat.errors import Refused
from kivonat.languages import language_for
from kivonat.languages.entity import fold
from kivonat.languages.everyday import GENERAL
from kivonat.languages.spelling import clean_characters, repair_letters
from kivonat.search.analysis import Analyser, analyser_of
from kivonat.search.backend import Backend
from kivonat.search.wanted import stems_in

MAX_QUESTION_CHARACTERS = 4000
_MOST_KEYWORDS = 80
_SENTENCE = re.compile(r"(?<=[.?!])\s+(?=[^\W\d])|\n+")
# What it takes to be confident of an intent: so many signs, and so large a share of all signs.
_FEWEST_SIGNS, _LEAST_SHARE = 1, 0.6
_FEWEST_WORDS_OF_A_PART = 3


@dataclass(frozen=True)
class Keyword:
    word: str
    stem: str
    root: str
    is_in_point: bool = False
    legal: tuple["Keyword", ...] = ()  # what a court would write for it
    weight: float = 1


@dataclass(frozen=True)
class Question:
    language: str
    content: str
    point: str
    keywords: list[Keyword]
    areas: Counter[str]
    remedies: Counter[str]
    signs: int  # how many of its words the glossary ties to an area of law or a remedy

    @property
    def is_story(self) -> bool:
        """It tells what happened before it asks."""
        return bool(self.content)

    @property
    def area(self) -> str | None:
        return confident(self.areas)

    @property
    def remedy(self) -> str | None:
        return confident(self.remedies)


def confident(signs: Counter[str]) -> str | None:
    best = max(signs, key=signs.__getitem__, default=None)
    return best if best and signs[best] >= max(_FEWEST_SIGNS, _LEAST_SHARE * signs.total()) else None


def cleaned(typed: str) -> str:
    if len(typed) > MAX_QUESTION_CHARACTERS:
        raise Refused(
            "too_large",
            f"the question has {len(typed):,} characters; the limit is {MAX_QUESTION_CHARACTERS:,}",
        )
    if not any(map(str.isalnum, typed)):
        raise Refused(
            "wrong_schema", "the question has no words" if typed.strip() else "the question is empty"
        )
    return clean_characters(typed.encode(errors="replace").decode())


def sentences_of(text: str, language: str) -> list[str]:
    without_chatter = language_for(language).wording.chatter.sub(" ", repair_letters(text, language))
    parts = (
        " ".join(part.split()).lstrip(",!;. ").removesuffix(" !").removesuffix(" .")
        for part in _SENTENCE.split(without_chatter)
    )
    return [part for part in parts if any(map(str.isalnum, part))]


def rewrite(text: str, language: str, *, is_plain: bool = False, bridges: bool = True) -> Question:
    """A plain question keeps its chatter, and has no point: the lab compares with that."""
    analyser, asks = analyser_of(language), language_for(language).wording.asks
    glossary = language_for(language).glossary
    sentences = [text] if is_plain else sentences_of(text, language)
    points = [] if is_plain else [each for each in sentences if asks.search(each)] or sentences[-1:]
    keywords: dict[str, Keyword] = {}
    areas: Counter[str] = Counter()
    remedies: Counter[str] = Counter()
    signs = set()
    for sentence in sentences:
        found = [_keyword(word, analyser, sentence in points) for word in analyser.words(sentence)]
        listed = dict(glossary.glosses_in([each.word for each in found], [each.stem for each in found]))
        for at, keyword in enumerate(found):
            entries = listed.get(at, [])
            if not entries and (
                not keyword.root or (not is_plain and fold(keyword.word) in _fillers(language))
            ):
                continue
            own_areas = {entry.area for entry in entries if entry.area and entry.area != GENERAL}
            if keyword.stem not in keywords:
                areas.update(dict.fromkeys(own_areas, 1 / max(len(own_areas), 1)))
                remedies.update({entry.remedy for entry in entries if entry.remedy})
            signs |= {keyword.stem} if own_areas or any(entry.remedy for entry in entries) else set()
            words = dict.fromkeys(
                word for entry in entries for legal in entry.legal for word in analyser.words(legal)
            )
            legal = tuple(each for word in words if bridges and (each := _keyword(word, analyser)).root)
            keywords[keyword.stem] = Keyword(
                keyword.word, keyword.stem, keyword.root, keyword.is_in_point, legal
            )
    content = " ".join(each for each in sentences if each not in points)
    kept = list(keywords.values())[:_MOST_KEYWORDS]
    return Question(language, content, " ".join(points), kept, areas, remedies, len(signs))


@cache
def _fillers(language: str) -> frozenset[str]:
    return frozenset(map(fold, language_for(language).wording.fillers))


def in_known_parts(question: Question, index: Backend) -> Question:
    """A compound that the index lacks gives way to its two members."""
    analyser = analyser_of(question.language)
    keywords = []
    for keyword, count in zip(
        question.keywords, index.frequencies("stems", [k.stem for k in question.keywords]), strict=True
    ):
        members = [] if count or not keyword.root else stems_in(index, keyword.word, analyser)
        if len(members) == 2:
            halves = [_keyword(stems[0], analyser, keyword.is_in_point) for stems in members]
            keywords += [replace(halves[0], legal=keyword.legal, weight=0.7), replace(halves[1], weight=0.7)]
        else:
            keywords.append(keyword)
    return replace(question, keywords=keywords)


def _keyword(word: str, analyser: Analyser, is_in_point: bool = False) -> Keyword:
    terms = analyser.terms(word)
    return Keyword(word, terms.stems, terms.roots, is_in_point)


def parts_of(text: str, language: str) -> Sequence[str]:
    """The question, or a part for each thing that it asks, if those are clearly in different areas of law."""
    asks = language_for(language).wording.asks
    parts: list[list[str]] = [[]]
    for sentence in sentences_of(text, language):
        parts[-1].append(sentence)
        if asks.search(sentence):
            parts.append([])
    merged: list[str] = []
    for part in map(" ".join, filter(None, parts)):
        if merged and not (
            asks.search(part) and _are_apart(rewrite(merged[-1], language), rewrite(part, language))
        ):
            merged[-1] += f" {part}"
        else:
            merged.append(part)
    return [*merged[:2], " ".join(merged[2:])][: len(merged)] if len(merged) > 1 else [text]


def _are_apart(first: Question, second: Question) -> bool:
    is_clear = first.area and second.area and len(second.keywords) >= _FEWEST_WORDS_OF_A_PART
    return bool(is_clear) and str(second.area) not in first.areas and str(first.area) not in second.areas

"""A hit's sentences and passages as the pages and the terminal show them, with the matches marked."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from kivonat.display.card import Line, extract_lines, lines_of
from kivonat.display.glosses import Run
from kivonat.messages import Sentence
from kivonat.search.library import Hit
from kivonat.search.marks import Mark, merged
from kivonat.search.matches import Match


class HitLines(NamedTuple):
    extract: list[Line]
    passages: list[Line]  # the matches that the extract does not show already


def hit_lines(hit: Hit, reader: str) -> HitLines:
    others = [
        _sentence_of(match)
        for match in hit.matches
        if not any(each.start <= match.start and match.end <= each.end for each in hit.sentences)
    ]
    extract, passages = extract_lines(hit, hit.notes, reader), lines_of(hit, others, reader)
    return HitLines([_marked(line, hit) for line in extract], [_marked(line, hit) for line in passages])


def marked_runs(tidied: str, hit: Hit) -> list[Run]:
    """Tidying moves offsets, so the marks are found again by their words."""
    forms = {form for words in hit.matched_words for form in (words, words.replace("- ", "-"))}
    marks = sorted(mark for form in forms for mark in _places_of(form, tidied))
    edges = [0, *chain(*merged(marks)), len(tidied)]
    return [Run(tidied[start:end], is_match=at % 2 == 1) for at, (start, end) in enumerate(pairwise(edges))]


def _places_of(form: str, text: str) -> Iterator[Mark]:
    start = -1
    while (start := text.find(form, start + 1)) >= 0:
        end = start + len(form)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            yield Mark(start, end, form)


def _sentence_of(match: Match) -> Sentence:
    text = f"{'… ' * match.cut_before}{match.text}{' …' * match.cut_after}"
    return Sentence(text, match.start, match.end, match.role, match.paragraph, score=0)


def _marked(line: Line, hit: Hit) -> Line:
    runs: list[Run] = []
    for run in line.runs:
        *before, last = marked_runs(run.text, hit)
        runs += [*before, last._replace(gloss=run.gloss)]
    return line._replace(runs=runs)

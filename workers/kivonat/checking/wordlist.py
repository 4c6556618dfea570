"""The words of content in some sentences, each with what its clause does to it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kivonat.checking.parsed import ParsedText
from kivonat.languages.claims import claim_words, compiled
from kivonat.languages.entity import Entity
from kivonat.models.vectors import Indexes

MARKS = ("only", "also", "against", "lacking", "mistaken", "may")


@dataclass(frozen=True)
class WordList:
    """Each field has an entry for each word."""

    tokens: Indexes
    words: list[str]  # in lower case
    entities: list[Entity | None]
    terms: NDArray[np.uint32]
    sentences: Indexes
    clauses: Indexes
    is_negated: NDArray[np.bool_]
    in_a_denial: NDArray[np.bool_]  # its clause is negated
    marks: NDArray[np.bool_]  # which of MARKS its clause has

    def __len__(self) -> int:
        return len(self.tokens)


def words_in(parsed: ParsedText, sentences: Sequence[int], most: int) -> WordList:
    """At most so many of each sentence."""
    table = claim_words(parsed.language)
    marks = [compiled(table.marks.get(name, "(?!)")) for name in MARKS]
    by_sentence, bounds, marked = [], [], []
    for number in sentences:
        tokens, part = parsed.tokens_of(number), parsed.sentences[number]
        by_sentence.append(tokens := tokens[parsed.is_content[tokens]][:most])
        end = part.end if len(tokens) < most else int(parsed.spans[tokens[-1], 1])
        breaks = compiled(table.clause_break).finditer(parsed.text, part.start, end)
        starts = [part.start, *(found.start() for found in breaks)]
        bounds += starts
        for start, stop in zip(starts, [*starts[1:], end], strict=True):
            marked.append([bool(mark.search(parsed.text, start, stop)) for mark in marks])
    tokens = np.concatenate(by_sentence)
    clauses = np.maximum(np.searchsorted(bounds, parsed.spans[tokens, 0], "right") - 1, 0)
    is_negated = parsed.is_negated[tokens]
    return WordList(
        tokens,
        [parsed.word(token).lower() for token in tokens.tolist()],
        [parsed.entities.get(token) for token in tokens.tolist()],
        parsed.terms[tokens],
        parsed.sentence_of[tokens],
        clauses,
        is_negated,
        np.bincount(clauses, is_negated, len(bounds))[clauses] > 0,
        np.array(marked, np.bool_)[clauses],
    )

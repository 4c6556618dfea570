"""An example taken through `embed`, ready to be learned from or scored."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from kivonat.choosing.candidates import Candidates
from kivonat.lab.corpus import Example
from kivonat.lab.rouge import pair_precision, rouge_2, tokenise
from kivonat.languages.spelling import clean_characters, repair_letters
from kivonat.messages.internal import Reading, Source
from kivonat.models.folder import Model
from kivonat.models.vectors import Floats
from kivonat.stages import embed, filter, rank, segment
from kivonat.stages.setup import Setup


@dataclass(frozen=True)
class Case:
    example: Example
    candidates: Candidates
    references: list[str]

    @property
    def source(self) -> Source:
        return self.candidates.source

    @property
    def reading(self) -> Reading:
        return self.candidates.reading

    @property
    def headnote(self) -> str | None:
        return self.reading.particulars.headnote

    @property
    def is_labelled(self) -> bool:
        return bool(self.example.truth and self.example.truth.holdings)

    @cached_property
    def is_picked(self) -> bool:
        """Whether its references are the decision's own sentences."""
        return self.is_labelled or (
            bool(self.references) and float(self.overlaps(self.references).max()) > 0.9
        )

    def words_of(self, text: str) -> list[str]:
        language = self.source.language
        return tokenise(repair_letters(clean_characters(text), language), language)

    @cached_property
    def sentence_words(self) -> list[list[str]]:
        # Interned, since thousands of cases are held at once.
        return [list(map(sys.intern, tokenise(text, self.source.language))) for text in self.candidates.texts]

    @cached_property
    def reference_words(self) -> list[list[str]]:
        return list(map(self.words_of, self.references))

    def overlaps(self, texts: Iterable[str]) -> Floats:
        """The share of each candidate's word pairs that these texts have."""
        pairs = {pair for text in texts for pair in pairwise(self.words_of(text))}
        return np.array([pair_precision(words, pairs) for words in self.sentence_words], np.float32)

    def rouge_2(self, rows: Iterable[int]) -> float:
        words = list(chain.from_iterable(self.sentence_words[row] for row in sorted(rows)))
        return max(rouge_2(words, reference) for reference in self.reference_words)


def prepare(example: Example, setup: Setup, model: Model | None = None) -> Case:
    """`model` is the setup's with other parts, such as a fold's."""
    source = segment.run(example.decision, setup)
    reading = filter.read_with(source, model or setup.model_for(source.language), setup)
    embedding = embed.run(source, reading, setup)
    return Case(example, rank.candidates_of(source, reading, embedding, setup), example.references)

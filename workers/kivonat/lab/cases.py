"""An example taken through `embed`, ready to be learned from or scored."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from kivonat.lab.corpus import Example
from kivonat.lab.rouge import pair_precision, rouge_2, tokenise
from kivonat.languages.spelling import clean_characters, repair_letters
from kivonat.messages import Work
from kivonat.models.vectors import Floats
from kivonat.stages.embed import encoded_of
from kivonat.stages.pipeline import run_stage
from kivonat.stages.ranking.sheet import Sheet
from kivonat.stages.setup import Setup


@dataclass(frozen=True)
class Case:
    example: Example
    sheet: Sheet
    references: list[str]

    @property
    def work(self) -> Work:
        return self.sheet.work

    def words_of(self, text: str) -> list[str]:
        language = self.work.language
        return tokenise(repair_letters(clean_characters(text), language), language)

    @cached_property
    def sentence_words(self) -> list[list[str]]:
        return [tokenise(text, self.work.language) for text in self.work.texts(self.work.candidates)]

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


def prepare(example: Example, setup: Setup) -> Case:
    work = Work(copy(example.decision))
    for stage in ("segment", "filter", "embed"):
        run_stage(stage, work, setup)
    return Case(example, Sheet(work, encoded_of(work, setup)), example.references)

"""How near each run's extracts come to the references."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from msgspec import Struct

from kivonat.lab import rouge
from kivonat.lab.cases import Case
from kivonat.lab.evaluate import Run
from kivonat.lab.spread import Spread, spread_of
from kivonat.models import encoder
from kivonat.models.vectors import Floats, unit_rows
from kivonat.stages.setup import Setup

TITLES = {
    "rouge_1": "ROUGE-1",
    "rouge_2": "ROUGE-2",
    "rouge_l": "ROUGE-L",
    "cosine_fasttext": "fastText cosine",
    "cosine_encoder": "Encoder cosine",
    "picks": "Good picks %",
    "sentences": "Sentences",
    "words": "Words",
}
_ROUGES = {"rouge_1": rouge.rouge_1, "rouge_2": rouge.rouge_2, "rouge_l": rouge.rouge_l}


class Row(Struct, omit_defaults=True):
    """One line of the table."""

    method: str
    decisions: int
    scores: dict[str, Spread]
    readers_test: dict[str, float] = {}


class Scorer:
    """Where a case has several references, the best of them counts."""

    def __init__(self, setup: Setup, *, with_encoder: bool) -> None:
        self._setup = setup
        self._with_encoder = with_encoder
        self._encoded: dict[str, Floats] = {}

    def scores(self, cases: Sequence[Case], run: Run) -> list[dict[str, float] | None]:
        pairs = zip(cases, run.extracts, strict=True)
        return [None if extract is None else self._score(case, extract) for case, extract in pairs]

    def _score(self, case: Case, extract: list[str]) -> dict[str, float]:
        words = case.words_of("\n".join(extract))
        scores = {
            name: 100 * max(measure(words, reference) for reference in case.reference_words)
            for name, measure in _ROUGES.items()
        }
        lexicon = self._setup.model_for(case.source.language).lexicon(case.source.language)
        scores["cosine_fasttext"] = _cosine(extract, case, lambda texts: lexicon.encode(texts).vectors)
        if self._with_encoder:
            scores["cosine_encoder"] = _cosine(extract, case, self._encode)
        if case.example.acceptable and extract:
            good = [*case.example.references, *case.example.acceptable]
            pairs = {pair for text in good for pair in pairwise(case.words_of(text))}
            overlaps = [rouge.pair_precision(case.words_of(text), pairs) for text in extract]
            scores["picks"] = 100 * float(np.mean(np.array(overlaps) > 0.8))
        return scores | {"sentences": len(extract), "words": sum(len(text.split()) for text in extract)}

    def _encode(self, texts: list[str]) -> Floats:
        if new := [text for text in texts if text not in self._encoded]:
            self._encoded.update(zip(new, encoder.encode(new), strict=True))
        return np.array([self._encoded[text] for text in texts])


def _cosine(extract: list[str], case: Case, encode: Callable[[list[str]], Floats]) -> float:
    if not extract:
        return 0.0
    references = [list(filter(str.strip, reference.split("\n"))) for reference in case.references]
    own, *others = unit_rows(np.array([encode(texts).mean(axis=0) for texts in [extract, *references]]))
    return max(float(own @ other) for other in others)


def row_of(run: Run, scores: Sequence[dict[str, float] | None]) -> Row:
    given = list(filter(None, scores))
    samples = {name: [each[name] for each in given if name in each] for name in TITLES}
    spreads = {name: spread_of(sample) for name, sample in samples.items() if sample}
    return Row(run.name, len(given), spreads, run.readers_test)

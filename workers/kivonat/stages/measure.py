"""Stage 6: figures about the extract."""

from typing import Any

import numpy as np
from msgspec.structs import asdict

from kivonat.messages import Measures
from kivonat.messages.internal import Embedding, Extract, Reading, Source
from kivonat.models.vectors import unit_rows
from kivonat.readability.formulas import formulas, sentence_counts
from kivonat.stages.embed import encoded_of
from kivonat.stages.setup import Setup


def run(source: Source, reading: Reading, embedding: Embedding, extract: Extract, setup: Setup) -> Measures:
    if not extract.chosen:
        return Measures()
    vectors = encoded_of(embedding, source.language, setup).vectors
    rows = [reading.candidates.index(index) for index in extract.chosen]
    part, whole = unit_rows(np.stack([vectors[rows].sum(axis=0), vectors.sum(axis=0)]))
    return Measures(
        compression=round(sum(map(len, source.texts(extract.chosen))) / len(source.text), 4),
        coverage=round(float(part @ whole), 4),
        **readability_measures(source, reading, extract),
    )


def readability_measures(source: Source, reading: Reading, extract: Extract) -> dict[str, Any]:
    counts = sentence_counts(source.text, source.segments, reading.citations, source.language)
    measures: dict[str, Any] = {}
    for prefix, own in (("", counts[:, extract.chosen]), ("decision_", counts)):
        if found := formulas(own, source.language):
            measures |= {prefix + name: value for name, value in asdict(found).items()}
    return measures

"""Stage 6: figures about the extract."""

import numpy as np

from kivonat.messages import Work
from kivonat.models.vectors import unit_rows
from kivonat.stages.embed import encoded_of
from kivonat.stages.readability import formulas, sentence_counts
from kivonat.stages.setup import Setup


def measure(work: Work, setup: Setup) -> None:
    if not work.chosen:
        return
    vectors = encoded_of(work, setup).vectors
    rows = [work.candidates.index(index) for index in work.chosen]
    extract, decision = unit_rows(np.stack([vectors[rows].sum(axis=0), vectors.sum(axis=0)]))
    work.measures.coverage = round(float(extract @ decision), 4)
    work.measures.compression = round(sum(map(len, work.texts(work.chosen))) / len(work.decision.text), 4)
    add_readability(work)


def add_readability(work: Work) -> None:
    counts = sentence_counts(work.decision.text, work.segments, work.citations, work.language)
    for prefix, own in (("", counts[:, work.chosen]), ("decision_", counts)):
        if found := formulas(own, work.language):
            for name in found.__struct_fields__:
                setattr(work.measures, prefix + name, getattr(found, name))

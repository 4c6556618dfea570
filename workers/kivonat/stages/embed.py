"""Stage 3: a fastText vector for each candidate sentence."""

import numpy as np

from kivonat.errors import SetupError
from kivonat.messages import Embedding, Work
from kivonat.models.vectors import Floats
from kivonat.stages.setup import Setup

# Vectors are rounded here, so that the stream and the in-process driver see the same values.
_SCALE = np.float32(32767)


def embed(work: Work, setup: Setup) -> None:
    model = setup.model_for(work.language)
    encoded = model.lexicon(work.language).encode(work.texts(work.candidates))
    work.embedding = Embedding(model.name, np.rint(encoded.vectors * _SCALE).astype("<i2").tobytes())


def vectors_of(work: Work, setup: Setup) -> Floats:
    """The candidates' unit vectors, a row each."""
    assert work.embedding
    model = setup.model_for(work.language)
    if work.embedding.model != model.name:
        raise SetupError(
            f"the vectors were made by model {work.embedding.model}; this worker has {model.name}"
        )
    rows = np.frombuffer(work.embedding.vectors, "<i2").reshape(-1, model.vectors.dimensions)
    return rows.astype(np.float32) / _SCALE

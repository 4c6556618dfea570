"""Stage 3: a vector for each candidate sentence, and its words as hashed stems."""

import numpy as np

from kivonat.errors import SetupError
from kivonat.messages.internal import Embedding, Reading, Source
from kivonat.models import encoder
from kivonat.models.lexicon import Encoded
from kivonat.stages.setup import Setup

# Vectors are rounded here, so that the stream and the in-process driver see the same values.
_SCALE = np.float32(32767)


def run(source: Source, reading: Reading, setup: Setup) -> Embedding:
    model = setup.model_for(source.language)
    texts = source.texts(reading.candidates)
    encoded = model.lexicon(source.language).encode(texts)
    vectors = encoder.encode(texts) if setup.vectoriser == "encoder" else encoded.vectors
    return Embedding(
        model=model.name,
        vectoriser=setup.vectoriser,
        dimensions=vectors.shape[1],
        vectors=np.rint(vectors * _SCALE).astype("<i2").tobytes(),
        lengths=np.diff(encoded.bounds).astype("<i4").tobytes(),
        terms=encoded.terms.astype("<u4").tobytes(),
        rarities=encoded.rarities.tobytes(),
    )


def encoded_of(made: Embedding, language: str, setup: Setup) -> Encoded:
    """What `embed` made of the candidates, provided that it had this setup's model."""
    ours = setup.model_for(language).name
    if (made.model, made.vectoriser) != (ours, setup.vectoriser):
        raise SetupError(
            f"the vectors were made by model {made.model} ({made.vectoriser}); "
            f"this worker has {ours} ({setup.vectoriser})"
        )
    return Encoded(
        np.frombuffer(made.vectors, "<i2").reshape(-1, made.dimensions).astype(np.float32) / _SCALE,
        np.frombuffer(made.terms, "<u4"),
        np.frombuffer(made.rarities, np.uint8),
        np.frombuffer(bytes(4) + made.lengths, "<i4").cumsum(dtype=np.intp),
    )

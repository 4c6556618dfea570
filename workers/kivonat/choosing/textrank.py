"""TextRank: PageRank on the complete graph of sentences, with weights (1 + cosine) / 2.

The weights are never negative, and the graph is never built: for unit rows X the weight matrix is
(1 1ᵀ + X Xᵀ) / 2 less its diagonal, so a step costs two thin products.
"""

from typing import Any

import numpy as np

from kivonat.models.vectors import Floats

DAMPING = 0.85
_TOLERANCE = 1e-6
_MOST_STEPS = 100


def textrank(vectors: Any) -> Floats:
    """Scores with a mean of 1, for dense or sparse rows."""
    count = vectors.shape[0]
    scores = np.ones(count, np.float32)
    if count < 3:
        return scores
    loops = 1 + (vectors * vectors).sum(axis=1)

    def spread(values: Floats) -> Floats:
        received: Floats = values.sum() + vectors @ (values @ vectors) - loops * values
        return received

    degrees = np.maximum(spread(scores), np.float32(1e-9))
    for _ in range(_MOST_STEPS):
        shares = (scores / degrees).astype(np.float32, copy=False)
        previous, scores = scores, np.float32(1 - DAMPING) + np.float32(DAMPING) * spread(shares)
        if np.abs(scores - previous).max() < _TOLERANCE:
            break
    return scores

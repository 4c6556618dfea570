"""K-Means on unit rows, dense or sparse: each cluster is a topic, and its most central sentence tells it."""

from typing import Any

import numpy as np

from kivonat.models.vectors import Floats, Indexes, unit_rows

_MOST_STEPS = 25
_TOPIC_COUNTS = range(2, 9)


def cluster(vectors: Any, count: int) -> tuple[Indexes, Floats]:
    """Each row's cluster, and its cosine to every centre. Seeded, so a replay gives the same."""
    similarities = _seed(vectors, count)
    clusters = similarities.argmax(axis=1)
    for _ in range(_MOST_STEPS):
        members = (clusters == np.unique(clusters)[:, None]).astype(np.float32)
        similarities = vectors @ unit_rows(members @ vectors).T
        previous, clusters = clusters, similarities.argmax(axis=1)
        if np.array_equal(previous, clusters):
            break
    return clusters, similarities


def centrality(vectors: Any, count: int) -> Floats:
    """A row's cosine to its own centre, plus 1 for the row that is nearest to each centre."""
    clusters, similarities = cluster(vectors, count)
    scores: Floats = similarities.max(axis=1)
    scores[[np.where(clusters == number, scores, -np.inf).argmax() for number in np.unique(clusters)]] += 1
    return scores


def topic_count(vectors: Any) -> int:
    """The elbow: the count of clusters that lies furthest above the line from the fewest to the most."""
    counts = [1, *(count for count in _TOPIC_COUNTS if count <= vectors.shape[0])]
    if len(counts) < 3:
        return counts[-1]
    fits = np.array([cluster(vectors, count)[1].max(axis=1).mean() for count in counts])
    return counts[1 + int((fits - np.linspace(fits[0], fits[-1], len(fits)))[1:].argmax())]


def _seed(vectors: Any, count: int) -> Floats:
    """k-means++."""
    random = np.random.default_rng(0)
    distances = np.ones(vectors.shape[0])
    columns: list[Floats] = []
    while len(columns) < count and distances.max() > 1e-4:
        row = random.choice(len(distances), p=distances / distances.sum())
        columns.append(cosines_to(vectors, row))
        distances = np.minimum(distances, np.maximum(1 - columns[-1], 0))
        distances[row] = 0
    return np.stack(columns, axis=1)


def cosines_to(vectors: Any, row: int) -> Floats:
    cosines: Floats = vectors @ vectors[row : row + 1].sum(axis=0)
    return cosines

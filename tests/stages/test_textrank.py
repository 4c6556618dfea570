import networkx
import numpy as np
import pytest

from kivonat.choosing.textrank import DAMPING, textrank
from kivonat.models.vectors import unit_rows


@pytest.mark.parametrize("count", [2, 3, 17, 200])
def test_equals_pagerank_of_networkx(count):
    vectors = unit_rows(np.random.default_rng(count).normal(0.2, 1, (count, 8)).astype(np.float32))
    vectors[0] = 0  # a sentence of numbers alone
    weights = (1 + vectors @ vectors.T) / 2
    np.fill_diagonal(weights, 0)
    expected = networkx.pagerank(networkx.from_numpy_array(weights), alpha=DAMPING, tol=1e-10)
    assert textrank(vectors) / count == pytest.approx([expected[row] for row in range(count)], rel=1e-4)

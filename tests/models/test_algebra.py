import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kivonat.models.columns import convolved, each_named, table_of
from kivonat.models.linear import Features, Linear, Vectors
from kivonat.models.sparse import counted, grouped
from kivonat.models.tokens import tokens_at, tokens_of
from kivonat.models.vectors import sums_between

RANDOM = np.random.default_rng


@given(st.lists(st.sampled_from([0, 1, 7, 2**31, 2**32 - 1]), max_size=20))
def test_groups_are_those_of_unique(numbers):
    hashes = np.array(numbers, np.uint32)
    groups = grouped(hashes)
    ours = groups.hashes, groups.members[groups.bounds[:-1]], groups.of_item, np.diff(groups.bounds)
    for found, expected in zip(ours, np.unique(hashes, True, True, True), strict=True):
        assert found.tolist() == expected.tolist()


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 5)), min_size=1, max_size=30))
def test_a_sparse_matrix_multiplies_as_the_dense_one(entries):
    rows, columns = (np.unique(each, return_inverse=True)[1] for each in zip(*entries, strict=True))
    dense = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(dense, (rows, columns), 1)
    sparse = counted(rows, columns)
    by_row, by_column = (RANDOM(0).random((2, size), np.float32) for size in dense.shape)
    assert sparse.sums_by_row(by_column) == pytest.approx(by_column @ dense.T, rel=1e-5)
    assert sparse.sums_by_column(by_row) == pytest.approx(by_row @ dense, rel=1e-5)
    assert np.diff(sparse.bounds).tolist() == np.count_nonzero(dense, axis=1).tolist()


def test_an_empty_stretch_of_rows_sums_to_zero():
    rows = np.array([[1, 2], [3, 4], [5, 6]], np.float32)
    assert sums_between(rows, np.array([0, 0, 2, 3, 3])).tolist() == [[0, 0], [4, 6], [5, 6], [0, 0]]


@pytest.mark.parametrize("width", [1, 2, 9])
def test_no_line_of_a_block_runs_into_the_next(width):
    block, kernel = RANDOM(0).random((3, width)), np.array([1.0, 2, 3, 4])
    assert convolved(block, kernel) == pytest.approx(np.array([np.convolve(line, kernel) for line in block]))


def test_scores_are_the_values_that_training_sees_times_the_weights_of_their_names():
    table = table_of({"one": np.ones(2), each_named("is {}", ("a", "b")): np.array([[1, 0], [2, 3]])})
    words = np.array([[1, 0], [0, 1], [2, 2]], np.float32)
    features = Features(table, vectors=Vectors(words, lambda rows: rows[1:] - rows[0]))
    assert features.names == ("one", "is a", "is b", "vector 0", "vector 1")
    assert features.values.tolist() == [[1, 1, 2, -1, 1], [1, 0, 3, 1, 2]]
    model = Linear({"vector 1": [10_000], "is b": [100], "one": [1], "vector 0": [1000], "is a": [10]})
    assert model.scores(features).tolist() == [[9211], [21_301]]


@given(st.lists(st.text("abő😀", min_size=1, max_size=4), max_size=12), st.sampled_from([" ", "\n  "]))
def test_a_token_has_its_own_hash_wherever_it_stands(spelled, gap):
    hashes = tokens_of(gap.join(spelled)).hashes.tolist()
    glued = [tokens_at(f"({each}).", np.array([1]), np.array([len(each) + 1])) for each in spelled]
    assert hashes == [each.hashes[0] for each in glued]
    assert len(set(hashes)) == len(set(spelled))

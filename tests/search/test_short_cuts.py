"""Each short cut gives what the plain way gives."""

import sqlite3

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from kivonat.search import matrix
from kivonat.search.analysis import analyser_of
from kivonat.search.backend import VECTOR_SCALE, Entry
from kivonat.search.memo import memo

PIECES = ["ítéletet", "Kúria", "és", "a", " ", "\n", "-", ".", "1.500", "§"]


@seed(0)
@settings(deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join), st.lists(st.tuples(*[st.integers(0, 80)] * 2)))
def test_a_text_analysed_in_pieces_has_the_terms_of_the_whole_and_of_each_span(text, pairs):
    analyser = analyser_of("hu")
    spans = [(min(*pair, len(text)), min(max(pair), len(text))) for pair in pairs]
    expected = analyser.terms(text), [analyser.stems(text[start:end]) for start, end in spans]
    assert analyser.terms_with_stems_of(text, spans) == expected


def test_a_full_memo_starts_afresh():
    worked = []
    upper = memo(lambda word: worked.append(word) or word.upper(), most=2)
    assert "".join(map(upper, "ababca")) == "ABABCA"
    assert worked == list("abca")


@pytest.mark.parametrize("limit", [1, 6, 3000])
def test_the_nearest_vectors_are_those_of_a_full_sort_and_the_earlier_wins_a_tie(limit):
    rows = np.random.default_rng(0).integers(-3, 4, (2000, 3), np.int8)
    store = sqlite3.connect(":memory:")
    store.execute(matrix.TABLE)
    for number, row in enumerate(rows):
        matrix.store_vector(
            store, Entry(str(number), (1, False), b"", {"language": ["hu"]}, 0, row.tobytes())
        )
    products = rows @ [1, 2, -1]
    expected = [str(at) for at in np.argsort(-products, kind="stable")[:limit] if products[at] > 0]
    found = matrix.Matrix("hu", 3).nearest(store, VECTOR_SCALE * np.array([1, 2, -1], np.float32), limit)
    store.close()
    assert [name for name, _ in found] == expected

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kivonat.reading.speakers import _marginals
from kivonat.reading.words import words_of


@pytest.mark.parametrize("count", [1, 2, 3, 6])
def test_the_chances_of_speakers_are_those_of_every_path_added_up(count):
    random = np.random.default_rng(count)
    scores, transitions = 3 * random.normal(size=(count, 3)), random.normal(size=(3, 3))
    expected = np.zeros((count, 3))
    for path in product(range(3), repeat=count):
        score = (
            scores[range(count), path].sum() + transitions[path[:-1], path[1:]].sum()
            if count > 1
            else scores[0, path[0]]
        )
        expected[range(count), path] += np.exp(score)
    assert _marginals(scores, transitions) == pytest.approx(expected / expected.sum(axis=1, keepdims=True))


def test_a_long_decision_does_not_underflow():
    scores = np.tile(np.array([[40, -40], [-40, 40]], np.float32), (20_000, 1))
    assert _marginals(scores, np.array([[5.0, -5], [-5, 5]])).argmax(axis=1).tolist() == [0, 1] * 20_000


@given(st.lists(st.text("aBŐűǂ 1.\n§😀", max_size=30), min_size=1, max_size=5))
def test_each_sentence_has_its_own_words(sentences):
    words = words_of(sentences)
    for sentence, start, end in zip(sentences, words.bounds, words.bounds[1:], strict=False):
        expected = "".join(each if each.isalpha() else " " for each in sentence).split()
        assert words.spelled(np.arange(start + 1, end)) == expected


def test_forms_of_a_word_share_their_root_and_the_hashes_never_change():
    words = words_of(["Felmondás felmondást fellebbezést"])
    _, one, other, third = words.roots.tolist()
    assert one == other != third
    assert words.grams[1].tolist() == [1803779110, 2215798577, 898956013], "trained models depend on these"

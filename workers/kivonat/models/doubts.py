"""What `check` has learned of claims: how wrong each word looks, and from that the whole claim."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np
from msgspec import Struct

from kivonat.models.part import Part
from kivonat.models.vectors import Floats
from kivonat.models.weights import in_order

MISTAKES = ("invented", "negation", "party", "speaker", "value", "winner")
CLAIM_FEATURES = (*MISTAKES, "any", "worst", "mean", "words", "always")
_NEGLIGIBLE = -3  # log odds


class Network(Struct):
    """One hidden layer. Each list has an entry for each of its units."""

    inputs: dict[str, list[float]]  # by feature
    biases: list[float]
    outputs: dict[str, list[float]]  # by mistake
    output_biases: dict[str, float]


class Doubts(Part):
    """The part that `train` calls claims."""

    FILE: ClassVar[str] = "claims.msgpack"

    words: Network
    # By term: how many decisions lacked it though a right summary had it, and how many had it too.
    habits: dict[int, tuple[int, int]]
    weights: dict[str, float]  # of CLAIM_FEATURES
    supported_below: float
    contradicted_above: float

    def of_words(self, names: Sequence[str], features: Floats) -> Floats:
        """By word and mistake, the log odds against the word being right."""
        in_order(self.words.inputs, names, "claims")
        rows = features[:, [names.index(name) for name in self.words.inputs]]
        inputs, biases, outputs, output_biases = self._arrays
        return np.asarray(np.maximum(rows @ inputs + biases, 0) @ outputs.T + output_biases)

    def of_claim(self, of_words: Floats) -> float:
        """The log odds that it is wrong."""
        return float(claim_features(of_words) @ in_order(self.weights, CLAIM_FEATURES, "claims"))

    @cached_property
    def _arrays(self) -> list[Floats]:
        net = self.words
        outputs = in_order(net.outputs, MISTAKES, "claims")
        output_biases = in_order(net.output_biases, MISTAKES, "claims")
        return [
            np.array(each, np.float32)
            for each in (list(net.inputs.values()), net.biases, outputs, output_biases)
        ]


def claim_features(of_words: Floats) -> Floats:
    by_mistake, by_word = (np.logaddexp.reduce(of_words, axis) for axis in (0, 1))
    whole = [np.logaddexp.reduce(by_word), of_words.max(), by_word.mean(), np.log(len(of_words)), 1]
    return np.array([*np.logaddexp(by_mistake, _NEGLIGIBLE), *whole], np.float32)

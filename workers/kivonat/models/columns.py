"""Named features, made a block at a time: on a hundred sentences, numpy's time goes by the call."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kivonat.models.vectors import Floats, Indexes

Names = tuple[str, ...]
# One name has one line of values. Several names have a block, with a line for each.
Columns = dict[str | Names, NDArray[Any]]


class Table(NamedTuple):
    names: Names
    lines: Floats

    def block(self, names: Names) -> Floats:
        return self.lines.take(_places(self.names, names), axis=0)


def table_of(columns: Columns) -> Table:
    names = _flattened(tuple(columns))
    values = np.concatenate(list(columns.values()), axis=None, dtype=np.float32)
    return Table(names, values.reshape(len(names), -1))


@cache
def each_named(pattern: str, names: Names) -> Names:
    return tuple(map(pattern.format, names))


def convolved(block: NDArray[Any], kernel: NDArray[np.float64]) -> NDArray[np.float64]:
    """The full convolution of each line."""
    padded = np.zeros((len(block), block.shape[1] + len(kernel) - 1))
    padded[:, : block.shape[1]] = block
    return np.convolve(padded.ravel(), kernel)[: padded.size].reshape(padded.shape)


@cache
def _flattened(keys: tuple[str | Names, ...]) -> Names:
    return tuple(name for key in keys for name in ((key,) if isinstance(key, str) else key))


@cache
def _places(names: Names, wanted: Names) -> Indexes:
    return np.array(list(map(names.index, wanted)))

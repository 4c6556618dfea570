"""The little sparse algebra that an extract needs. Importing scipy would take half of a command's start."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kivonat.models.vectors import Floats, Indexes

_LOW_HALF = 2**32 - 1


class Groups(NamedTuple):
    """Items with the same hash, in the order of the hashes."""

    hashes: NDArray[np.uint32]
    members: Indexes  # those of group `i` are `members[bounds[i] : bounds[i + 1]]`, in their own order
    bounds: Indexes
    of_item: Indexes


def grouped(hashes: NDArray[np.uint32]) -> Groups:
    """What `np.unique` tells, from one sort of plain integers, which is several times as quick."""
    keys = np.sort(hashes.astype(np.uint64) << 32 | np.arange(len(hashes), dtype=np.uint64))
    in_order, members = (keys >> 32).astype(np.uint32), (keys & _LOW_HALF).astype(np.intp)
    bounds = _bounds_of_runs(in_order)
    of_item = np.empty(len(hashes), np.intp)
    of_item[members] = np.arange(len(bounds) - 1).repeat(bounds[1:] - bounds[:-1])
    return Groups(in_order.take(bounds[:-1]), members, bounds, of_item)


class Sparse(NamedTuple):
    """A matrix as its entries, row by row. No row or column is empty."""

    rows: Indexes
    columns: Indexes
    values: Floats
    bounds: Indexes  # of each row's entries

    def sums_by_row(self, by_column: Floats) -> Floats:
        """Each line of `by_column` times the transposed matrix."""
        products = by_column.take(self.columns, axis=1) * self.values
        return np.add.reduceat(products, self.bounds[:-1], axis=1)

    def sums_by_column(self, by_row: Floats) -> Floats:
        """Each line of `by_row` times the matrix."""
        sums = np.zeros((len(by_row), self.columns.max() + 1), np.float32)
        for total, line in zip(sums, by_row.take(self.rows, axis=1) * self.values, strict=True):
            np.add.at(total, self.columns, line)
        return sums


def counted(rows: Indexes, columns: Indexes) -> Sparse:
    """How often each row stands with each column."""
    keys = np.sort(rows << 32 | columns)
    runs = _bounds_of_runs(keys)
    entries = keys.take(runs[:-1])
    rows, counts = entries >> 32, runs[1:] - runs[:-1]
    return Sparse(rows, entries & _LOW_HALF, counts.astype(np.float32), _bounds_of_runs(rows))


def _bounds_of_runs(values: NDArray[Any]) -> Indexes:
    is_edge = np.ones(len(values) + 1, np.bool_)
    is_edge[1:-1] = values[1:] != values[:-1]
    return is_edge.nonzero()[0]

"""A join counts, by class, the pairs from two lists of placements that share no diagonal."""

from math import factorial
from typing import Protocol

import numpy as np

from queenly.engines.native.vectors import Array, aligned
from queenly.engines.subboards.kernels import dense_join, sparse_join
from queenly.engines.subboards.kernels.lanes import Lanes
from queenly.engines.subboards.kernels.queries import GROUP, Queries
from queenly.engines.workers import Stop


class Join(Protocol):
    """What each join's module has."""

    @property
    def GRAIN(self) -> int:
        """It needs lanes in runs of this many from one class."""

    def add_pairs(
        self, lanes: Lanes, queries: Queries, classes: int, pairs: Array, stop: Stop
    ) -> None:
        """Add to pairs[row of a lane, class of a query], for the first so many classes."""


JOINS: dict[str, Join] = {"dense": dense_join, "sparse": sparse_join}


def join_for(density: float, cells: int) -> Join:
    """The quicker join, as measured. A survivor costs more when its cell is in a larger matrix."""
    return JOINS["sparse" if density * cells**0.5 < 0.035 else "dense"]


def empty_matrix(rows: int, classes: int, queens: tuple[int, int]) -> Array:
    """Room for a join of placements of so many queens.

    A class of q queens has at most q! placements, and the cells are wide enough for that.
    """
    cell = np.dtype(np.uint32 if factorial(queens[0]) * factorial(queens[1]) < 2**32 else np.uint64)
    width = (-(-classes // GROUP) | 1) * GROUP  # odd, so that a column spreads over the cache
    return aligned(rows * width * cell.itemsize // 8).view(cell).reshape(rows, width)


def count_pairs(
    join: Join, lanes: Lanes, queries: Queries, classes: int, pairs: Array, stop: Stop
) -> None:
    """Fill the matrix `pairs`, or a stack of them, for the first so many classes of queries."""
    pairs = pairs.reshape(-1, pairs.shape[-1])
    pairs.view(np.uint8).fill(0)  # as bytes, NumPy does it five times as fast
    join.add_pairs(lanes, queries, classes, pairs, stop)

"""Multiply the two colours' matrices, cell by cell, and add up the weighted products."""

from math import factorial, prod

import numpy as np

from queenly.engines.native.jit import kernel, lean
from queenly.engines.native.vectors import Array, add_row_products, item

SQUARE = 8
"""Matrices are multiplied in squares of this side, so their sides are multiples of it."""

LIMBS = np.array([1, 2**32], object)
"""A total is kept as so many of each of these, so that no word can overflow."""


def safe_run(*queens: int) -> int:
    """How many products can be added in one word, with so many queens on each sub-board."""
    return min(2**16, (2**63 - 1) // prod(map(factorial, queens)) // SQUARE * SQUARE)


@kernel
def add_products(
    same: Array, mixed: Array, run: int, weights: Array, tied: Array, kinds: Array, totals: Array
) -> None:
    """For each unit u: totals[u] += Σ weight × same[u, e, o] × mixed[u, o, e].

    The weight is `weights[u, e, kinds[u], 0]`, or the next one for an o from `tied[u, 0]` up to
    `tied[u, 1]`. A negative kind skips the unit.
    """
    sums = np.zeros(SQUARE, np.int64)
    for u in range(len(kinds)):
        if kinds[u] >= 0:
            _add_unit(same[u], mixed[u], run, weights[u], tied[u], kinds[u], sums, totals[u])


@lean
def _add_unit(
    same: Array,
    mixed: Array,
    run: int,
    weights: Array,
    tied: Array,
    kind: int,
    sums: Array,
    total: Array,
) -> None:
    across, down = same.shape[1], mixed.shape[1]
    for e in range(0, len(same), SQUARE):
        for first in range(0, len(mixed), run):
            for o in range(first, first + len(mixed[first : first + run]), SQUARE):
                add_row_products(sums, same, e * across + o, across, mixed, o * down + e, down)
            for i in range(SQUARE):
                _add(total, weights[e + i, kind, 0], sums[i])
                sums[i] = 0
    for o in range(tied[0], tied[1]):
        for e in range(len(same)):
            product = item(same, e * across + o) * item(mixed, o * down + e)
            _add(total, weights[e, kind, 1] - weights[e, kind, 0], product)


@lean
def _add(total: Array, weight: int, products: int) -> None:
    total[0] += weight * (products & 2**32 - 1)
    total[1] += weight * (products >> 32)

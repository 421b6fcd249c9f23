"""Multiply the two colours' matrices, cell by cell, and add up the weighted products."""

import numpy as np

from queenly.engines.native.bits import signed
from queenly.engines.native.jit import kernel, lean
from queenly.engines.native.vectors import Array

LIMBS = np.array([1, 2**32, 2**64], object)
"""A total is kept as so many of each of these, so that no word can overflow."""


@kernel
def add_products(
    same: Array, mixed: Array, bounds: Array, weights: Array, ties: Array, totals: Array
) -> None:
    """For each unit u: totals[u] += Σ weight × same[u, e, o] × mixed[u, o, e].

    `bounds[u]` is where e ends, where the tied o begin and where o ends. The weight is
    `weights[u, e, ties[u], 1 if o is tied else 0]`. A negative tie skips the unit.
    """
    for u in range(len(ties)):
        for e in range(bounds[u, 0] if ties[u] >= 0 else 0):
            first = signed(0)
            for tied in range(2):
                low, high = _dot(same[u, e], mixed[u], e, first, bounds[u, 1 + tied])
                weight, first = weights[u, e, ties[u], tied], bounds[u, 1]
                totals[u, 0] += weight * signed(low & np.uint64(2**32 - 1))
                totals[u, 1] += weight * signed(low >> np.uint64(32))
                totals[u, 2] += weight * signed(high)


@lean
def _dot(
    row: Array, matrix: Array, column: int, first: int, last: int
) -> tuple[np.uint64, np.uint64]:
    """A row times a column, in 128 bits."""
    low = high = np.uint64(0)
    for i in range(np.uint64(first), np.uint64(last)):
        product = np.uint64(row[i]) * np.uint64(matrix[i, np.uint64(column)])
        low += product
        high += np.uint64(low < product)
    return low, high

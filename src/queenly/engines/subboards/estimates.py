"""Rough sizes and times, fitted to measurements. They steer the work and never change a count."""

from functools import lru_cache
from math import comb, factorial, prod

from queenly.engines.subboards.layers import Layer


def class_size(n: int, queens: int) -> float:
    """About how many placements of so many queens use the same rows and columns."""
    return float(max(1, factorial(queens) * max(0, 1 - 3 / n) ** comb(queens, 2)))


def density(n: int, queens: tuple[int, int]) -> float:
    """About what share of a colour's pairs of placements share no diagonal."""
    busy = 0.76 * n  # of the n diagonals each way: those by the corners are seldom used
    return prod(max(0.02, 1 - queens[0] / max(1, busy - i)) for i in range(queens[1])) ** 2


def unit_seconds(layer: Layer, a: int) -> float:
    """About how long one core takes over one unit."""
    _, even_end, odd_end = layer.ends(a)
    return even_end * odd_end * _term_seconds(layer)


def layer_seconds(layer: Layer) -> float:
    return sum(layer.ends(a)[0] * unit_seconds(layer, a) for a in range(len(layer.even_rows)))


@lru_cache(maxsize=32)
def _term_seconds(layer: Layer) -> float:
    rows = layer.allowed.mean(axis=1)
    open_share = float(prod(rows)) ** (1 / layer.n)
    nanoseconds = 1.0
    for queens in layer.queens:
        pairs = prod(class_size(layer.n, q) for q in queens) * open_share ** sum(queens)
        skipping = min(1, (density(layer.n, queens) / 1e-2) ** 0.25, (625 / (pairs + 1)) ** 0.1)
        nanoseconds += pairs / 512 * 3.5 * skipping
    return nanoseconds * 1e-9

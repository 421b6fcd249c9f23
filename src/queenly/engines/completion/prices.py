"""Refute a start by pricing its lines.

Give every line a price, never negative for a line that may stay empty, and let a square cost
the sum of its four lines' prices. A solution uses each required line once and no line twice,
so it costs at most the sum of all prices. If even the cheapest squares of each row cost more
than that, there is no solution.

Prices come from spreading fractions of a queen over the open squares and scaling them, a kind
of line at a time, until each row and column holds one queen and no diagonal holds more. Where
that can't be done the scale factors drift without end, and their drift is such a set of prices.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from queenly.engines.completion.verdict import IMPOSSIBLE, UNKNOWN, Attempt
from queenly.engines.search.cover import Cover

Array = NDArray[Any]

_MAX_ROUNDS = 4096
_SLICE = 200_000  # squares scaled
_SETTLED = 1e-3  # prices that move less than this in a round will prove nothing
_RESOLUTION = 2**30  # of whole-number prices: millions of them still add up within 63 bits


def refute(cover: Cover, lines: Array) -> Attempt:
    """`cover` must be a whole problem, with `lines` as its array."""
    kinds = np.ascontiguousarray(lines.T, np.intp)
    optional = np.arange(cover.line_count) >= cover.required
    prices, earlier = np.zeros(cover.line_count), np.zeros(cover.line_count)
    queens, scaled = np.ones(len(lines)), 0
    for rounds in range(1, _MAX_ROUNDS + 1):
        moved = 0.0
        for kind in kinds:
            held = np.bincount(kind, queens, cover.line_count)
            rise = np.log(held, out=np.zeros_like(held), where=held > 0)
            np.maximum(rise, -prices, out=rise, where=optional)
            prices += rise
            queens *= np.exp(-rise)[kind]
            moved = max(moved, np.abs(rise).max())
        if rounds % 16 == 0:
            if moved < _SETTLED:
                return
            if proves(cover, kinds, prices - earlier):
                yield IMPOSSIBLE
                return
            earlier = prices.copy()
            queens = np.exp(-np.minimum(prices[kinds].sum(axis=0), 200))  # undoes underflow
        scaled += len(lines) + 2000
        if scaled > _SLICE:
            scaled = 0
            yield UNKNOWN


def proves(cover: Cover, kinds: Array, prices: Array) -> bool:
    """Do these prices, rounded, rule out every solution? Only whole numbers decide."""
    whole = (prices * (_RESOLUTION / np.abs(prices).max(initial=1e-9))).astype(np.int64)
    whole[cover.required :] = whole[cover.required :].clip(0)
    cheapest = np.full(cover.required // 2, 4 * _RESOLUTION, np.int64)
    np.minimum.at(cheapest, kinds[0], whole[kinds].sum(axis=0))
    return int(cheapest.sum()) > int(whole.sum())

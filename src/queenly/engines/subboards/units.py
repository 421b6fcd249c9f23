"""Sum a rectangle of units with the compiled kernels.

Listing placements costs several times as much as a unit does. So the lists of the even rows are
built once and held as lanes, and those of the odd rows stream past them as queries.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from queenly.engines.native.vectors import Array
from queenly.engines.subboards.estimates import LONGEST_LIST, class_size, density, most_evens
from queenly.engines.subboards.kernels.joins import count_pairs, empty_matrix, join_for
from queenly.engines.subboards.kernels.lanes import Lanes, as_lanes
from queenly.engines.subboards.kernels.placements import placements, sub_board
from queenly.engines.subboards.kernels.products import LIMBS, SQUARE, add_products, safe_run
from queenly.engines.subboards.kernels.queries import as_queries
from queenly.engines.subboards.layers import Layer
from queenly.engines.workers import Stop

_MOST_CLASSES = 2048
_CACHED_CELLS = 1_000_000

_TOGETHER = {8: 8, 1: 32}  # lists laid out as one, by grain: only single lanes gain from more


class Part(NamedTuple):
    """Those terms of a unit whose columns are in these ranges of the layer's lists."""

    even_columns: range
    odd_columns: range


class _Held(NamedTuple):
    """A few neighbouring sets of even rows: their lanes, and what `add_products` needs."""

    evens: range
    lanes: list[Lanes]  # for each colour
    matrices: list[Array]  # for each colour: [a, class of lanes, class of queries]
    ends: list[int]  # of the even and the odd classes, for the last of `evens`
    weights: Array
    tied: Array
    kinds: Array  # [c, a]: 1 if c ties with a, 0 if it does not, and -1 if there is no such unit


def sum_units(
    layer: Layer, evens: range, odds: Sequence[int], stop: Stop, part: Part | None = None
) -> Iterator[tuple[int, Array]]:
    """For each c of `odds` in turn: (c, the subtotal of unit (a, c) for each a of `evens`)."""
    passes = list(_passes(layer, evens, part))
    totals = np.zeros((len(odds), len(evens), len(LIMBS)), np.int64)
    for done, (some_evens, some_columns) in enumerate(passes, 1):
        first = some_evens.start - evens.start
        joiner = _Joiner(layer, some_evens, some_columns, stop)
        for c, column in zip(odds, totals, strict=True):
            joiner.add_units(c, column[first : first + len(some_evens)])
            if stop[0]:
                return
            if done == len(passes):
                yield c, column.astype(object) @ LIMBS
        del joiner


def _passes(layer: Layer, evens: range, part: Part | None) -> Iterator[tuple[range, Part]]:
    """Cut the work into pieces that fit in memory. Up to n = 25 the columns stay whole."""
    (ee, oo), (eo, oe) = layer.queens
    _, even_end, odd_end = layer.ends(evens[-1])
    part = part or Part(range(even_end), range(odd_end))
    bands = (
        _cut(columns, min(_MOST_CLASSES, int(LONGEST_LIST / class_size(layer.n, queens))))
        for columns, queens in zip(part, (max(ee, oe), max(oo, eo)), strict=True)
    )
    for some_evens, even_band, odd_band in product(_cut(evens, most_evens(layer)), *bands):
        yield some_evens, Part(even_band, odd_band)


def _cut(whole: range, longest: int) -> list[range]:
    pieces = -(-len(whole) // longest)
    return [whole[len(whole) * i // pieces : len(whole) * (i + 1) // pieces] for i in range(pieces)]


class _Joiner:
    """One pass. Each pair here is for the colour of EE and OO, then that of EO and OE."""

    def __init__(self, layer: Layer, evens: range, part: Part, stop: Stop) -> None:
        self._layer, self._part, self._stop = layer, part, stop
        even_classes, odd_classes = layer.even_columns[part[0]], layer.odd_columns[part[1]]
        self._all_even, self._all_odd = (1 << (layer.n + 1) // 2) - 1, (1 << layer.n // 2) - 1
        self._lane_boards = (
            sub_board(layer.allowed, 0, 0, even_classes),
            sub_board(layer.allowed, 0, 1, odd_classes ^ self._all_odd),
        )
        self._query_boards = (
            sub_board(layer.allowed, 1, 1, odd_classes),
            sub_board(layer.allowed, 1, 0, even_classes ^ self._all_even),
        )
        cells = len(layer.even_columns) * len(layer.odd_columns)
        self._joins = [join_for(density(layer.n, queens), cells) for queens in layer.queens]
        self._ends = even_end, odd_end = self._within_part(*layer.ends(evens[-1])[1:])
        together = min(
            max(_TOGETHER[join.GRAIN] for join in self._joins),
            max(1, _CACHED_CELLS // max(1, even_end * odd_end)),
            max(1, most_evens(layer) // 4),
        )
        self._room = (
            empty_matrix(together * _in_squares(even_end), odd_end, layer.queens[0]),
            empty_matrix(together * _in_squares(odd_end), even_end, layer.queens[1]),
        )
        self._run = safe_run(*layer.queens[0], *layer.queens[1])
        self._held = [self._hold(some) for some in _cut(evens, together) if not stop[0]]

    def add_units(self, c: int, totals: Array) -> None:
        """Add this pass's terms of the units (a, c) to `totals`, which has a row for each a."""
        needed = [held for held in self._held if held.kinds[c, -1] >= 0 and all(held.ends)]
        if not needed:
            return
        rows = int(self._layer.odd_rows[c])
        oo = as_queries(self._query_boards[0], rows, self._ends[1])
        oe = as_queries(self._query_boards[1], rows ^ self._all_odd, self._ends[0])
        for evens, lanes, (same, mixed), ends, weights, tied, kinds in needed:
            count_pairs(self._joins[0], lanes[0], oo, ends[1], same, self._stop)
            count_pairs(self._joins[1], lanes[1], oe, ends[0], mixed, self._stop)
            own = totals[evens.start - self._held[0].evens.start :]
            add_products(same, mixed, self._run, weights, tied, kinds[c], own)

    def _hold(self, evens: range) -> _Held:
        layer, rows, columns = self._layer, self._layer.even_rows[evens], self._part.even_columns
        ends = np.array([self._within_part(*layer.ends(a)[1:]) for a in evens])
        lanes = [
            self._lanes(0, rows, ends[:, 0]),
            self._lanes(1, rows ^ self._all_even, ends[:, 1]),
        ]
        matrices = [
            room[: len(evens) * side].reshape(len(evens), side, room.shape[1])
            for room, side in zip(self._room, _in_squares(ends[-1]), strict=True)
        ]
        weights = np.zeros((len(evens), _in_squares(len(columns)), 2, 2), np.int64)
        weights[:, : len(columns)] = layer.weight(*np.ix_(evens, columns, (0, 1), (0, 1)))
        first_tied = [layer.first_tied(a) for a in evens]
        tied = np.stack([[self._within_part(0, o)[1] for o in first_tied], ends[:, 1]], axis=1)
        c = np.arange(len(layer.odd_rows))[:, None]
        kinds = np.where(c < [layer.ends(a)[0] for a in evens], c >= first_tied, -1)
        return _Held(evens, lanes, matrices, ends[-1].tolist(), weights, tied, kinds)

    def _lanes(self, colour: int, row_sets: Array, ends: Array) -> Lanes:
        lists = map(partial(placements, self._lane_boards[colour]), row_sets, ends)
        grain, facing = self._joins[colour].GRAIN, self._query_boards[colour]
        return as_lanes(lists, _in_squares(int(ends[-1])), grain, facing)

    def _within_part(self, e: int, o: int) -> tuple[int, int]:
        """Places in the layer's lists of columns, as places in this part's."""
        evens, odds = self._part
        return max(0, min(e, evens.stop) - evens.start), max(0, min(o, odds.stop) - odds.start)


def _in_squares(side: Any) -> Any:
    return side + -side % SQUARE

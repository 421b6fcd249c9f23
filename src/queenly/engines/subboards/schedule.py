"""Share the units of some layers among threads, and add them up."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from math import isqrt
from typing import NamedTuple

from queenly.engines.subboards.estimates import layer_seconds, unit_seconds
from queenly.engines.subboards.layers import Layer
from queenly.engines.subboards.units import most_evens, sum_units
from queenly.engines.workers import Progress, Stop, stream_tasks

_TALLEST = 32  # sets of even rows in a tile: more would save little listing
_SHORTEST_SECONDS = 0.02
_REPORT_SECONDS = 0.1


class Tile(NamedTuple):
    layer: Layer
    evens: range
    odds: range


def total(layers: Sequence[Layer], threads: int, progress: Progress | None) -> int:
    seconds = sum(map(layer_seconds, layers))
    count, done = 0, 0.0
    with closing(stream_tasks(_sum_tile, tiles(layers, threads), threads)) as results:
        for subtotal, cost in results:
            count, done = count + subtotal, done + cost
            if progress:
                progress(min(1.0, done / seconds))
    if progress:
        progress(1.0)
    return count


def tiles(layers: Sequence[Layer], threads: int) -> Iterator[Tile]:
    """Every unit once. Tiles shrink with the work left, so that the threads end together."""
    left = sum(map(layer_seconds, layers))
    for layer in sorted(layers, key=layer_seconds, reverse=True):
        top = len(layer.even_rows)
        while top:
            share = left if threads == 1 else max(_SHORTEST_SECONDS, left / (3 * threads))
            units = max(1, int(share / unit_seconds(layer, top - 1)))
            height = min(_TALLEST, most_evens(layer), max(1, isqrt(units // 2)))
            evens, odds = range(max(0, top - height), top), range(layer.ends(top - 1)[0])
            pieces = min(len(odds), -(-len(evens) * len(odds) // units))
            yield from (Tile(layer, evens, odds[i::pieces]) for i in range(pieces))
            left -= sum(layer.ends(a)[0] * unit_seconds(layer, a) for a in evens)
            top = evens.start


def _sum_tile(tile: Tile, stop: Stop) -> Iterator[tuple[int, float]]:
    """Subtotals as they come, each with the estimated seconds of the units in it."""
    costs = [(tile.layer.ends(a)[0], unit_seconds(tile.layer, a)) for a in tile.evens]
    count, cost, reported = 0, 0.0, 0.0
    for c, subtotals in sum_units(*tile, stop):
        count += sum(subtotals)
        cost += sum(seconds for end, seconds in costs if c < end)
        if time.monotonic() > reported + _REPORT_SECONDS:
            yield count, cost
            count, cost, reported = 0, 0.0, time.monotonic()
    yield count, cost

"""Share the units of some layers among threads, and add them up."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from queenly.engines.subboards.estimates import (
    announce,
    layer_seconds,
    tile_height,
    tile_seconds,
    unit_seconds,
)
from queenly.engines.subboards.layers import Layer
from queenly.engines.subboards.units import sum_units
from queenly.engines.workers import Progress, Stop, stream_tasks

_REPORT_SECONDS = 0.1


class Tile(NamedTuple):
    layer: Layer
    evens: range
    odds: range


def total(layers: Sequence[Layer], threads: int, progress: Progress | None) -> int:
    seconds = sum(map(layer_seconds, layers))
    announce(seconds)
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
    """Every unit once, the dearest first."""
    left = sum(map(layer_seconds, layers))
    for layer in sorted(layers, key=layer_seconds, reverse=True):
        top = len(layer.even_rows)
        while top:
            budget = tile_seconds(left, threads)
            evens = range(max(0, top - tile_height(layer, top - 1, budget)), top)
            odds = range(layer.ends(top - 1)[0])
            work = sum(layer.ends(a)[0] * unit_seconds(layer, a) for a in evens)
            pieces = min(len(odds), int(work / budget) + 1)
            yield from (Tile(layer, evens, odds[i::pieces]) for i in range(pieces))
            left, top = left - work, evens.start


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

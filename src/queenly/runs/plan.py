"""Cut a count into numbered tasks. Checkpoints depend on this: see docs/checkpoint-format.md.

A task is a rectangle of the units of one layer. Nothing here depends on a kernel, a machine or
a float, so any release can finish or audit a run that another began.
"""

from bisect import bisect_right
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from queenly.engines.subboards.estimates import unit_seconds
from queenly.engines.subboards.layers import Layer, empty_board_layers

VERSION = 1

_TASKS = 1000
_MOST_UNITS = {24: 1024, 25: 400, 26: 64, 27: 25, 28: 6, 29: 2, 30: 1}  # a few minutes' worth
_SMALLEST_SPLIT = 4


class Strip(NamedTuple):
    """The tasks that share a range of a, each with the next `width` values of c."""

    layer: Layer
    evens: range
    width: int
    tasks: range

    def odds(self, task: int) -> range:
        first = self.tasks.index(task) * self.width
        return range(first, min(first + self.width, self.layer.ends(self.evens[-1])[0]))


class Plan:
    """A board too small to split has no strips, and one task: its whole count."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.strips = _strips(n) if n >= _SMALLEST_SPLIT else []
        self.tasks = range(self.strips[-1].tasks.stop if self.strips else 1)

    def strip_of(self, task: int) -> Strip:
        return self.strips[bisect_right(self.strips, task, key=lambda strip: strip.tasks.stop)]

    def shard(self, index: int, shards: int) -> range:
        """Neighbouring tasks cost about the same, so dealing them out in turn is fair."""
        return self.tasks[index::shards]

    def seconds(self) -> NDArray[np.float64]:
        """An estimate for each task, for pacing. It is no part of the format."""
        seconds = np.ones(len(self.tasks))
        for layer, evens, _, tasks in self.strips:
            work = sum(layer.ends(a)[0] * unit_seconds(layer, a) for a in evens)
            seconds[tasks.start : tasks.stop] = work / len(tasks)
        return seconds


@lru_cache(maxsize=4)
def plan_for(n: int) -> Plan:
    return Plan(n)


def _strips(n: int) -> list[Strip]:
    layers = empty_board_layers(n)
    units = sum(layer.ends(a)[0] for layer in layers for a in range(len(layer.even_rows)))
    area = max(1, min(units // _TASKS, _MOST_UNITS.get(n, units)))
    height = isqrt(area)
    width = area // height
    strips, first = [], 0
    for layer in layers:
        for top in range(0, len(layer.even_rows), height):
            evens = range(top, min(top + height, len(layer.even_rows)))
            count = -(-layer.ends(evens[-1])[0] // width)
            strips.append(Strip(layer, evens, width, range(first, first + count)))
            first += count
    return strips

"""Count queens by four sub-boards, as docs/counting.md explains.

    layers.py      the terms of the sum and their weights
    schedule.py    shares the units among threads
    units.py       sums a rectangle of units, with kernels/
    estimates.py   rough sizes and times

NumPy and Numba load on first use.
"""

from collections.abc import Sequence

from queenly.engines.workers import Progress

MAX_SIZE = 30
"""Up to here a placement's diagonals, with one bit for padding, fit in a signed word."""


def count_queens(n: int, *, threads: int, progress: Progress | None = None) -> int:
    """The solutions of an empty board, for n from 2 to `MAX_SIZE`."""
    from queenly.engines.subboards.layers import empty_board_layers
    from queenly.engines.subboards.schedule import total

    return total(empty_board_layers(n), threads, progress)


def count_start(allowed: Sequence[int], *, threads: int, progress: Progress | None = None) -> int:
    """The solutions in which each row's queen takes one of that row's mask of columns."""
    from queenly.engines.subboards.layers import start_layers
    from queenly.engines.subboards.schedule import total

    return total(start_layers(allowed), threads, progress)


def start_seconds(allowed: Sequence[int]) -> float:
    """About how long `count_start` takes on one thread."""
    from queenly.engines.subboards.estimates import layer_seconds
    from queenly.engines.subboards.layers import start_layers

    return sum(map(layer_seconds, start_layers(allowed)))

"""The join for a colour in which few pairs survive: pick them out one by one.

Lanes need not be grouped by class here, so they cluster far better than in the dense join.
"""

import numpy as np

from queenly.engines.native.bits import lowest_bit, signed, stopped
from queenly.engines.native.jit import kernel, lean
from queenly.engines.native.vectors import (
    BITS,
    WORDS,
    Array,
    aligned,
    increment,
    item,
    nonzero_words,
    store,
)
from queenly.engines.subboards.kernels.lanes import Lanes
from queenly.engines.subboards.kernels.queries import Queries, class_vector, survivors, turn_to

GRAIN = 1
_BATCH = 64  # queries: one for each bit of a word
_WAITING = 1024  # survivors


@kernel
def add_pairs(lanes: Lanes, queries: Queries, classes: int, pairs: Array, stop: bytearray) -> None:
    words, cells = aligned(signed(WORDS)), np.empty(_WAITING + _BATCH * BITS, np.uint32)
    chosen = signed(0)
    for block in range(len(lanes.shared)):
        if stopped(stop):
            break
        chosen = turn_to(block, lanes, queries, classes, chosen)
        _add_block(queries.table, queries.chosen, chosen, lanes.rows[block], pairs, words, cells)


@lean
def _add_block(
    table: Array, records: Array, size: int, rows: Array, pairs: Array, words: Array, cells: Array
) -> None:
    waiting = 0
    for first in range(0, size, _BATCH):
        last = first + _BATCH if first + _BATCH < size else size
        if len(table) == 3:
            hits = _sift(table, records, signed(3), first, last)
        elif len(table) == 4:
            hits = _sift(table, records, signed(4), first, last)
        else:
            hits = _sift(table, records, len(table), first, last)
        while hits:
            query = last - 1 - lowest_bit(hits)
            lanes = survivors(table, records, len(table), query)
            column, occupied = (
                class_vector(records, len(table), query) // WORDS,
                nonzero_words(lanes),
            )
            store(words, 0, lanes)
            while occupied:
                word = item(words, lowest_bit(occupied))
                while word:
                    row = item(rows, lowest_bit(occupied) * 64 + lowest_bit(word))
                    cells[np.uint64(waiting)] = row * pairs.shape[1] + column
                    word, waiting = word & word - 1, waiting + 1
                occupied &= occupied - 1
            hits &= hits - 1
        # Nearly every cell misses the cache. In a tight loop, many misses are served at once.
        if waiting >= _WAITING or last == size:
            for i in range(waiting):
                increment(pairs, item(cells, i))
            waiting = 0


@lean
def _sift(table: Array, records: Array, lookups: int, first: int, last: int) -> int:
    """A bit for each query, with the last one lowest: set if it leaves any lane standing."""
    hits = 0
    for query in range(first, last):
        hits = 2 * hits + (nonzero_words(survivors(table, records, lookups, query)) != 0)
    return hits

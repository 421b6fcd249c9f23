"""The join for a colour in which few pairs survive: pick them out one by one.

Lanes need not be grouped by class here, so they cluster far better than in the dense join.
Whether a pair survives is as good as random, so no branch depends on it: a result is always
written, and kept by moving a cursor past it.
"""

import numpy as np

from queenly.engines.native.bits import lowest_bit, popcount, signed, stopped
from queenly.engines.native.jit import kernel, lean
from queenly.engines.native.vectors import WORDS, Array, item, nonzero_words, put_eight, store
from queenly.engines.subboards.kernels.lanes import Lanes
from queenly.engines.subboards.kernels.queries import Queries, class_vector, survivors, turn_to

GRAIN = 1
_BATCH = 64  # queries whose survivors are picked out together

_SET_BITS = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.uint8)
"""For each byte, the positions of its set bits, followed by the other positions."""


@kernel
def add_pairs(lanes: Lanes, queries: Queries, classes: int, pairs: Array, stop: bytearray) -> None:
    words, queue = np.empty(_BATCH * WORDS, np.int64), np.empty(_BATCH * WORDS, np.uint16)
    table, records, hits = queries.table, queries.chosen, np.empty(queries.starts[-1], np.uint32)
    chosen = signed(0)
    for block in range(len(lanes.shared)):
        if stopped(stop):
            break
        chosen = turn_to(block, lanes, queries, classes, chosen)
        if len(table) == 3:
            found = _sift(table, records, signed(3), chosen, hits)
        elif len(table) == 4:
            found = _sift(table, records, signed(4), chosen, hits)
        elif len(table) == 5:
            found = _sift(table, records, signed(5), chosen, hits)
        else:
            found = _sift(table, records, len(table), chosen, hits)
        _pick_out(table, records, hits[:found], lanes.rows[block], pairs, words, queue)


@lean
def _sift(table: Array, records: Array, lookups: int, size: int, hits: Array) -> int:
    """List the queries that leave any lane standing."""
    found = 0
    for query in range(size):
        hits[np.uint64(found)] = query
        found += nonzero_words(survivors(table, records, lookups, query)) != 0
    return found


@lean
def _pick_out(
    table: Array, records: Array, hits: Array, rows: Array, pairs: Array, words: Array, queue: Array
) -> None:
    """Queue every word that holds a survivor, then take one from each until none is left."""
    for first in range(0, len(hits), _BATCH):
        waiting = 0
        for i in range(len(hits[first : first + _BATCH])):
            lanes = survivors(table, records, len(table), item(hits, first + i))
            store(words, i * WORDS, lanes)
            put_eight(queue, waiting, _SET_BITS, nonzero_words(lanes) * 8, i * WORDS)
            waiting += popcount(nonzero_words(lanes))
        while waiting:
            kept = 0
            for i in range(waiting):
                at = item(queue, i)
                word, query = item(words, at), item(hits, first + at // WORDS)
                row = item(rows, at % WORDS * 64 + lowest_bit(word))
                pairs[row, class_vector(records, len(table), query) // WORDS] += 1
                words[at], queue[np.uint64(kept)] = word & word - 1, at
                kept += word & word - 1 != 0
            waiting = kept

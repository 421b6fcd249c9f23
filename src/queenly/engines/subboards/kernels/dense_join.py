"""The join for a colour in which many pairs survive: count them 512 at a time.

Each byte of a block holds eight lanes of one class, so bytewise popcounts, added up for each
class of queries, count pairs by class. A group of sixteen such sums is then turned on its side,
so that each byte's counts reach its row of the matrix in one addition.

                  byte 0   byte 1   …
    query class 0    3        0             pairs[row of byte 0, 0:16] += 3, 1, …
    query class 1    1        2        →    pairs[row of byte 1, 0:16] += 0, 2, …
    …
"""

import numpy as np

from queenly.engines.native.bits import signed, stopped
from queenly.engines.native.jit import kernel, lean
from queenly.engines.native.vectors import (
    BYTES,
    WORDS,
    Array,
    add_sixteen,
    aligned,
    byte_counts,
    full_bytes,
    item,
    load,
    store,
    zeros,
    zip_high,
    zip_low,
)
from queenly.engines.subboards.kernels.lanes import Lanes
from queenly.engines.subboards.kernels.queries import (
    GROUP,
    Queries,
    class_vector,
    survivors,
    turn_to,
)

GRAIN = 8
_ALWAYS_FITS = 31  # queries: 31 × 8 < 255


@kernel
def add_pairs(lanes: Lanes, queries: Queries, classes: int, pairs: Array, stop: bytearray) -> None:
    counts, turned = aligned(GROUP * WORDS), aligned(2 * GROUP * WORDS).view(np.uint8)
    chosen = signed(0)
    for block in range(len(lanes.shared)):
        if stopped(stop):
            break
        chosen = turn_to(block, lanes, queries, classes, chosen)
        _add_block(queries.table, queries.chosen, chosen, lanes.rows[block], pairs, counts, turned)


@lean
def _add_block(
    table: Array, records: Array, size: int, rows: Array, pairs: Array, counts: Array, turned: Array
) -> None:
    first = signed(0)
    while first < size:
        group = class_vector(records, len(table), first) // WORDS & -GROUP
        end = _end_of_group(records, len(table), first, size, group)
        last = end
        while first < end:
            if _tally(table, records, first, last, group, counts):
                _add_to_matrix(counts, turned, rows, pairs, group)
                first = last
            last = first + _ALWAYS_FITS if first + _ALWAYS_FITS < end else end  # seldom needed


@lean
def _end_of_group(records: Array, lookups: int, inside: int, end: int, group: int) -> int:
    size = end - inside
    while size > 1:
        middle = class_vector(records, lookups, inside + size // 2)
        inside += size // 2 * (middle < (group + GROUP) * WORDS)
        size -= size // 2
    return inside + 1


@lean
def _tally(table: Array, records: Array, first: int, last: int, group: int, counts: Array) -> bool:
    """Count by class of query and byte of lanes. False if a count may have stuck at 255."""
    for i in range(GROUP):
        store(counts, i * WORDS, zeros())
    if len(table) == 2:
        _count(table, records, signed(2), first, last, group, counts)
    elif len(table) == 3:
        _count(table, records, signed(3), first, last, group, counts)
    elif len(table) == 4:
        _count(table, records, signed(4), first, last, group, counts)
    else:
        _count(table, records, len(table), first, last, group, counts)
    full = 0
    for i in range(GROUP):
        full |= full_bytes(load(counts, i * WORDS))
    return full == 0


@lean
def _count(
    table: Array, records: Array, lookups: int, first: int, last: int, group: int, counts: Array
) -> None:
    for query in range(first, last):
        at = class_vector(records, lookups, query) - group * WORDS
        found = byte_counts(survivors(table, records, lookups, query))
        store(counts, at, load(counts, at) + found)


@lean
def _add_to_matrix(counts: Array, turned: Array, rows: Array, pairs: Array, group: int) -> None:
    # Four perfect shuffles of 16 vectors transpose each of their squares of 16 × 16 bytes.
    _shuffle_twice(counts, WORDS, turned[GROUP * BYTES :])
    _shuffle_twice(turned[GROUP * BYTES :], BYTES, turned)
    for square in range(0, BYTES, GROUP):
        for i in range(GROUP):
            row = item(rows, (square + i) * GRAIN)
            add_sixteen(pairs, row * pairs.shape[1] + group, turned, i * BYTES + square)


@lean
def _shuffle_twice(source: Array, per_vector: int, target: Array) -> None:
    for i in range(4):
        a, b = load(source, i * per_vector), load(source, (i + 4) * per_vector)
        c, d = load(source, (i + 8) * per_vector), load(source, (i + 12) * per_vector)
        a, b, c, d = zip_low(a, c), zip_low(b, d), zip_high(a, c), zip_high(b, d)
        store(target, 4 * i * BYTES, zip_low(a, b))
        store(target, (4 * i + 1) * BYTES, zip_high(a, b))
        store(target, (4 * i + 2) * BYTES, zip_low(c, d))
        store(target, (4 * i + 3) * BYTES, zip_high(c, d))

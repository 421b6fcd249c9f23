"""The other side of a join: placements that are looked up, one at a time, in a block's table.

For each pair of the queries' rows, and each two columns that those rows may take, the table
holds the lanes that neither queen attacks. So six queens take three look-ups:

    record      class │  rows 0, 1  │  rows 2, 3  │  rows 4, 5
                             ↓             ↓             ↓
    survivors           table[0, …] & table[1, …] & table[2, …]      512 lanes at once
"""

from typing import NamedTuple

import numpy as np

from queenly.engines.native.bits import lowest_bit, signed
from queenly.engines.native.jit import kernel, lean
from queenly.engines.native.vectors import (
    BITS,
    WORDS,
    Array,
    Vector,
    aligned,
    copy_sixteen_bytes,
    item,
    load,
    nonzero_words,
    store,
)
from queenly.engines.subboards.kernels.lanes import Lanes
from queenly.engines.subboards.kernels.placements import SubBoard, class_of, placements
from queenly.engines.subboards.kernels.planes import free_planes

GROUP = 16
"""Queries are sorted by groups of this many classes, then by their central diagonals."""

_CENTRAL = 6  # diagonals


class Queries(NamedTuple):
    records: Array  # for each query, in words: its class's vector, then its table entries
    starts: Array  # where each group starts, and where the last one ends
    free: Array  # see `free_planes`
    rows: Array  # for each row: its first square's two diagonals, and how many squares it has
    table: Array  # one block's table
    chosen: Array  # the records of the queries that the block needs


def as_queries(board: SubBoard, row_set: int, classes: int) -> Queries:
    diagonals = enumerate(board.diagonals.tolist())
    rows = [(major, minor, board.width) for i, (major, minor) in diagonals if row_set >> i & 1]
    lookups = max(2, (len(rows) + 1) // 2)
    # A row that makes up the numbers has one square, which attacks only the padding.
    rows += [(2 * board.n, 2 * board.n, 1)] * (2 * lookups - len(rows))
    table = aligned(lookups * board.width**2 * WORDS).reshape(lookups, -1)
    listed = placements(board, row_set, classes)
    masks, records, starts = _sort(*listed, classes, board.n, *table.shape)
    free, group_starts = free_planes(masks, board.n), starts[:: 1 << _CENTRAL].copy()
    return Queries(records, group_starts, free, np.array(rows), table, np.empty_like(records))


@kernel
def _sort(
    masks: Array, codes: Array, classes: int, n: int, lookups: int, stride: int
) -> tuple[Array, Array, Array]:
    """A counting sort, which brings together the queries that a block is likely to need."""
    starts = np.zeros(((classes + GROUP - 1) // GROUP << _CENTRAL) + 1, np.int64)
    keys = np.empty(len(masks), np.uint16)
    for i in range(len(masks)):
        majors, minors = masks[i] >> n // 2 - 1, masks[i] >> n + n // 2 - 1
        central = (majors & 2) << 4 | (minors & 2) << 3 | (majors & 1) << 3 | (minors & 1) << 2
        central |= (majors & 4) >> 1 | (minors & 4) >> 2
        keys[i] = signed(class_of(codes[i])) // GROUP << _CENTRAL | central
    for i in range(len(masks)):
        starts[keys[i]] += 1
    for key in range(1, len(starts)):
        starts[key] += starts[key - 1]
    sorted_masks = np.empty(len(masks), np.int64)
    records = np.empty(len(masks) * (1 + lookups) + 8, np.uint16)  # 8: `_choose` copies too much
    for i in range(len(masks)):
        at = starts[keys[i]] = starts[keys[i]] - 1
        sorted_masks[np.uint64(at)] = masks[i]
        records[np.uint64(at * (1 + lookups))] = class_of(codes[i]) * np.uint64(WORDS)
        for pair in range(lookups):
            entry = pair * stride + (codes[i] >> 8 * pair & 255) * WORDS
            records[np.uint64(at * (1 + lookups) + 1 + pair)] = entry
    return sorted_masks, records, starts


@lean
def turn_to(block: int, lanes: Lanes, queries: Queries, classes: int, chosen: int) -> int:
    """Make `queries.chosen` and `queries.table` serve the next block. Says how many are chosen.

    Only the first so many classes take part. `chosen` is what the block before this one gave.
    """
    if block == 0 or lanes.shared[block] != lanes.shared[block - 1]:
        chosen = _choose(queries, classes, lanes.shared[block])
    if chosen:
        _fill_table(queries.table, queries.rows, lanes.free[block])
    return chosen


@lean
def _choose(queries: Queries, classes: int, shared: int) -> int:
    """Copy out the queries, of the first so many classes, that avoid all of these diagonals."""
    diagonals, fields, size = queries.free.shape[1], 1 + len(queries.table), 0
    count, passing = queries.starts[(classes + GROUP - 1) // GROUP], queries.table  # free for now
    for block in range((count + BITS - 1) // BITS):
        avoiding, left = load(queries.free, (block * diagonals + diagonals - 1) * WORDS), shared
        while left:
            avoiding = avoiding & load(queries.free, (block * diagonals + lowest_bit(left)) * WORDS)
            left &= left - 1
        store(passing, 0, avoiding)
        words = nonzero_words(avoiding)
        while words:
            first, bits = block * BITS + lowest_bit(words) * 64, item(passing, lowest_bit(words))
            while bits:
                at = (first + lowest_bit(bits)) * fields
                if item(queries.records, at) < classes * WORDS:
                    copy_sixteen_bytes(queries.chosen, size, queries.records, at)
                    size += fields
                bits &= bits - 1
            words &= words - 1
    return size // fields


@lean
def _fill_table(table: Array, rows: Array, free: Array) -> None:
    for pair in range(len(table)):
        major, minor, width = rows[2 * pair, 0], rows[2 * pair, 1], rows[2 * pair, 2]
        for j in range(rows[2 * pair + 1, 2]):
            below = _unattacked(free, rows[2 * pair + 1, 0] + j, rows[2 * pair + 1, 1] + j)
            first = pair * table.shape[1] + j * width * WORDS
            for i in range(width):
                store(table, first + i * WORDS, below & _unattacked(free, major + i, minor + i))


@lean
def _unattacked(free: Array, major: int, minor: int) -> Vector:
    lanes: Vector = load(free, major * WORDS) & load(free, minor * WORDS)
    return lanes


@lean
def class_vector(records: Array, lookups: int, query: int) -> int:
    """A query's class times `WORDS`: its place in an array with one vector for each class."""
    return signed(item(records, query * (1 + lookups)))


@lean
def survivors(table: Array, records: Array, lookups: int, query: int) -> Vector:
    """The lanes that share no diagonal with a query. Far quicker if `lookups` is a constant."""
    first = query * (1 + lookups) + 1
    lanes: Vector = load(table, item(records, first)) & load(table, item(records, first + 1))
    if lookups > 2:  # written out, because LLVM leaves even so short a loop rolled
        lanes = lanes & load(table, item(records, first + 2))
        if lookups > 3:
            lanes = lanes & load(table, item(records, first + 3))
            for pair in range(4, lookups):
                lanes = lanes & load(table, item(records, first + pair))
    return lanes

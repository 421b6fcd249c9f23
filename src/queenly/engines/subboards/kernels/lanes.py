"""One side of a join: placements laid out one to a bit, in blocks of 512 lanes.

Lanes are clustered so that all in a block share a few diagonals. A query that uses one of
those skips the block whole, and where the colour is crowded nearly every query does. Longer
lists cluster better, so the lists of several sets of rows are laid out together.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from queenly.engines.native.bits import signed
from queenly.engines.native.jit import kernel, lean
from queenly.engines.native.vectors import BITS, Array
from queenly.engines.subboards.kernels.placements import Placements, SubBoard, class_of
from queenly.engines.subboards.kernels.planes import PADDING, free_planes

_SAMPLE = 128  # lanes that choose the diagonal of a split


class Lanes(NamedTuple):
    free: Array  # see `free_planes`
    shared: Array  # for each block, the diagonals that all of its lanes use
    rows: Array  # [block, lane]: its row in the matrix of pairs: one for each list and class


def as_lanes(lists: Iterable[Placements], classes: int, grain: int, facing: SubBoard) -> Lanes:
    """Lanes in aligned runs of `grain`, each run from one class of one list.

    They are clustered for queries from the sub-board `facing`.
    """
    n = facing.n
    runs = [_in_runs(*listed, classes, grain) for listed in lists]
    missing = -sum(len(masks) for masks, _ in runs) % BITS
    masks = np.concatenate([*(masks for masks, _ in runs), np.full(missing, PADDING)])
    rows = [ranks + i * classes for i, (_, ranks) in enumerate(runs)]
    lane_rows = np.concatenate([*rows, np.zeros(missing, np.uint16)])
    del runs, rows
    scratch = np.empty_like(masks), np.empty_like(lane_rows), np.empty((128, 3), np.int64)
    _cluster(masks, lane_rows, grain, facing.demand, *scratch, np.empty(64, np.int64))
    shared = np.bitwise_and.reduce(masks.reshape(-1, BITS), axis=1) & (1 << 2 * n + 1) - 1
    return Lanes(free_planes(masks, n), shared, lane_rows.reshape(-1, BITS))


@kernel
def _in_runs(masks: Array, codes: Array, classes: int, grain: int) -> tuple[Array, Array]:
    """A counting sort by class, which pads each class to a whole number of runs."""
    cursors, size = np.zeros(classes, np.int64), 0
    for code in codes:
        cursors[class_of(code)] += 1
    for rank in range(classes):
        cursors[rank], size = size, size + (cursors[rank] + grain - 1 & -grain)
    sorted_masks, ranks = np.empty(size, np.int64), np.empty(size, np.uint16)
    for i in range(len(masks)):
        at = np.uint64(cursors[class_of(codes[i])])
        sorted_masks[at], ranks[at] = masks[i], class_of(codes[i])
        cursors[class_of(codes[i])] += 1
    for rank in range(classes):
        for lane in range(cursors[rank], cursors[rank] + grain - 1 & -grain):
            sorted_masks[lane], ranks[lane] = PADDING, rank
    return sorted_masks, ranks


@kernel
def _cluster(
    masks: Array,
    rows: Array,
    grain: int,
    demand: Array,
    spare_masks: Array,
    spare_rows: Array,
    stack: Array,
    uses: Array,
) -> None:
    """Split the lanes by their busiest diagonal, then each part again, down to single blocks."""
    first, last, tried, depth = 0, len(masks), signed(0), 0
    while True:
        cut, part_masks, part_rows = first, masks[first:last], rows[first:last]
        diagonal = _busiest(part_masks, tried, demand, uses) if last - first > BITS else 0
        if diagonal:
            cut += _split(part_masks, part_rows, diagonal, grain, spare_masks, spare_rows)
        if cut > first:
            tried |= diagonal
            stack[depth, 0], stack[depth, 1], stack[depth, 2] = cut, last, tried
            last, depth = cut, depth + 1
        elif depth:
            depth -= 1
            first, last, tried = stack[depth, 0], stack[depth, 1], stack[depth, 2]
        else:
            return


@lean
def _busiest(masks: Array, tried: int, demand: Array, uses: Array) -> int:
    """The bit of the untried diagonal that parts most pairs, or 0 if none would fill a block."""
    for diagonal in range(64):
        uses[diagonal] = 0
    for i in range(_SAMPLE):
        mask = masks[i * len(masks) // _SAMPLE]
        if mask != PADDING:
            for diagonal in range(64):
                uses[diagonal] += signed(np.uint64(mask & ~tried) >> np.uint64(diagonal)) & 1
    best, most = 0, 0
    for diagonal in range(64):
        fills_a_block = uses[diagonal] * len(masks) >= BITS * _SAMPLE
        if fills_a_block and uses[diagonal] * demand[diagonal] > most:
            best, most = 1 << diagonal, uses[diagonal] * demand[diagonal]
    return best


@lean
def _split(
    masks: Array, rows: Array, diagonal: int, grain: int, spare_masks: Array, spare_rows: Array
) -> int:
    """Move whole blocks of lanes that use a diagonal to the front, and say how many moved."""
    front, back, lane = 0, 0, 0
    while lane < len(masks):
        row = rows[lane]
        while lane < len(masks) and (grain == 1 or rows[np.uint64(lane)] == row):
            mask, own_row = masks[np.uint64(lane)], rows[np.uint64(lane)]
            masks[np.uint64(front)], rows[np.uint64(front)] = mask, own_row
            spare_masks[np.uint64(back)], spare_rows[np.uint64(back)] = mask, own_row
            moves = mask & diagonal != 0
            front, back, lane = front + moves, back + 1 - moves, lane + 1
        while front & grain - 1:  # a class moves whole runs only
            front -= 1
            spare_masks[back], spare_rows[back] = masks[front], rows[front]
            back += 1
    for i in range(back):
        masks[np.uint64(front + i)], rows[np.uint64(front + i)] = spare_masks[i], spare_rows[i]
    return front & -BITS

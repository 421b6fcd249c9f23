"""Turn masks on their side: one vector for each diagonal, with one bit for each placement."""

import numpy as np

from queenly.engines.native.jit import kernel, lean
from queenly.engines.native.vectors import WIDE_BITS, WIDE_WORDS, Array, aligned, load_wide, store

PADDING = -1
"""The mask of a placement that is not there. It clashes with everything."""


def free_planes(masks: Array, n: int) -> Array:
    """[block, diagonal]: which of the block's placements leave that diagonal free.

    Diagonal 2n is on no board, so it is free for every placement but the padding.
    """
    blocks, diagonals = -(-len(masks) // WIDE_BITS), 2 * n + 1
    planes = aligned(blocks * diagonals * WIDE_WORDS).reshape(blocks, diagonals, WIDE_WORDS)
    _fill(planes, masks, aligned(64 * WIDE_WORDS).reshape(64, WIDE_WORDS))
    return planes


@kernel
def _fill(planes: Array, masks: Array, squares: Array) -> None:
    for block in range(len(planes)):
        for word in range(WIDE_WORDS):
            for bit in range(64):
                i = block * WIDE_BITS + word * 64 + bit
                squares[bit, word] = ~(masks[np.uint64(i)] if i < len(masks) else PADDING)
        _transpose_bits(squares)
        for diagonal in range(planes.shape[1]):
            at = (block * planes.shape[1] + diagonal) * WIDE_WORDS
            store(planes, at, load_wide(squares, diagonal * WIDE_WORDS))


@lean
def _transpose_bits(squares: Array) -> None:
    """Mirror sixteen squares of 64 × 64 bits: swap two quarters, then two of each quarter, …"""
    side, low = 32, 0xFFFFFFFF
    while side:
        for pair in range(32):
            upper, lower = squares[pair + (pair & -side)], squares[pair + (pair & -side) + side]
            for word in range(WIDE_WORDS):
                swapped = (upper[word] >> side ^ lower[word]) & low
                upper[word] ^= swapped << side
                lower[word] ^= swapped
        side //= 2
        low ^= low << side

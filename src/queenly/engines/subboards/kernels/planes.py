"""Turn masks on their side: one vector for each diagonal, with one bit for each placement."""

import numpy as np

from queenly.engines.native.jit import kernel, lean
from queenly.engines.native.vectors import BITS, BYTES, WORDS, Array, aligned, load, store

PADDING = -1
"""The mask of a placement that is not there. It clashes with everything."""


def free_planes(masks: Array, n: int) -> Array:
    """[block, diagonal]: which of the block's 512 placements leave that diagonal free.

    Diagonal 2n is on no board, so it is free for every placement but the padding.
    """
    blocks, diagonals = -(-len(masks) // BITS), 2 * n + 1
    planes = aligned(blocks * diagonals * WORDS).reshape(blocks, diagonals, WORDS)
    _fill(planes, masks, aligned(64 * WORDS).reshape(64, WORDS))
    return planes


@kernel
def _fill(planes: Array, masks: Array, squares: Array) -> None:
    for block in range(len(planes)):
        for word in range(WORDS):
            for bit in range(64):
                i = block * BITS + word * 64 + bit
                squares[bit, word] = ~(masks[np.uint64(i)] if i < len(masks) else PADDING)
        _transpose_bits(squares)
        for diagonal in range(planes.shape[1]):
            at = (block * planes.shape[1] + diagonal) * WORDS
            store(planes, at, load(squares, diagonal * WORDS))


@lean
def _transpose_bits(squares: Array) -> None:
    """Mirror eight squares of 64 × 64 bits: swap two quarters, then two of each quarter, …"""
    side, low = BYTES // 2, 0xFFFFFFFF
    while side:
        for pair in range(32):
            upper, lower = squares[pair + (pair & -side)], squares[pair + (pair & -side) + side]
            for word in range(WORDS):
                swapped = (upper[word] >> side ^ lower[word]) & low
                upper[word] ^= swapped << side
                lower[word] ^= swapped
        side //= 2
        low ^= low << side

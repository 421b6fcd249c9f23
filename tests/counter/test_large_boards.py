"""Boards too large to count in a test: their parts, and the bounds that rule out overflow."""

from math import factorial, prod
from random import Random

import numpy as np
import pytest

from queenly.engines.subboards import MAX_SIZE, units
from queenly.engines.subboards.kernels.joins import empty_matrix
from queenly.engines.subboards.kernels.placements import MAX_QUEENS
from queenly.engines.subboards.kernels.products import LIMBS, add_products, safe_run
from queenly.engines.subboards.layers import empty_board_layers, start_layers
from queenly.engines.subboards.units import Part, sum_units
from queenly.runs.scalar import unit_subtotal

RUNNING = bytearray(1)


def both_ways(layer, a, c, part):
    ((_, (fast,)),) = sum_units(layer, range(a, a + 1), [c], RUNNING, part)
    return fast, unit_subtotal(layer, a, c, *part, RUNNING)


@pytest.mark.parametrize("n", range(23, MAX_SIZE + 1))
def test_sampled_terms_equal_a_scalar_count(n):
    random, nonzero = Random(n), set()
    for layer in empty_board_layers(n):
        for _ in range(4):
            a = random.randrange(len(layer.even_rows) // 2, len(layer.even_rows))
            c, e, o = (random.randrange(1, end) for end in layer.ends(a))
            fast, scalar = both_ways(layer, a, c, Part(range(e - 1, e + 1), range(o, o + 1)))
            assert fast == scalar
            nonzero |= {layer.k} if fast else set()
    assert len(nonzero) >= 2


@pytest.mark.parametrize(("n", "k"), [(23, 5), (24, 5)])
def test_a_whole_unit_equals_a_scalar_count(n, k):
    (layer,) = [layer for layer in empty_board_layers(n) if layer.k == k]
    a = len(layer.even_rows) // 8
    fast, scalar = both_ways(layer, a, a, Part(*map(range, layer.ends(a)[1:])))
    assert fast == scalar > 0


@pytest.mark.parametrize("n", range(2, MAX_SIZE + 1))
def test_no_counter_can_overflow(n):
    """A class of q queens has at most q! placements. Starts have every layer there is."""
    assert 2 * n + 1 < 63
    for layer in start_layers([(1 << n) - 1] * n):
        cells = [prod(map(factorial, queens)) for queens in layer.queens]
        for queens, most in zip(layer.queens, cells, strict=True):
            assert max(queens) <= MAX_QUEENS
            assert most <= np.iinfo(empty_matrix(1, 1, queens).dtype).max
        assert 0 < safe_run(*layer.queens[0], *layer.queens[1]) * prod(cells) < 2**63
        # Each limb gains less than 8 × 2³² from each run of products.
        assert len(layer.even_columns) * len(layer.odd_columns) * 8 * 2**32 < 2**63
    assert units._MOST_CLASSES * max(*units._TOGETHER.values()) <= 2**16


def test_products_are_exact_past_64_bits():
    most, run = factorial(11) * factorial(4), safe_run(11, 11, 4, 4)
    cells, weights = np.full((1, 48, 48), most, np.uint32), np.full((1, 48, 2, 2), 8)
    weights[..., 1], totals = 2, np.zeros((1, len(LIMBS)), np.int64)
    add_products(cells, cells, run, weights, np.array([[46, 48]]), np.array([0]), totals)
    assert totals[0].astype(object) @ LIMBS == 48 * (46 * 8 + 2 * 2) * most**2

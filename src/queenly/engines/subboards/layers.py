"""The terms of the sum: which sets of lines there are, and what each term weighs.

This is the mathematics alone. Checkpoints store sums of units, so the order of the sets and the
weights are part of their format.

A layer is all the terms with k queens on even rows and even columns. A term is (a, c, e, o):
the places, in the layer's four lists, of the even rows, odd rows, even columns and odd columns
that the queens of that colour use. A unit is all the terms with one (a, c). A set of lines is a
bit mask: bit i is line 2i among the even lines, and line 2i + 1 among the odd ones.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

Sets = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Layer:
    """With no symmetry, every term counts once."""

    allowed: NDArray[np.int64]  # n × n, with 1 where a queen may stand
    k: int
    even_rows: Sets
    odd_rows: Sets
    even_columns: Sets
    odd_columns: Sets

    @property
    def n(self) -> int:
        return len(self.allowed)

    @property
    def queens(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """How many stand on (EE, OO), which are one colour, and on (EO, OE), the other."""
        return queens_by_colour(self.n, self.k)

    def ends(self, a: int) -> tuple[int, int, int]:
        """Where c, e and o end for this a. None of them falls as a rises."""
        return len(self.odd_rows), len(self.even_columns), len(self.odd_columns)

    def first_tied(self, a: int) -> int:
        """From this place on, a set of odd lines ties with a."""
        return 1 << self.n

    def weight(self, a: Any, e: Any, c_tied: Any, o_tied: Any) -> Any:
        """How many terms of the plain sum this one stands for. It takes arrays too."""
        return 1


@dataclass(frozen=True, eq=False)
class EvenLayer(Layer):
    """Even n. A symmetry can bring any of the four sets to the front, so a ranks highest.

    The mirror pairs this layer with layer n/2 − k. When that is this layer, a set and its
    complement share a rank, and only one of the two is taken for a.
    """

    per_rank: int

    def ends(self, a: int) -> tuple[int, int, int]:
        end = (a + 1) * self.per_rank
        return end, end, end

    def first_tied(self, a: int) -> int:
        return a * self.per_rank

    def weight(self, a: Any, e: Any, c_tied: Any, o_tied: Any) -> Any:
        # The sets that tie share a weight of 8. Three share it as 4 + 2 + 2, to keep it whole.
        ties = c_tied + o_tied + (e // self.per_rank == a)
        return np.where((ties == 2) & (c_tied == 0), 4, 8 // (1 + ties))


@dataclass(frozen=True, eq=False)
class OddLayer(Layer):
    """Odd n. Sets of even lines are taken up to reversal, and the diagonal mirror gives e ≤ a."""

    orbits: Sets  # 1 for a set of even lines that is its own reversal, else 2

    def ends(self, a: int) -> tuple[int, int, int]:
        return len(self.odd_rows), a + 1, len(self.odd_columns)

    def weight(self, a: Any, e: Any, c_tied: Any, o_tied: Any) -> Any:
        return self.orbits[a] * self.orbits[e] * (2 - (e == a))


def queens_by_colour(n: int, k: int) -> tuple[tuple[int, int], tuple[int, int]]:
    return (k, k - n % 2), ((n + 1) // 2 - k,) * 2


@lru_cache(maxsize=4)
def empty_board_layers(n: int) -> tuple[Layer, ...]:
    """Layers whose weighted terms add up to the count for an empty board, for n ≥ 1."""
    return tuple(
        _odd_layer(n, k) if n % 2 else _even_layer(n, k)
        for k in _possible_ks(n)
        if n % 2 or 4 * k <= n
    )


def start_layers(allowed: Sequence[int]) -> list[Layer]:
    """The same for a board whose queen in each row must take one of a mask of columns."""
    n = len(allowed)
    squares = np.array(allowed)[:, None] >> np.arange(n) & 1
    layers = [
        Layer(
            squares,
            k,
            *(
                _usable_sets(lines, parity, k - parity * (n % 2))
                for lines in (squares, squares.T)
                for parity in (0, 1)
            ),
        )
        for k in _possible_ks(n)
    ]
    return [layer for layer in layers if len(layer.even_rows) and all(layer.ends(0))]


def _even_layer(n: int, k: int) -> Layer:
    half, per_rank = n // 2, 1
    sets = _subsets(half, k)
    if 4 * k == n:
        complement, per_rank = (1 << half) - 1, 2
        sets = [t for s in sets if s < s ^ complement for t in (s, s ^ complement)]
    # Odd lines are ranked from the far edge, where the half turn puts the even ones.
    evens, odds = np.array(sets), np.array([_reversal(s, half) for s in sets])
    return EvenLayer(np.ones((n, n), np.int64), k, evens[::per_rank], odds, evens, odds, per_rank)


def _odd_layer(n: int, k: int) -> Layer:
    size = (n + 1) // 2
    sets = [s for s in _subsets(size, k) if s <= _reversal(s, size)]
    orbits = np.array([1 + (s != _reversal(s, size)) for s in sets])
    evens, odds = np.array(sets), np.array(_subsets(size - 1, k - 1))
    return OddLayer(np.ones((n, n), np.int64), k, evens, odds, evens, odds, orbits)


def _usable_sets(lines: NDArray[np.int64], parity: int, size: int) -> Sets:
    """The sets that leave every line of one parity some allowed square of the colour it gets."""
    sets, bits = np.array(_subsets(len(lines[parity::2]), size)), 1 << np.arange(len(lines))
    never, always = (
        np.sum(bits[np.flatnonzero(~lines[parity::2, across::2].any(axis=1))])
        for across in (parity, 1 - parity)
    )
    usable: Sets = sets[(sets & never == 0) & (sets & always == always)]
    return usable


def _possible_ks(n: int) -> list[int]:
    return [
        k
        for k in range(n % 2, (n + 1) // 2 + 1)
        if all(_fits(n, sum(q), colour) for colour, q in enumerate(queens_by_colour(n, k)))
    ]


def _fits(n: int, queens: int, colour: int) -> bool:
    """The second moment: from the centre, Σ(r − c)² + Σ(r + c)² = 2Σr² + 2Σc².

    Distinct diagonals keep the left side large, and the board's edge keeps the right side small.
    """
    lines = sorted((2 * i - n + 1) ** 2 for i in range(n))
    majors = sorted(d**2 for d in range(1 - n, n) if d % 2 == colour)
    minors = sorted(d**2 for d in range(1 - n, n) if (d + n - 1) % 2 == colour)
    if queens > min(len(majors), len(minors)):
        return False
    return sum(lines[n - queens :]) >= sum(majors[:queens]) + sum(minors[:queens])


def _subsets(size: int, k: int) -> list[int]:
    return sorted(sum(1 << i for i in chosen) for chosen in combinations(range(size), k))


def _reversal(subset: int, size: int) -> int:
    return int(f"{subset:0{size}b}"[::-1], 2)

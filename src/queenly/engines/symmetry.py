"""Solutions up to the symmetries of their start."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import filterfalse, takewhile

from queenly.board import Board
from queenly.rules import SYMMETRIES


def kept_by(start: Board) -> list[str]:
    """The symmetries, other than the identity, that keep a start as it is."""
    return [
        name
        for name, move in SYMMETRIES.items()
        if name != "identity"
        and all(
            move(start.n, *square) in squares
            for squares in (start.pieces, start.blocked)
            for square in squares
        )
    ]


def first_of_their_kind(
    solutions: Iterable[Sequence[int]], start: Board
) -> Iterator[Sequence[int]]:
    """Of solutions that come in order, those that no symmetry takes to an earlier one."""
    n, symmetries = start.n, kept_by(start)
    if n < 2:
        yield from solutions
        return
    # Every symmetry is some of: transposing, reversing the rows, and reversing the columns.
    recipes = []
    for name in symmetries:
        corner, beside = SYMMETRIES[name](n, 0, 0), SYMMETRIES[name](n, 0, 1)
        recipes.append((corner[0] != beside[0], corner[0] > 0, corner[1] > 0))

    def has_earlier_image(columns: Sequence[int]) -> bool:
        for transposed, upside_down, mirrored in recipes:
            row = n - 1 if upside_down else 0
            for own in columns:
                column = columns.index(row) if transposed else columns[row]
                image = n - 1 - column if mirrored else column
                if image != own:
                    if image < own:
                        return True
                    break
                row += -1 if upside_down else 1
        return False

    if "left-right mirror" in symmetries:  # the second half are all mirror images
        solutions = takewhile(lambda columns: 2 * columns[0] < n, solutions)
    yield from filterfalse(has_earlier_image, solutions)


def fixed_rooks(size: int, symmetry: str) -> int:
    """How many ways to fill an empty board with rooks look the same after a symmetry."""
    if symmetry == "half turn":
        return math.factorial(size // 2) << size // 2
    if "quarter" in symmetry:
        return math.perm(size // 4 * 2, size // 4) if size % 4 < 2 else 0
    if symmetry in ("major mirror", "minor mirror"):
        return _involutions(size)
    return int(size < 2)


@lru_cache(1)
def _involutions(size: int) -> int:
    """I(k + 1) = I(k) + k · I(k − 1), as a product of matrices split in halves for speed."""

    def steps(first: int, end: int) -> tuple[int, int, int, int]:
        if end - first == 1:
            return 1, first, 1, 0
        middle = (first + end) // 2
        (a, b, c, d), (e, f, g, h) = steps(middle, end), steps(first, middle)
        return a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h

    return steps(0, size)[0] if size else 1

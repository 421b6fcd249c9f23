"""The four questions and `solutions`: check the arguments, then choose an engine."""

import math
from collections.abc import Iterator

from queenly import tree
from queenly.board import Board, as_start
from queenly.engines import bitmask, construction
from queenly.engines.workers import Progress
from queenly.errors import TooLarge
from queenly.rules import Piece

MAX_FIND = 10**7
MAX_ROOK_COUNT = 100_000


def find_rooks(start: int | Board) -> Board | None:
    """One way to place n rooks."""
    n = _within(as_start(start).n, MAX_FIND, "solutions are found")
    return Board(n, pieces=construction.rooks(n), piece="rook")


def find_queens(start: int | Board) -> Board | None:
    """One way to place n queens, or None if there is none."""
    n = _within(as_start(start).n, MAX_FIND, "solutions are found")
    pieces = construction.queens(n)
    return None if pieces is None else Board(n, pieces=pieces)


def count_rooks(start: int | Board) -> int:
    """The number of ways to place n rooks."""
    return math.factorial(_within(as_start(start).n, MAX_ROOK_COUNT, "rooks are counted"))


def count_queens(
    start: int | Board, *, threads: int | None = None, progress: Progress | None = None
) -> int:
    """The number of ways to place n queens."""
    return bitmask.count_queens(as_start(start).n)


def solutions(start: int | Board, *, piece: Piece | None = None) -> Iterator[Board]:
    """Every solution, lazily, ordered by the column of row 0, then of row 1, and so on."""
    return tree.solutions(as_start(start, piece))


def _within(n: int, limit: int, what: str) -> int:
    if n > limit:
        raise TooLarge(f"{what} up to n = {limit:,}, not {n:,}")
    return n

"""The four questions and `solutions`: check the arguments, then choose an engine.

The engines for starts are imported where they are used, which keeps `queenly count 8` quick.
"""

import time
from collections.abc import Iterator, Sequence
from numbers import Real
from random import Random
from typing import Any

from queenly.board import Board, as_start
from queenly.engines import construction, empty
from queenly.engines.remainder import Remainder, solved
from queenly.engines.workers import Progress, progress_callback, thread_count
from queenly.errors import InvalidOption, TooLarge, brief, whole_number
from queenly.rules import Piece

MAX_OPEN_ROWS = 10**7
MAX_LISTED_QUEENS = 2_000  # open rows


def find_rooks(
    start: int | Board, *, seed: int | None = None, timeout: float | None = None
) -> Board | None:
    """One way to complete a size or a start with rooks, or None if there is none.

    A `seed` gives a repeatable random solution. After `timeout` seconds it raises GaveUp.
    """
    return _find(as_start(start, "rook"), seed, timeout)


def find_queens(
    start: int | Board, *, seed: int | None = None, timeout: float | None = None
) -> Board | None:
    """One way to complete a size or a start with queens, or None if there is none.

    A `seed` gives a repeatable random solution. After `timeout` seconds it raises GaveUp.
    """
    return _find(as_start(start, "queen"), seed, timeout)


def count_rooks(
    start: int | Board,
    *,
    unique: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> int:
    """The number of ways to complete a size or a start with rooks.

    `unique` counts them up to the symmetries that keep the start as it is. `threads` defaults
    to every core, and `progress` is called with the fraction done.
    """
    return _count(as_start(start, "rook"), unique, threads, progress)


def count_queens(
    start: int | Board,
    *,
    unique: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> int:
    """The number of ways to complete a size or a start with queens.

    `unique` counts them up to the symmetries that keep the start as it is. `threads` defaults
    to every core, and `progress` is called with the fraction done.
    """
    return _count(as_start(start, "queen"), unique, threads, progress)


def solutions(
    start: int | Board, *, piece: Piece | None = None, unique: bool = False
) -> Iterator[Board]:
    """Every solution, lazily, ordered by the column of row 0, then of row 1, and so on.

    `unique` keeps the first of those that the start's symmetries take to one another.
    """
    board = as_start(start, piece)
    return (solved(board, columns) for columns in solution_columns(board, unique))


def solution_columns(start: Board, unique: bool) -> Iterator[Sequence[int]]:
    """`solutions` as the column of each row, without the cost of making boards."""
    _check_unique(unique)
    rows = start.n - len(start.pieces)
    if start.piece == "queen" and rows > MAX_LISTED_QUEENS and start.is_legal():
        raise TooLarge(
            f"queens are listed with up to {MAX_LISTED_QUEENS:,} open rows, not {rows:,}: "
            "find gives one solution, and another for each seed"
        )
    rest = _remainder(start, "solutions are listed")
    if rest is None:
        return iter(())
    from queenly.engines import listing, symmetry

    found = listing.in_order(rest)
    return symmetry.first_of_their_kind(found, start) if unique else found


def _find(start: Board, seed: int | None, timeout: float | None) -> Board | None:
    random, deadline = _random(seed), _deadline(timeout)
    if random is None and not (start.pieces or start.blocked):
        _check_open_rows(start, "solutions are found")
        columns = (construction.queens if start.piece == "queen" else construction.rooks)(start.n)
        return None if columns is None else solved(start, columns)
    from queenly.engines.completion import complete

    rest = _remainder(start, "solutions are found")
    if rest is None or (filling := complete(rest, random, deadline)) is None:
        return None
    return solved(start, rest.with_given(filling))


def _count(start: Board, unique: bool, threads: int | None, progress: Progress | None) -> int:
    _check_unique(unique)
    threads = thread_count(threads)
    report = progress_callback(progress)
    if is_empty := not (start.pieces or start.blocked):
        empty.check_size(start)
    if is_empty and not unique:
        total = empty.count(start, threads, report)
    elif rest := _remainder(start, "solutions are counted"):
        from queenly.engines import counts

        total = (counts.up_to_symmetry if unique else counts.in_all)(rest, threads, report)
    else:
        total = 0
    report(1.0)
    return total


def _remainder(start: Board, what: str) -> Remainder | None:
    """What is left to do, or None if the given pieces already rule out a solution."""
    if not start.is_legal():
        return None
    _check_open_rows(start, what)
    return Remainder(start)


def _check_open_rows(start: Board, what: str) -> None:
    if (rows := start.n - len(start.pieces)) > MAX_OPEN_ROWS:
        raise TooLarge(f"{what} with up to {MAX_OPEN_ROWS:,} open rows, not {rows:,}")


def _check_unique(unique: object) -> None:
    if unique not in (True, False):
        raise InvalidOption(f"unique must be True or False, not {brief(unique)}")


def _random(seed: int | None) -> Random | None:
    if seed is None:
        return None
    seed = whole_number(seed, "the seed", InvalidOption)
    return Random(2 * abs(seed) + (seed < 0))  # Random itself would drop the sign


def _deadline(timeout: Any) -> float | None:
    if timeout is None:
        return None
    is_number = isinstance(timeout, Real) and not isinstance(timeout, bool)
    if not (is_number and timeout >= 0):
        raise InvalidOption(f"the timeout must be 0 or more seconds, not {brief(timeout)}")
    return time.monotonic() + float(min(timeout, 10**9))

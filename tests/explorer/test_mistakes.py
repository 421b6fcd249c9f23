"""Each faulty search answers as a plainly written program with that bug does."""

from itertools import combinations, product

import pytest
from support import attacks

from queenly import Board, mistakes
from queenly.mistakes import MISTAKES
from queenly.steps import Search


def squares(board):
    return {(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell}


def safe(board, row, column, piece):
    return not any(attacks((row, column), other, piece) for other in squares(board))


def safe_above(board, row, column, piece):
    return safe(board[:row], row, column, piece)


def deep(board):
    return [row[:] for row in board]


def copying(n, piece, *, check=safe, store=deep):
    """Recurses on `board[:]`."""

    def solve(board, row):
        if row == n:
            yield store(board)
            return
        for column in range(n):
            if check(board, row, column, piece):
                child = board[:]
                child[row][column] = 1
                yield from solve(child, row + 1)

    return list(solve([[0] * n for _ in range(n)], 0))


def copying_then_checking(n, piece):
    def solve(board, row):
        if row == n:
            yield deep(board)
            return
        for column in range(n):
            child = board[:]
            child[row][column] = 1
            if not any(attacks(a, b, piece) for a, b in combinations(squares(child), 2)):
                yield from solve(child, row + 1)

    return list(solve([[0] * n for _ in range(n)], 0))


def undoing(n, piece, *, bug):
    board = [[0] * n] * n if bug == "one row" else [[0] * n for _ in range(n)]

    def solve(row):
        if row == (n - 1 if bug == "last row" else n):
            return [board if bug == "same object" else deep(board)]
        found = []
        for column in range(n - 1 if bug == "last column" else n):
            if safe_above(
                board[: max(row - 1, 0)] if bug == "row above" else board, row, column, piece
            ):
                board[row][column] = 1
                below = solve(row + 1)
                if bug == "return" or (bug == "return solution" and below):
                    return below
                if bug != "dropped":
                    found += below
                board[row][column] = 0
            if bug == "indented return":
                return found
        return found

    return solve(0)


def on_columns(n, piece):
    """Stores its one list of columns."""
    columns, found = [None] * n, []

    def solve(row):
        if row == n:
            found.append(columns)
            return
        for column in range(n):
            if not any(attacks((row, column), other, piece) for other in enumerate(columns[:row])):
                columns[row] = column
                solve(row + 1)

    solve(0)
    return [[[c == column for c in range(n)] for column in stored] for stored in found]


PROGRAMS = [
    (mistakes.NeverUndone, copying, {}),
    (mistakes.NeverUndoneLookingUp, copying, {"check": safe_above}),
    (mistakes.StoresTheBoardNeverUndone, copying, {"check": safe_above, "store": list}),
    (mistakes.PlacedThenChecked, copying_then_checking, {}),
    (mistakes.StoresTheColumns, on_columns, {}),
    (Search, undoing, {"bug": None}),
    (mistakes.OneRowRepeated, undoing, {"bug": "one row"}),
    (mistakes.StoresTheBoard, undoing, {"bug": "same object"}),
    (mistakes.ResultDropped, undoing, {"bug": "dropped"}),
    (mistakes.ReturnsFirstCall, undoing, {"bug": "return"}),
    (mistakes.ReturnsFirstSolution, undoing, {"bug": "return solution"}),
    (mistakes.ReturnsAfterFirstColumn, undoing, {"bug": "indented return"}),
    (mistakes.LastRowUnfilled, undoing, {"bug": "last row"}),
    (mistakes.RowAboveUnchecked, undoing, {"bug": "row above"}),
    (mistakes.LastColumnUntried, undoing, {"bug": "last column"}),
]

# Faults of the check alone, as which attacks from an upper square to a lower one are noticed.
CHECKS = {
    mistakes.NoMinorDiagonals: lambda n, r, c, row, column: column - c in (0, row - r),
    mistakes.NoMajorDiagonals: lambda n, r, c, row, column: c - column in (0, row - r),
    mistakes.NeighbourDiagonals: lambda n, r, c, row, column: c == column or row == r + 1,
    mistakes.NoLowerMajorDiagonals: lambda n, r, c, row, column: column <= c or c >= r,
    mistakes.NoLowerMinorDiagonals: lambda n, r, c, row, column: column >= c or c + r < n,
    mistakes.NoLowerDiagonals: lambda n, r, c, row, column: (
        c == column or (c >= r if column > c else c + r < n)
    ),
    mistakes.LastRowUnchecked: lambda n, r, c, row, column: row < n - 1,
    mistakes.LastColumnUnchecked: lambda n, r, c, row, column: not c == column == n - 1,
    mistakes.DiagonalStopsShort: lambda n, r, c, row, column: c < n - 1 or c == column,
}


@pytest.mark.parametrize(("search", "program", "options"), PROGRAMS)
def test_a_faulty_search_lists_what_the_program_lists(search, program, options):
    for piece, largest in ("queen", 6), ("rook", 4):
        for n in range(1, largest + 1):
            listed = list(map(squares, program(n, piece, **options)))
            faulty = search(Board(n, piece=piece))
            assert (faulty.solutions(), faulty.count()) == (listed, len(listed))


@pytest.mark.parametrize("search", CHECKS)
def test_a_faulty_check_accepts_the_boards_in_which_it_notices_nothing(search):
    for n in range(1, 6):
        accepted = [
            set(enumerate(columns))
            for columns in product(range(n), repeat=n)
            if not any(
                attacks(a, b) and CHECKS[search](n, *a, *b)
                for a, b in combinations(enumerate(columns), 2)
            )
        ]
        assert search(Board(n)).solutions() == accepted


def test_every_search_is_tested():
    tested = {search for search, _, _ in PROGRAMS} | set(CHECKS) | {mistakes.MiddleMirrored}
    assert {search for mistake in MISTAKES.values() for search in mistake.searches} <= tested


@pytest.mark.parametrize(
    ("id", "counts"),
    [
        ("one-diagonal", [7, 23, 83]),
        ("neighbour-diagonals", [2, 14, 90]),
        ("mirror-middle", [2, 12, 4]),
    ],
)
def test_the_wrong_counts_that_learners_report(id, counts):
    for search in MISTAKES[id].searches:
        assert [search(Board(n)).count() for n in (4, 5, 6)] == counts


def test_a_program_that_stops_at_its_first_solution():
    solution = set(enumerate([1, 3, 0, 2]))
    assert mistakes.StoresTheBoard(Board(4)).first() == solution  # nothing changes it afterwards
    assert mistakes.ReturnsFirstSolution(Board(4)).first() == solution
    assert mistakes.ResultDropped(Board(4)).first() is None
    assert mistakes.ReturnsFirstCall(Board(4)).first() is None
    assert mistakes.NeverUndone(Board(5)).first() == set(enumerate([0, 2, 4, 1, 3]))
    assert len(mistakes.OneRowRepeated(Board(3, piece="rook")).first()) == 9

"""The search as learners get it wrong. Each fault is a `Search` that really runs.

    for search in MISTAKES["one-diagonal"].searches:
        search(Board(6)).count()  # 83; also .first(), .solutions() and .steps()

One mistake behaves differently in differently written programs, so it has several searches.
"""

from dataclasses import dataclass

from queenly.errors import InvalidOption, brief
from queenly.rules import LINE_INDEX, Line, Piece
from queenly.squares import Square
from queenly.steps import Found, Kind, Search

# The board is not restored.


class NeverUndone(Search):
    """A piece stays for good: it is never taken off, or it went into a row that is shared."""

    backtracks = False

    def back_up(self, square: Square, below: Found) -> Kind:
        return "stay"


class LookingUp(Search):
    """No fault in itself: the check scans only the rows above."""

    def sees(self, square: Square, other: Square, line: Line) -> bool:
        return other[0] < square[0]


class NeverUndoneLookingUp(NeverUndone, LookingUp):
    """Pieces left in a row don't stop more from joining them."""


class PlacedThenChecked(NeverUndone):
    """The piece goes down before the whole board is checked, so a refused one stays too."""

    def attack(self, square: Square) -> tuple[Square, Line] | None:
        attack = super().attack(square)
        self.put(square)
        return attack


class OneRowRepeated(LookingUp):
    """`[[0] * n] * n`: a piece appears in every row at once."""

    def put(self, square: Square) -> None:
        for row in range(self.n):
            super().put((row, square[1]))

    def take(self, square: Square) -> None:
        for row in range(self.n):
            super().take((row, square[1]))


# What is stored goes on changing.


class StoresTheBoard(Search):
    """`found.append(board)`, or `board[:]` of a matrix: all end as the emptied board."""

    def record(self) -> Found:
        return [self.pieces]


class StoresTheBoardNeverUndone(StoresTheBoard, NeverUndoneLookingUp):
    """Shallow copies throughout: what is stored gains every later piece."""


class StoresTheColumns(StoresTheBoard, LookingUp):
    """`columns[row] = column` needs no undo, so all end as the last columns written."""

    def put(self, square: Square) -> None:
        for column in range(self.n):
            self.take((square[0], column))
        super().put(square)

    def back_up(self, square: Square, below: Found) -> Kind:
        return "back"


# Results and returns.


class ResultDropped(Search):
    """`solve(row + 1)` stands alone on its line."""

    def gather(self, found: Found, below: Found) -> None:
        pass

    def back_up(self, square: Square, below: Found) -> Kind:
        self.take(square)
        return "drop" if below else "back"


class ReturnsFirstCall(Search):
    """`return solve(row + 1)` in the loop."""

    backtracks = False

    def back_up(self, square: Square, below: Found) -> Kind:
        return "return"


class ReturnsFirstSolution(Search):
    """`if solve(row + 1): return True`, kept in a program that should find them all."""

    def back_up(self, square: Square, below: Found) -> Kind:
        return "return" if below else super().back_up(square, below)


class ReturnsAfterFirstColumn(Search):
    """The function's last `return` is indented into the loop."""

    def columns(self, depth: int) -> range:
        return range(1)


# The check misses attacks.


class NoMinorDiagonals(Search):
    def sees(self, square: Square, other: Square, line: Line) -> bool:
        return line != "minor"


class NoMajorDiagonals(Search):
    def sees(self, square: Square, other: Square, line: Line) -> bool:
        return line != "major"


class NeighbourDiagonals(Search):
    def sees(self, square: Square, other: Square, line: Line) -> bool:
        return line in ("row", "column") or abs(square[0] - other[0]) == 1


class NoLowerDiagonals(Search):
    """Diagonals are walked only from the first row, where their index is 0 to n − 1."""

    cut_short: tuple[Line, ...] = ("major", "minor")

    def sees(self, square: Square, other: Square, line: Line) -> bool:
        return line not in self.cut_short or 0 <= LINE_INDEX[line](*square) < self.n


class NoLowerMajorDiagonals(NoLowerDiagonals):
    cut_short = ("major",)


class NoLowerMinorDiagonals(NoLowerDiagonals):
    cut_short = ("minor",)


# A loop stops one short.


class LastRowUnfilled(Search):
    """`if row == n - 1` ends the recursion."""

    def open_rows(self) -> list[int]:
        return super().open_rows()[:-1]


class LastRowUnchecked(Search):
    """A check of the whole board scans `range(n - 1)` rows."""

    def sees(self, square: Square, other: Square, line: Line) -> bool:
        return square[0] != self.n - 1


class RowAboveUnchecked(Search):
    """The check scans `range(row - 1)`."""

    def sees(self, square: Square, other: Square, line: Line) -> bool:
        return other[0] != square[0] - 1


class LastColumnUntried(Search):
    """`for column in range(n - 1)`."""

    def columns(self, depth: int) -> range:
        return range(self.n - 1)


class LastColumnUnchecked(Search):
    """The check for column conflicts stops before the last column."""

    def sees(self, square: Square, other: Square, line: Line) -> bool:
        return line != "column" or other[1] != self.n - 1


class DiagonalStopsShort(Search):
    """The walk up and to the right runs `while column < n - 1`."""

    def sees(self, square: Square, other: Square, line: Line) -> bool:
        return line != "minor" or other[1] != self.n - 1


class MiddleMirrored(Search):
    """The first row's left half, middle included, with every solution mirrored."""

    def columns(self, depth: int) -> range:
        return range(self.n if depth else (self.n + 1) // 2)

    def record(self) -> Found:
        return [*super().record(), [(row, self.n - 1 - column) for row, column in self.pieces]]


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """A classic bug, in words and as searches that have it."""

    id: str
    title: str
    explanation: str
    fix: str
    wrong: str  # the faulty line, in Python
    right: str  # and the same line mended
    searches: tuple[type[Search], ...]  # `trace` and `explore` show the first
    pieces: tuple[Piece, ...] = ("rook", "queen")  # whose programs can have it
    traceable: bool = True  # do `trace` and `explore` take it?


_ALL = (
    Mistake(
        id="shallow-copy",
        title="A shallow copy",
        explanation="Copying the outer list does not copy the rows. Every copy of the board "
        "shares them, so a piece put on one copy is on all of them.",
        fix="Copy each row too. Build a new board row by row, never with [[0] * n] * n.",
        wrong="child = board[:]",
        right="child = [row[:] for row in board]",
        searches=(
            NeverUndone,
            NeverUndoneLookingUp,
            PlacedThenChecked,
            OneRowRepeated,
            StoresTheBoard,
            StoresTheBoardNeverUndone,
        ),
    ),
    Mistake(
        id="missing-return",
        title="A result that is not returned",
        explanation="The recursive call finds solutions, but its caller does nothing with the "
        "result, so none of them reaches the top.",
        fix="Use what the recursive call returns: add it to the total, or return it if it is "
        "a solution.",
        wrong="solve(row + 1)",
        right="total += solve(row + 1)",
        searches=(ResultDropped,),
    ),
    Mistake(
        id="early-return",
        title="A return inside the loop",
        explanation="A return inside the loop ends the call before the row's other squares are "
        "tried, so the search stops backtracking.",
        fix="Return after the loop. Inside it, return only a solution, and only if one is enough.",
        wrong="return solve(row + 1)",
        right="total += solve(row + 1)",
        searches=(ReturnsFirstCall, ReturnsFirstSolution, ReturnsAfterFirstColumn),
    ),
    Mistake(
        id="no-undo",
        title="No undo on the way back",
        explanation="A piece stays on the board when the search backs up, and goes on attacking "
        "squares that should be open again.",
        fix="After the recursive call, take the piece off and free every line that it marked.",
        wrong="solve(row + 1)",
        right="solve(row + 1); board[row][column] = 0",
        searches=(NeverUndone, NeverUndoneLookingUp, PlacedThenChecked),
    ),
    Mistake(
        id="one-diagonal",
        title="Only one diagonal direction",
        explanation="A queen attacks along two diagonals, but the check looks along only one, "
        "so it lets through boards that have conflicts.",
        fix="Check both: two squares share a diagonal if column - row or column + row is equal.",
        wrong="column - c == row - r",
        right="abs(column - c) == abs(row - r)",
        searches=(NoMinorDiagonals, NoMajorDiagonals),
        pieces=("queen",),
    ),
    Mistake(
        id="neighbour-diagonals",
        title="Only the neighbouring row's diagonals",
        explanation="The check looks one square along each diagonal, so it misses a queen that "
        "attacks from two or more rows away.",
        fix="Compare the new square with the queen of every other row.",
        wrong="abs(column - columns[row - 1]) == 1",
        right="any(abs(column - c) == abs(row - r) for r, c in queens)",
        searches=(NeighbourDiagonals,),
        pieces=("queen",),
    ),
    Mistake(
        id="lower-diagonals",
        title="Diagonals that start down the side",
        explanation="The check walks only the diagonals that start on the first row. Those that "
        "start lower, down the side of the board, are never looked at.",
        fix="Check all 2n - 1 each way: column - row runs from 1 - n to n - 1, and column + row "
        "from 0 to 2n - 2.",
        wrong="for major in range(n):",
        right="for major in range(1 - n, n):",
        searches=(NoLowerDiagonals, NoLowerMajorDiagonals, NoLowerMinorDiagonals),
        pieces=("queen",),
    ),
    Mistake(
        id="last-row",
        title="The last row is missed",
        explanation="The search or its check stops one row short, so it accepts boards whose "
        "last piece is missing or attacked.",
        fix="A board is full when row == n, and the check must cover every row that has a piece.",
        wrong="if row == n - 1: return 1",
        right="if row == n: return 1",
        searches=(LastRowUnfilled, LastRowUnchecked, RowAboveUnchecked),
    ),
    Mistake(
        id="last-column",
        title="The last column is missed",
        explanation="A loop stops one column short, so the last column is never tried, or a "
        "piece in it is never noticed.",
        fix="Loop over all n columns, 0 to n - 1, in the search and in the check.",
        wrong="for column in range(n - 1):",
        right="for column in range(n):",
        searches=(LastColumnUntried, LastColumnUnchecked, DiagonalStopsShort),
    ),
    Mistake(
        id="same-object",
        title="Every stored solution is the same object",
        explanation="The list holds the one working board many times over. The search goes on "
        "changing it, so every entry ends up as the board's last state.",
        fix="Store a copy of the board, rows and all, at the moment when it is solved.",
        wrong="found.append(board)",
        right="found.append([row[:] for row in board])",
        searches=(StoresTheBoard, StoresTheColumns),
        traceable=False,
    ),
    Mistake(
        id="mirror-middle",
        title="The middle column is doubled",
        explanation="Searching half of the first row and doubling works for even n. For odd n "
        "the middle column is its own mirror image, so its solutions are counted twice.",
        fix="Double the columns left of the middle, then add the middle column's solutions once.",
        wrong="total = 2 * (left + middle)",
        right="total = 2 * left + middle",
        searches=(MiddleMirrored,),
        traceable=False,
    ),
)

MISTAKES = {mistake.id: mistake for mistake in _ALL}
TRACEABLE = tuple(mistake.id for mistake in _ALL if mistake.traceable)


def traced_search(mistake: str | None) -> type[Search]:
    """The search that shows a mistake step by step, or for None the right one."""
    if mistake is None:
        return Search
    if mistake not in TRACEABLE:
        raise InvalidOption(f"the mistake is one of {', '.join(TRACEABLE)}, not {brief(mistake)}")
    return MISTAKES[mistake].searches[0]

"""Faulty searches that only grading needs, beside those of `queenly.mistakes`."""

from dataclasses import replace

from queenly import mistakes
from queenly.mistakes import Mistake
from queenly.rules import Line
from queenly.squares import Square
from queenly.steps import Search


class DiagonalsNeverFreed(Search):
    """The column is given back on the way up, but the diagonals stay marked."""

    never_freed: tuple[Line, ...] = ("major", "minor")

    def take(self, square: Square) -> None:
        self.pieces.discard(square)
        for line, others in self._lines_through(square):
            if line not in self.never_freed:
                others.remove(square)

    def put(self, square: Square) -> None:
        self.pieces.add(square)
        for _, others in self._lines_through(square):
            others.append(square)


class MajorsNeverFreed(DiagonalsNeverFreed):
    never_freed = ("major",)


class MinorsNeverFreed(DiagonalsNeverFreed):
    never_freed = ("minor",)


class ColumnsNeverFreed(DiagonalsNeverFreed):
    never_freed = ("column",)


class MarksNeverFreed(DiagonalsNeverFreed):
    """The board is overwritten row by row, but no line is ever given back."""

    never_freed = ("column", "major", "minor")


class MiddleLeftOut(mistakes.MiddleMirrored):
    def columns(self, depth: int) -> range:
        return range(self.n if depth else self.n // 2)


class NoDiagonals(Search):
    def sees(self, square: Square, other: Square, line: Line) -> bool:
        return line in ("row", "column")


_MORE_SEARCHES: dict[str, tuple[type[Search], ...]] = {
    "no-undo": (
        DiagonalsNeverFreed,
        MajorsNeverFreed,
        MinorsNeverFreed,
        ColumnsNeverFreed,
        MarksNeverFreed,
    ),
}

_MORE_MISTAKES = (
    Mistake(
        id="no-diagonals",
        title="Diagonals are not checked",
        explanation="The check never refuses a square for its diagonals, so these are the "
        "solutions for rooks.",
        fix="Refuse a square that shares a diagonal with a queen. If you meant rooks, grade with "
        "--piece rook.",
        wrong="column == c",
        right="column == c or abs(column - c) == abs(row - r)",
        searches=(NoDiagonals,),
        pieces=("queen",),
        traceable=False,
    ),
    Mistake(
        id="mirror-no-middle",
        title="The middle column is left out",
        explanation="Searching half of the first row and doubling works for even n. For odd n it "
        "misses the solutions that start in the middle column.",
        fix="Double the columns left of the middle, then add the middle column's solutions once.",
        wrong="total = 2 * left",
        right="total = 2 * left + middle",
        searches=(MiddleLeftOut,),
        traceable=False,
    ),
    Mistake(
        id="kept-state",
        title="State kept between calls",
        explanation="A global, a class attribute or a default argument still holds what an "
        "earlier call left in it, so each answer builds on the last.",
        fix="Create the counter, the list and the board afresh inside the call.",
        wrong="def solve(n, found=[]):",
        right="def solve(n): found = []",
        searches=(),  # the right search, run more than once
        traceable=False,
    ),
    Mistake(
        id="unique-only",
        title="Unique solutions instead of all",
        explanation="Rotations and reflections of a solution are counted as one, but the task "
        "counts each of them.",
        fix="Keep every solution: remove the test for symmetric copies.",
        wrong="found.add(min(symmetries(board)))",
        right="found.add(board)",
        searches=(),  # the right search, less symmetric copies
        traceable=False,
    ),
)

MISTAKES = {
    mistake.id: replace(mistake, searches=mistake.searches + _MORE_SEARCHES.get(mistake.id, ()))
    for mistake in (*mistakes.MISTAKES.values(), *_MORE_MISTAKES)
}

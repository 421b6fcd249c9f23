"""The Board value."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from queenly import rules
from queenly.errors import GuessWarning, InvalidBoard, TooLarge, brief, whole_number
from queenly.rules import Conflict, Line, Piece
from queenly.squares import Square, Squares

MAX_SIZE = 10**9  # so that every line's index fits 32 bits
MAX_MATRIX_SIZE = 10_000
MAX_COLUMNS_SIZE = 10**8


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """An immutable n × n board. It stores its pieces and blocked squares, not n² cells."""

    n: int
    pieces: Squares
    blocked: Squares
    piece: Piece

    def __init__(
        self,
        n: int,
        *,
        pieces: Iterable[Square] = (),
        blocked: Iterable[Square] = (),
        piece: Piece = "queen",
    ) -> None:
        n = _size(n)
        vars(self).update(
            n=n,
            pieces=_squares(pieces, n),
            blocked=_squares(blocked, n),
            piece=rules.piece_named(piece),
        )

    @classmethod
    def from_rows(cls, matrix: Iterable[Iterable[int]], *, piece: Piece = "queen") -> Self:
        """The board that a square matrix of 0s and 1s shows."""
        try:
            rows = [list(row) for row in matrix]
        except TypeError:
            raise InvalidBoard(f"a matrix is a list of rows, not {brief(matrix)}") from None
        pieces = []
        for r, row in enumerate(rows):
            if len(row) != len(rows):
                raise InvalidBoard(
                    f"row {r} has {len(row)} squares, but there are {len(rows)} rows"
                )
            for c, cell in enumerate(row):
                if hasattr(cell, "__len__") or cell not in (0, 1):
                    raise InvalidBoard(f"square ({r}, {c}) holds {brief(cell)}, not 0 or 1")
                if cell:
                    pieces.append((r, c))
        return cls(len(rows), pieces=pieces, piece=piece)

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        *,
        notation: str | None = None,
        size: int | None = None,
        base: int | None = None,
        marks: str | None = None,
    ) -> Self:
        """The board that a text shows: a grid, a matrix, a list, pairs, chess squares or FEN.

        The options settle what the text leaves open. Any guess is reported as a GuessWarning.
        """
        from queenly.formats.reading import read  # on first use, to keep start-up short

        size = None if size is None else _size(size)
        (n, pieces, blocked, piece), how = read(text, notation, size, base, marks)
        board = cls(n, pieces=pieces, blocked=blocked, piece=piece or "queen")
        if how.guesses:
            warnings.warn("; ".join(how.guesses), GuessWarning, stacklevel=2)
        return board

    @property
    def columns(self) -> tuple[int | None, ...]:
        """The column of each row's piece, or None for an empty row."""
        if self.n > MAX_COLUMNS_SIZE:
            raise TooLarge(f"columns are listed up to n = {MAX_COLUMNS_SIZE:,}: use .pieces")
        columns: list[int | None] = [None] * self.n
        for row, column in self.pieces:
            if columns[row] is not None:
                raise InvalidBoard(f"row {row} holds more than one piece: use .pieces")
            columns[row] = column
        return tuple(columns)

    def rows(self) -> list[list[int]]:
        """A fresh matrix with 1 for a piece and 0 elsewhere."""
        if self.n > MAX_MATRIX_SIZE:
            raise TooLarge(f"a matrix is built up to n = {MAX_MATRIX_SIZE:,}: use .pieces")
        matrix = [[0] * self.n for _ in range(self.n)]
        for row, column in self.pieces:
            matrix[row][column] = 1
        return matrix

    def toggle(self, row: int, column: int) -> Self:
        """A new board with a piece put on this square or, if one is there, taken off."""
        return self._with(pieces=self.pieces.toggle(*_square((row, column), self.n)))

    def with_piece(self, piece: Piece | None) -> Self:
        """The same squares as a board of rooks or of queens; None keeps the board's own."""
        return self if piece is None else self._with(piece=rules.piece_named(piece))

    def conflicts(self, piece: Piece | None = None) -> list[Conflict]:
        """Every line that holds two or more pieces which attack along it."""
        return list(rules.conflicts(self.pieces, self.with_piece(piece).piece))

    def has_conflict(
        self, line: Line | None = None, index: int | None = None, *, piece: Piece | None = None
    ) -> bool:
        """Is there a conflict on one line, on any line of a kind, or anywhere?"""
        attacked = rules.ATTACKS[self.with_piece(piece).piece]
        if line is None:
            if index is not None:
                raise InvalidBoard("an index needs a line: 'row', 'column', 'major' or 'minor'")
            return any(rules.crowded_lines(self.pieces, line) for line in attacked)
        line = rules.line_named(line)
        crowded = rules.crowded_lines(self.pieces, line) if line in attacked else {}
        if index is None:
            return bool(crowded)
        if whole_number(index, "a line's index") not in rules.line_indexes(line, self.n):
            raise InvalidBoard(f"a board of size {self.n} has no {line} line {brief(index)}")
        return index in crowded

    def is_legal(self) -> bool:
        """No conflict, and no piece on a blocked square."""
        return not any(self.pieces.shared_with(self.blocked)) and not self.has_conflict()

    def is_solution(self) -> bool:
        return len(self.pieces) == self.n and self.is_legal()

    def _with(self, **changes: object) -> Self:
        """A copy with fields that are already known to be valid."""
        board = object.__new__(type(self))
        vars(board).update(vars(self), **changes)
        return board

    def _repr_svg_(self) -> str | None:
        """The picture that a notebook shows, unless the board is too large to draw."""
        from queenly.formats import svg

        try:
            return svg.draw(self.n, self.pieces, self.blocked, self.piece)
        except TooLarge:
            return None

    def __repr__(self) -> str:
        fields = [str(self.n)]
        fields += [f"pieces={self.pieces}"] if self.pieces else []
        fields += [f"blocked={self.blocked}"] if self.blocked else []
        fields += [f"piece={self.piece!r}"] if self.piece != "queen" else []
        return f"Board({', '.join(fields)})"


def as_start(start: int | Board, piece: Piece | None = None) -> Board:
    """A size or a board, as a board of `piece`."""
    return (start if isinstance(start, Board) else Board(start)).with_piece(piece)


def _size(value: object) -> int:
    n = whole_number(value, "the size")
    if n < 0:
        raise InvalidBoard(f"the size must be 0 or more, not {brief(n)}")
    if n > MAX_SIZE:
        raise TooLarge(f"a board's size is at most {MAX_SIZE:,}, not {brief(n)}")
    return n


def _square(value: Any, n: int) -> Square:
    try:
        row, column = value
    except (TypeError, ValueError):
        raise InvalidBoard(f"a square is (row, column), not {brief(value)}") from None
    square = whole_number(row, "a row"), whole_number(column, "a column")
    if not (0 <= square[0] < n and 0 <= square[1] < n):
        raise InvalidBoard(f"square {brief(square)} is off the {n} x {n} board")
    return square


def _squares(values: Iterable[Square], n: int) -> Squares:
    if isinstance(values, Squares) and _all_on_board(values, n):
        return values
    if not isinstance(values, Iterable):
        raise InvalidBoard(f"squares are a list of (row, column), not {brief(values)}")
    return Squares(_square(value, n) for value in values)


def _all_on_board(squares: Squares, n: int) -> bool:
    if not squares:
        return True
    rows, columns = squares.rows, squares.columns
    return rows[0] >= 0 and rows[-1] < n and min(columns) >= 0 and max(columns) < n

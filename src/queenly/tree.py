"""The plain search: fill the board row by row, and back up from dead ends.

It is written to be read, not to be fast. Every other engine is tested against it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from queenly.board import Board, as_start
from queenly.rules import Piece, lines_through


def next_row(board: Board) -> int | None:
    """The first row without a piece, or None if every row has one."""
    filled = {row for row, _ in board.pieces}
    return next((row for row in range(board.n) if row not in filled), None)


def extensions(board: Board) -> Iterator[Board]:
    """Each way to add a piece to the next row, from left to right. A dead end has none."""
    row = next_row(board)
    if row is None or not board.is_legal():
        return
    attacked = {line for square in board.pieces for line in lines_through(square, board.piece)}
    for column in range(board.n):
        square = (row, column)
        if square not in board.blocked and attacked.isdisjoint(lines_through(square, board.piece)):
            yield board.toggle(row, column)


def solutions(board: Board) -> Iterator[Board]:
    """Every solution that extends `board`.

    `toggle` makes a new board, so there is nothing to undo: backing up is just returning.
    """
    if board.is_solution():
        yield board
    for extended in extensions(board):
        yield from solutions(extended)


@dataclass(frozen=True)
class Node:
    """A board that the search visits. Its children are worked out when first asked for."""

    board: Board

    @cached_property
    def children(self) -> tuple["Node", ...]:
        return tuple(map(Node, extensions(self.board)))

    def __iter__(self) -> Iterator["Node"]:
        """This node and all below it, in the order in which the search visits them."""
        yield self
        for board in extensions(self.board):
            yield from Node(board)

    def __contains__(self, item: object) -> bool:
        """Does the search visit this board, or node, on its way down from here?"""
        target, here = item.board if isinstance(item, Node) else item, self.board
        if not isinstance(target, Board) or target.n != here.n:
            return False
        if target.pieces == here.pieces:
            return True
        if not target.pieces > here.pieces:
            return False
        if not Board(
            here.n, pieces=target.pieces, blocked=here.blocked, piece=here.piece
        ).is_legal():
            return False
        # The search skips no row: every row above the last piece that it added is filled.
        skipped = next_row(target)
        return skipped is None or all(row < skipped for row, _ in target.pieces - here.pieces)


def search_tree(start: int | Board, *, piece: Piece | None = None) -> Node:
    """The root of the plain search from a size or a start."""
    return Node(as_start(start, piece))

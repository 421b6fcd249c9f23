"""Place, count, check and explore non-attacking rooks and queens."""

from queenly.answers import count_queens, count_rooks, find_queens, find_rooks, solutions
from queenly.board import Board
from queenly.errors import GaveUp, GuessWarning, InvalidBoard, InvalidOption, QueenlyError, TooLarge
from queenly.rules import Conflict
from queenly.tree import Node, search_tree

__all__ = [
    "Board",
    "Conflict",
    "GaveUp",
    "GuessWarning",
    "InvalidBoard",
    "InvalidOption",
    "Node",
    "QueenlyError",
    "TooLarge",
    "count_queens",
    "count_rooks",
    "find_queens",
    "find_rooks",
    "search_tree",
    "solutions",
]

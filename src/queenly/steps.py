"""The plain search as learners write it, on one board that it changes, told step by step.

It visits the nodes of `tree` in the same order. Each decision is a small method, so that a
mistake is a subclass which gets one of them wrong.
"""

import random
from collections import defaultdict
from collections.abc import Collection, Generator, Iterator
from typing import Literal, NamedTuple

from queenly.board import Board
from queenly.rules import ATTACKS, LINE_INDEX, Line
from queenly.squares import Square

Kind = Literal[
    "start",
    "illegal",  # the given pieces already break the rules
    "place",
    "refuse",
    "blocked",
    "dead-end",
    "solution",
    "back",
    "stay",  # backs up, but the piece is left on the board
    "drop",  # backs up, but the solutions below are forgotten
    "return",  # leaves the row with squares still untried
    "done",
]
TRIES: frozenset[Kind] = frozenset({"place", "refuse", "blocked"})


class Step(NamedTuple):
    """One thing that the search does."""

    kind: Kind
    depth: int  # of the node that the search is at afterwards
    solutions: int  # counted so far
    square: Square | None = None  # tried or left; for a dead end, the first of its row
    by: Square | None = None  # the piece that refuses the square
    line: Line | None = None  # and the line that it does so along


Found = list[Collection[Square]]


class Search:
    """The right search from one start. Each question runs it afresh."""

    backtracks = True  # False where a fault lets only one branch be searched

    def __init__(self, start: Board) -> None:
        self.start, self.n = start, start.n
        self._blocked = frozenset(start.blocked)
        self._reset(first_only=False)

    def steps(self) -> Iterator[Step]:
        """Every step, lazily, from "start" to "done"."""
        return self._run(first_only=False)

    def count(self) -> int:
        """What a program that counts would answer."""
        return len(self._answer(first_only=False))

    def first(self) -> frozenset[Square] | None:
        """What a program that stops at its first solution would answer."""
        return next(map(frozenset, self._answer(first_only=True)), None)

    def solutions(self) -> list[frozenset[Square]]:
        """What a program that collects its solutions would hold at the end, in order."""
        return list(map(frozenset, self._answer(first_only=False)))

    def estimate_steps(self, *, at_most: int) -> int:
        """Knuth's estimate: on a random way down, a node stands for all of its depth."""
        if not self.start.is_legal():
            return 0
        choose = random.Random(0).choice
        total, probes = 0, min(1 + 30_000 // (1 + self.n**2), 200)
        self._reset(first_only=False)
        for _ in range(probes):
            nodes, placed = 1, []
            for depth, row in enumerate(self._rows):
                total += nodes * (self.n + 1)
                if total >= at_most * probes:
                    return at_most
                squares = [(row, column) for column in self.columns(depth)]
                free = [at for at in squares if at not in self._blocked and not self.attack(at)]
                if not free:
                    break
                nodes *= len(free) if self.backtracks else 1
                placed.append(choose(free))
                self.put(placed[-1])
            for square in placed:
                self.take(square)
        return total // probes

    def open_rows(self) -> list[int]:
        """The rows to fill, in order."""
        return sorted(set(range(self.n)).difference(self.start.pieces.rows))

    def columns(self, depth: int) -> range:
        """The columns to try in a row."""
        return range(self.n)

    def sees(self, square: Square, other: Square, line: Line) -> bool:
        """When `square` is tried, does the check notice the piece on `other`, along `line`?"""
        return True

    def attack(self, square: Square) -> tuple[Square, Line] | None:
        """The first piece that the check finds to attack a square, and along which line."""
        for line, others in self._lines_through(square):
            for other in others:
                if self.sees(square, other, line):
                    return other, line
        return None

    def put(self, square: Square) -> None:
        if square not in self.pieces:
            self.pieces.add(square)
            for _, others in self._lines_through(square):
                others.append(square)

    def take(self, square: Square) -> None:
        if square in self.pieces:
            self.pieces.remove(square)
            for _, others in self._lines_through(square):
                others.remove(square)

    def record(self) -> Found:
        """What to keep of a full board."""
        return [tuple(self.pieces)]

    def gather(self, found: Found, below: Found) -> None:
        """Add what a recursive call returned to this call's own result."""
        found += below

    def back_up(self, square: Square, below: Found) -> Kind:
        """Undo a placement once its call has returned `below`, and say what was done."""
        self.take(square)
        return "back"

    def _reset(self, *, first_only: bool) -> None:
        self.pieces: set[Square] = set()  # the board: after a run, as the program leaves it
        self._first_only = first_only
        self._rows = self.open_rows()
        self._on_line: defaultdict[tuple[Line, int], list[Square]] = defaultdict(list)
        self._through: dict[Square, list[tuple[Line, list[Square]]]] = {}
        self._found: Found = []
        for square in self.start.pieces:
            self.put(square)

    def _lines_through(self, square: Square) -> list[tuple[Line, list[Square]]]:
        """Each line through a square, with the live list of the pieces on it."""
        if square not in self._through:
            self._through[square] = [
                (line, self._on_line[line, LINE_INDEX[line](*square)])
                for line in ATTACKS[self.start.piece]
            ]
        return self._through[square]

    def _answer(self, *, first_only: bool) -> Found:
        for _ in self._run(first_only=first_only):
            pass
        return self._found

    def _run(self, *, first_only: bool) -> Iterator[Step]:
        self._reset(first_only=first_only)
        yield Step("start", 0, 0)
        if self.start.is_legal():
            self._found = yield from self._solve(0, 0)
        else:
            yield Step("illegal", 0, 0)
        yield Step("done", 0, len(self._found))

    def _solve(self, depth: int, before: int) -> Generator[Step, None, Found]:
        """The recursive function itself. Its callers have counted `before` solutions."""
        if depth == len(self._rows):
            found = self.record()
            yield Step("solution", depth, before + len(found))
            return found
        row, found, counted, stuck = self._rows[depth], [], before, True
        for column in self.columns(depth):
            square = row, column
            if square in self._blocked:
                yield Step("blocked", depth, counted, square)
            elif attack := self.attack(square):
                yield Step("refuse", depth, counted, square, *attack)
            else:
                stuck = False
                self.put(square)
                yield Step("place", depth + 1, counted, square)
                below = yield from self._solve(depth + 1, counted)
                self.gather(found, below)
                if found and self._first_only:
                    break
                kind, counted = self.back_up(square, below), before + len(found)
                yield Step(kind, depth, counted, square)
                if kind == "return":
                    break
        if stuck:
            yield Step("dead-end", depth, counted, (row, 0))
        return found

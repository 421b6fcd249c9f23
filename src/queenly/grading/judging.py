"""Compare an answer with the truth, and gather the evidence if it is wrong."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

from queenly import answers
from queenly.board import Board
from queenly.formats.wording import counted
from queenly.grading.outcome import Answer, Kind, Outcome, Task
from queenly.rules import Conflict, Piece

_SHOWN_OUTPUT = 600  # characters, from the end


@dataclass(frozen=True)
class Run:
    """The verdict at one n. `kind` and the evidence after it are set only for a failure."""

    n: int
    seconds: float
    expected: str
    got: str | None
    kind: Kind | None = None
    message: str = ""
    board: Board | None = None  # the first that is not a solution
    conflict: Conflict | None = None  # an attacking pair on it
    missing: tuple[Board, ...] = ()
    duplicates: tuple[Board, ...] = ()
    output: str = ""
    errors: str = ""

    @property
    def passed(self) -> bool:
        return self.kind is None


@cache
def true_count(n: int, piece: Piece, unique: bool = False) -> int:
    count = answers.count_queens if piece == "queen" else answers.count_rooks
    return count(n, unique=unique)


def judge(outcome: Outcome, answer: Answer, task: Task, piece: Piece) -> Run:
    n = outcome.n
    if task == "find":
        find = answers.find_queens if piece == "queen" else answers.find_rooks
        expected = "no solution" if find(n) is None else "a solution"
        got = "a board" if answer.count else "no solution"
    else:
        expected, got = str(true_count(n, piece)), str(answer.count)
    run = Run(n, outcome.seconds, expected, None if answer.trouble else got)
    boards = [board.with_piece(piece) for board in answer.boards]
    if answer.trouble:
        run = replace(run, kind=answer.trouble.kind, message=answer.trouble.message)
    elif task == "list":
        run = _judge_list(run, boards, piece)
    elif boards:
        run = _judge_boards(run, boards)
        run = replace(run, got="a solution") if run.passed else run
    elif got != expected:
        run = replace(run, kind="wrong", message=f"expected {expected}, got {got}")
    if run.passed:
        return run
    return replace(run, output=_end(outcome.output), errors=_end(outcome.errors))


def _judge_boards(run: Run, boards: list[Board]) -> Run:
    """Fail at the first board that is not a solution."""
    board = next((b for b in boards if b.n != run.n or not b.is_solution()), None)
    if board is None:
        return run
    pair = next((c._replace(squares=c.squares[:2]) for c in board.conflicts()), None)
    if board.n != run.n:
        fault = f"is {board.n} x {board.n}"
    elif pair:
        fault = f"has two {board.piece}s on one line"
    else:
        fault = f"has {counted(len(board.pieces), board.piece)}, not {run.n}"
    message = f"expected {run.expected}, got a board that {fault}"
    return replace(run, kind="wrong", message=message, board=board, conflict=pair)


def _judge_list(run: Run, boards: list[Board], piece: Piece) -> Run:
    def key(board: Board) -> tuple[int, bytes, bytes]:  # far quicker to hash than a Board
        return board.n, bytes(board.pieces.rows), bytes(board.pieces.columns)

    right = {key(board): board for board in answers.solutions(run.n, piece=piece)}
    given = Counter(map(key, boards))
    wrong = [board for board in boards if key(board) not in right]
    missing = tuple(board for known, board in right.items() if known not in given)
    duplicates = tuple(board for known, board in right.items() if given[known] > 1)
    if not (wrong or missing or duplicates):
        return run
    faults = {"wrong": wrong, "missing": missing, "repeated": duplicates}
    summary = ", ".join(f"{len(found):,} {name}" for name, found in faults.items() if found)
    message = f"expected {counted(len(right), 'solution')}, got {len(boards):,} ({summary})"
    run = _judge_boards(run, wrong)
    return replace(run, kind="wrong", message=message, missing=missing, duplicates=duplicates)


def _end(text: str) -> str:
    return text if len(text) <= _SHOWN_OUTPUT else "..." + text[-_SHOWN_OUTPUT:]

"""Ask a solver for each n, and put the verdicts and the diagnosis together."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Real

from queenly.errors import InvalidBoard, InvalidOption, TooLarge, brief, whole_number
from queenly.formats.reading import prose
from queenly.formats.reading.text import clean
from queenly.grading import counts, functions, programs
from queenly.grading.boards import BoardReader
from queenly.grading.diagnosis import diagnose
from queenly.grading.judging import judge, true_count
from queenly.grading.outcome import Answer, Outcome, Task, Trouble
from queenly.grading.phrases import says_none
from queenly.grading.report import Report
from queenly.rules import Piece, piece_named

MAX_UP_TO: dict[Task, dict[Piece, int]] = {
    "count": {"queen": 18, "rook": 100},
    "find": {"queen": 200, "rook": 200},
    "list": {"queen": 12, "rook": 8},
}
UP_TO, TIMEOUT = 8, 10.0

_OUTPUT_ALLOWED = 2 * 10**6  # bytes, and for a list this much more a square:
_OUTPUT_PER_SQUARE = 16
_MOST_BOARDS, _MOST_FOUND = 50_000, 1000  # read from one output
_NO_ANSWER = Answer(trouble=Trouble("unreadable", "its output holds no answer, at any n"))

Runner = Callable[[int, float, int], Outcome]
"""Called with n, the time limit and the output limit."""


def grade(
    function: Callable[[int], object],
    task: Task,
    *,
    piece: Piece = "queen",
    up_to: int = UP_TO,
    timeout: float = TIMEOUT,
) -> Report:
    """Call `function(n)` for n = 1 to `up_to`, and judge what it returns.

    The task is "count", "find" or "list". Each call may take `timeout` seconds.
    """
    if not callable(function):
        raise InvalidOption(f"grade takes the function itself, not {brief(function)}")
    return _grade(partial(functions.run, function), task, piece, up_to, timeout)


def grade_program(
    command: Sequence[str], task: Task, piece: Piece, up_to: int, timeout: float
) -> Report:
    """The same for a program, with `{n}` in its words or else n on its standard input."""
    return _grade(partial(programs.run, command), task, piece, up_to, timeout)


def _grade(runner: Runner, task: Task, piece: Piece, up_to: int, timeout: float) -> Report:
    _check_options(task, piece_named(piece), up_to, timeout)

    def ask(n: int) -> Outcome:
        squares = true_count(n, piece) * n * n if task == "list" else 0
        return runner(n, float(timeout), _OUTPUT_ALLOWED + _OUTPUT_PER_SQUARE * squares)

    outcomes, notes = [], []
    for n in range(1, up_to + 1):
        outcomes.append(outcome := ask(n))
        if outcome.trouble and outcome.trouble.kind in ("timeout", "flood"):
            notes += [f"sizes above {n} were not tried"] if n < up_to else []
            break
    if any(outcome.left_processes for outcome in outcomes):
        notes.append("the program left other processes running, and they were ended")

    reader = BoardReader(task, _MOST_BOARDS if task == "list" else _MOST_FOUND)
    answers = {outcome.n: _read(outcome, reader) for outcome in reversed(outcomes)}
    if all(_is_only_words(outcome.output, answers[outcome.n]) for outcome in outcomes):
        answers = dict.fromkeys(answers, _NO_ANSWER)
    runs = tuple(judge(outcome, answers[outcome.n], task, piece) for outcome in outcomes)
    failed = [run.n for run in runs if not run.passed]
    if not failed:
        return Report(task, piece, runs, notes=tuple(notes))
    # n = 1 has one answer, so a solver that gives another when asked again has kept something.
    may_ask_again = not answers[1].trouble and not (
        outcome.trouble and outcome.trouble.kind == "timeout"
    )
    changed = may_ask_again and _read(ask(1), reader) != answers[1]
    mistakes = diagnose(answers, failed, task, piece, changed)
    return Report(task, piece, runs, tuple(mistakes), tuple(notes))


def _read(outcome: Outcome, reader: BoardReader) -> Answer:
    if outcome.trouble:
        used_nothing = outcome.trouble.kind == "crash" and "'NoneType'" in outcome.errors
        return Answer(0 if used_nothing else None, trouble=outcome.trouble)
    try:
        text = clean(outcome.output).text
    except InvalidBoard:
        return Answer(trouble=Trouble("unreadable", "its output holds control characters"))
    return counts.read(text, outcome.n) if reader.task == "count" else reader.read(text, outcome.n)


def _is_only_words(output: str, answer: Answer) -> bool:
    """Silence or other words pass for "no solution" only from a solver that sometimes has one."""
    if answer != Answer(0) or says_none(output) or re.search(r"\b0\b", output):
        return False
    return all(prose.is_prose(line) for line in output.splitlines() if line.strip())


def _check_options(task: Task, piece: Piece, up_to: int, timeout: float) -> None:
    if task not in tuple(MAX_UP_TO):
        raise InvalidOption(f"the task must be 'count', 'find' or 'list', not {brief(task)}")
    if whole_number(up_to, "the largest n", InvalidOption) < 1:
        raise InvalidOption(f"the largest n must be 1 or more, not {brief(up_to)}")
    if up_to > (most := MAX_UP_TO[task][piece]):
        raise TooLarge(
            f"the {task} task is graded up to n = {most} for {piece}s, not {brief(up_to)}"
        )
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not 0 < timeout < math.inf:
        raise InvalidOption(
            f"the timeout must be a number of seconds above 0, not {brief(timeout)}"
        )

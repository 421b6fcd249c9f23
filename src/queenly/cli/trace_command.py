from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice

import click

from queenly.board import Board
from queenly.cli.inputs import Reader, start_options
from queenly.cli.mistake_option import mistake_option
from queenly.cli.output import json_option, note, say, say_json
from queenly.cli.progress import progress_report
from queenly.errors import TooLarge
from queenly.explorer.words import sentence
from queenly.mistakes import MISTAKES, traced_search
from queenly.steps import TRIES, Search, Step

MAX_SIZE = 500  # the search recurses once a row
MAX_STEPS = 10**9
_LONG = 10**6  # steps


@dataclass
class Totals:
    nodes_per_depth: list[int]
    squares_tried: int = 0
    solutions: int = 0
    steps: int = 0
    complete: bool = False

    def add(self, step: Step) -> None:
        if step.kind in ("start", "place"):
            self.nodes_per_depth[step.depth] += 1
        self.squares_tried += step.kind in TRIES
        self.solutions = step.solutions
        self.steps += step.kind != "start"
        self.complete = step.kind == "done"


@click.command("trace")
@click.argument("start")
@mistake_option
@click.option("--limit", type=click.IntRange(0), metavar="K", help="Stop after step K.")
@start_options
@json_option
def command(
    start: str, reader: Reader, mistake: str | None, limit: int | None, as_json: bool
) -> None:
    """Tell the plain search from START step by step, then its totals."""
    board = reader.start(start)
    if board.n > MAX_SIZE:
        raise TooLarge(f"a search is traced up to n = {MAX_SIZE}, not {board.n:,}")
    search = traced_search(mistake)(board)
    expected = _expected_steps(search, limit)
    steps = islice(search.steps(), None if limit is None else min(limit, MAX_STEPS) + 1)
    totals = Totals([0] * (len(search.open_rows()) + 1))
    if as_json:
        _add_up(steps, totals, expected)
        say_json({"n": board.n, "piece": board.piece, "mistake": mistake, **asdict(totals)})
        return
    if expected > _LONG:
        note(f"this tells about {round(expected, -5):,} steps; --limit K stops after the first K")
    _tell(steps, totals, board, mistake)


def _expected_steps(search: Search, limit: int | None) -> int:
    if limit is not None and limit <= _LONG:
        return limit
    expected = search.estimate_steps(at_most=MAX_STEPS + 1 if limit is None else limit)
    if expected > MAX_STEPS:
        raise TooLarge(
            f"this search has more than {MAX_STEPS:,} steps: "
            "--limit 100 tells the first 100, and `queenly count` has quicker ways to the total"
        )
    return expected


def _add_up(steps: Iterator[Step], totals: Totals, expected: int) -> None:
    with progress_report("tracing") as progress:
        for number, step in enumerate(steps):
            totals.add(step)
            if number % 50_000 == 1:
                progress(min(number / max(expected, 1), 0.99))


def _tell(steps: Iterator[Step], totals: Totals, board: Board, mistake: str | None) -> None:
    right = Search(board).steps() if mistake else None  # until the two part
    for number, step in enumerate(steps):
        totals.add(step)
        say(f"{number:>6}  {_indent(step)}{sentence(step, board.piece)}")
        if right and (instead := next(right)) != step:
            right = None
            say(f"{'!':>6}  {_indent(step)}The right search parts from this one here.")
            say(f"{'!':>6}  {_indent(step)}Its step is: {sentence(instead, board.piece)}")
    say("")
    if not totals.complete:
        say(f"Stopped after step {totals.steps:,}. So far:")
    say(f"Nodes per depth: {', '.join(map(str, totals.nodes_per_depth))}")
    say(f"Nodes:           {sum(totals.nodes_per_depth):,}")
    say(f"Squares tried:   {totals.squares_tried:,}")
    say(f"Solutions:       {totals.solutions:,}")
    if mistake:
        _explain(mistake, parted=right is None)


def _indent(step: Step) -> str:
    """By the depth of the call that takes the step, so that a row's steps line up."""
    return "  " * (step.depth - (step.kind == "place"))


def _explain(id: str, *, parted: bool) -> None:
    mistake = MISTAKES[id]
    say("")
    say(f"{mistake.title}. {mistake.explanation}")
    say(f"Fix: {mistake.fix}")
    say(f"  - {mistake.wrong}")
    say(f"  + {mistake.right}")
    if not parted:
        say("It made no difference to these steps.")

import signal

import click

from queenly.cli.output import Exit, json_option, keeping_the_verdict, say, say_json
from queenly.grading import grader
from queenly.grading.outcome import Task
from queenly.rules import Piece


@click.command("grade", context_settings={"allow_interspersed_args": False})
@click.argument("words", metavar="-- COMMAND...", nargs=-1)
@click.option(
    "--task",
    type=click.Choice(list(grader.MAX_UP_TO)),
    required=True,
    help="Whether it prints the count, one solution or all of them.",
)
@click.option("--piece", type=click.Choice(["queen", "rook"]), default="queen", show_default=True)
@click.option(
    "--up-to", default=grader.UP_TO, metavar="N", show_default=True, help="The largest n."
)
@click.option(
    "--timeout", default=grader.TIMEOUT, metavar="SECONDS", show_default=True, help="For each n."
)
@json_option
def command(
    words: tuple[str, ...], task: Task, piece: Piece, up_to: int, timeout: float, as_json: bool
) -> Exit:
    """Test your own solver, and name its likely mistake.

    COMMAND is run for each n, with {n} replaced, or else with n on its standard input. It runs
    with your rights, in no sandbox and with no shell.

    \b
    queenly grade --task count -- python queens.py {n}
    """
    if not words:
        raise click.UsageError("give the command to run, such as: -- python queens.py {n}")
    for name in "SIGTERM", "SIGHUP":  # so that the program is ended too
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    report = grader.grade_program(words, task, piece, up_to, timeout)
    with keeping_the_verdict():
        if as_json:
            say_json(report.to_dict())
        else:
            say(str(report))
    return Exit.DONE if report.passed else Exit.NO

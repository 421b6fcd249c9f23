import click

from queenly.answers import count_queens, count_rooks
from queenly.cli.inputs import Reader, start_options
from queenly.cli.output import digits, json_option, say, say_json
from queenly.cli.progress import progress_report


@click.command("count")
@click.argument("start")
@click.option("--threads", type=int, metavar="N", help="Default: every core.")
@start_options
@json_option
def command(start: str, reader: Reader, threads: int | None, as_json: bool) -> None:
    """Count the solutions of START, a size or a board."""
    board = reader.start(start)
    with progress_report(f"{board.n} {board.piece}s") as progress:
        if board.piece == "rook":
            total = count_rooks(board)
        else:
            total = count_queens(board, threads=threads, progress=progress)
    if as_json:
        say_json({"n": board.n, "piece": board.piece, "count": digits(total)})
    else:
        say(digits(total))

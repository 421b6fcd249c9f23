import click

from queenly.cli.drawing import format_option, print_board
from queenly.cli.inputs import Reader, start_options
from queenly.cli.output import json_option


@click.command("show")
@click.argument("source", metavar="BOARD")
@format_option
@start_options
@json_option
def command(source: str, reader: Reader, format_name: str | None, as_json: bool) -> None:
    """Draw BOARD, or convert it to another format.

    BOARD is a file, - for standard input, or a board as text.
    """
    if as_json and format_name not in (None, "json"):
        raise click.UsageError("give either --json or --format")
    print_board(reader.board(source), "json" if as_json else format_name)

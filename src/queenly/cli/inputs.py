"""The START argument and the options that go with it."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from typing import Any

import click

from queenly.board import Board, as_start
from queenly.errors import InvalidBoard, brief
from queenly.rules import Piece


@dataclass(frozen=True)
class Reader:
    """How the options say that a command's boards are to be read."""

    piece: Piece | None

    def start(self, source: str) -> Board:
        if not (source.isascii() and source.isdigit() and len(source) < 100):
            raise InvalidBoard(f"the size must be a whole number, not {brief(source)}")
        return as_start(int(source), self.piece)


def start_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options that shape a START, and pass them on as one `reader` argument."""

    @click.option("--piece", type=click.Choice(["queen", "rook"]), help="Default: queen.")
    @wraps(command)
    def with_reader(**options: Any) -> Any:
        reader = Reader(**{field.name: options.pop(field.name) for field in fields(Reader)})
        return command(reader=reader, **options)

    return with_reader

"""The `queenly` command: one module a subcommand. Only this package prints or exits."""

import gc
import io
import logging
import os
import re
import sys
import warnings
from importlib import import_module
from typing import NoReturn

import click

from queenly.cli.output import Exit, NoteHandler, complain, keeping_the_verdict, note
from queenly.errors import GaveUp, GuessWarning, QueenlyError

COMMANDS = ("count", "find", "list", "check", "show", "trace", "explore", "grade", "run")


class LazyGroup(click.Group):
    """Imports only the subcommand that is run, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"queenly.cli.{cmd_name}_command").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and any(parameter.name == "notation" for parameter in command.params):
            rest = _options_first(command, rest)
        return name, command, rest


def _options_first(command: click.Command, words: list[str]) -> list[str]:
    """Put the arguments after `--`, so that a board such as `-Q--/---Q/…` is not an option."""
    options = [parameter for parameter in command.params if isinstance(parameter, click.Option)]
    take_values = {name for option in options if not option.is_flag for name in option.opts}
    named, arguments, rest = list[str](), list[str](), iter(words)
    for word in rest:
        if word == "--":
            arguments += rest
        elif word in take_values:
            if (value := next(rest, None)) is None:
                return [*named, word]  # for Click to complain of
            named += word, value
        elif re.fullmatch(r"--?[A-Za-z][\w-]*(=.*)?", word, re.DOTALL):
            named.append(word)
        else:
            arguments.append(word)
    return [*named, "--", *arguments]


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="queenly", message="queenly %(version)s")
def queenly() -> None:
    """Place, count, check and explore non-attacking rooks and queens."""


def main() -> NoReturn:
    """Run the command line, and turn each way it can end into an exit code."""
    gc.set_threshold(100_000)  # collecting while Numba loads frees nothing and takes 0.1 s
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads slow start-up
    logging.getLogger("queenly").addHandler(NoteHandler())
    logging.getLogger("queenly").setLevel(logging.INFO)
    warnings.simplefilter("always", GuessWarning)
    warnings.showwarning = lambda message, *_, **__: note(str(message))
    sys.stderr = sys.stderr or io.StringIO()
    if sys.stdout is None:
        sys.stdout = io.StringIO()
        complain("standard output is closed")
        os._exit(Exit.BAD_INPUT)
    try:
        code = _run(sys.argv[1:])
        with keeping_the_verdict():
            sys.stdout.flush()
    except KeyboardInterrupt:
        code = Exit.INTERRUPTED
    except BrokenPipeError:
        code = Exit.DONE
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        code = Exit.BAD_INPUT
    # Skip the interpreter's teardown: it is slow once Numba is loaded, and unsafe while a
    # worker thread is still compiling.
    os._exit(code)


def _run(arguments: list[str]) -> int:
    try:
        with queenly.make_context("queenly", arguments or ["--help"]) as context:
            return queenly.invoke(context) or Exit.DONE
    except click.exceptions.Exit as leaving:
        return leaving.exit_code
    except GaveUp as error:
        complain(str(error))
        return Exit.GAVE_UP
    except (QueenlyError, click.ClickException) as error:
        complain(_cause(error))
        return Exit.BAD_INPUT
    except MemoryError:
        complain("there is not enough memory for this")
        return Exit.BAD_INPUT


def _cause(error: Exception) -> str:
    if isinstance(error, click.ClickException):
        return " ".join(error.format_message().split())
    return str(error)

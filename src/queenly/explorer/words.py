"""The one table of strings, which the page and `queenly trace` share."""

import json
from functools import cache
from importlib.resources import files

from queenly.mistakes import MISTAKES, TRACEABLE
from queenly.rules import LINE_INDEX, Piece
from queenly.steps import Step


@cache
def strings() -> dict[str, dict[str, str]]:
    """Each string by key, then by language. A mistake's English is its own, in mistakes.py."""
    text = (files(__package__) / "strings.json").read_text(encoding="utf-8")
    table: dict[str, dict[str, str]] = json.loads(text)
    for mistake in TRACEABLE:
        for part in "title", "explanation", "fix":
            table[f"{mistake}.{part}"]["en"] = getattr(MISTAKES[mistake], part)
    return table


def sentence(step: Step, piece: Piece) -> str:
    """A step in plain English."""
    line = ""
    if step.line and step.square:
        line = _english(f"line.{step.line}").format(index=LINE_INDEX[step.line](*step.square))
    return _english(f"step.{step.kind}").format(
        piece=piece,
        square=step.square,
        row=step.square and step.square[0],
        by=step.by,
        line=line,
        solutions=f"{step.solutions:,}",
    )


def _english(key: str) -> str:
    return strings()[key]["en"]

"""What a grid's cells mean. Each is reduced to a code of one character."""

import re
from functools import lru_cache

VOID, EMPTY, PIECE, QUEEN, ROOK, BLOCKED, UNKNOWN = " .1QR#?"
STAR = "*"  # a piece or a blocked square, as the whole grid decides
RING = "o"  # empty, unless the grid has another mark for that
DARK = "d"  # empty if it only colours the chessboard, else a star

_SPELLINGS = {
    EMPTY: ". _ - 0 · • ∙ ⋅ ・ □ ▢ ☐ ◻ ⬜ ░ f false #f none null nil undefined",
    PIECE: "1 t true #t",
    QUEEN: "q ♛ ♕ 👑 👸",
    ROOK: "r ♜ ♖",
    BLOCKED: "#",
    STAR: "* x × ✕ ✖ ✗ ❌ ★ ●",
    RING: "o ○ +",
    DARK: "■ ◼ ⬛ ▓ ▒ █",
}
_CODES = {mark: code for code, marks in _SPELLINGS.items() for mark in marks.split()} | {"": VOID}
_REAL = re.compile(r"([01])(?:\.0*+)?(?:[Ee]\+?0++)?")
_DELIMITERS = "|\t;,"
_LONG_ROW = 100
_EVENLY_SPACED = re.compile(r"[^\s,;|]([,;] ?|[ \t])?")
_QUOTED_BLANK = re.compile(r"(?<![^\s,;|])(?:\" \"|' '|'')(?![^\s,;|])")


def code(cell: str) -> str:
    real = _REAL.fullmatch(cell)
    return _CODES.get(real[1] if real else cell.lower(), UNKNOWN)


def row_codes(row: str) -> str:
    """The codes of a row's cells. A long, evenly spaced row is sliced, which is far quicker."""
    if len(row) > _LONG_ROW and (even := _EVENLY_SPACED.match(row := row.strip(" "))):
        gap = even[1] or ""
        step = len(gap) + 1
        slices = [row[at::step] for at in range(step)]
        count = len(slices[0])
        if slices[1:] == [char * (count - 1) for char in gap]:
            table = {ord(mark): code(mark) for mark in set(slices[0])}
            if UNKNOWN not in table.values():
                return slices[0].translate(table)
    return _short_row_codes(row) if len(row) <= _LONG_ROW else _codes(cells(row))


@lru_cache(maxsize=1024)  # a list of solutions repeats the same few rows
def _short_row_codes(row: str) -> str:
    return _codes(cells(row))


def _codes(cells: list[str]) -> str:
    return "".join(map({cell: code(cell) for cell in set(cells)}.__getitem__, cells))


def cells(row: str) -> list[str]:
    """Split a row at its strongest separator. An empty field is a cell too."""
    if '"' in row or "'" in row:
        row = _QUOTED_BLANK.sub(".", row).replace('"', " ").replace("'", " ")
    row = row.replace("…", "...")
    delimiter = next((delimiter for delimiter in _DELIMITERS if delimiter in row), None)
    fields = row.split(delimiter)
    if delimiter:
        padding = " \t_" if delimiter == "|" and len(fields) > 3 else " \t"
        trimmed = {field: field.strip(padding) or field.strip()[:1] for field in set(fields)}
        fields = list(map(trimmed.__getitem__, fields))
    distinct = set(fields)
    if len(fields) - fields.count("") == 1:
        (only,) = distinct - {""}
        if len(only) > 1 and not (only.lower() in _CODES and only[0] != "#"):
            return cells(only) if delimiter else list(only)
    if not any(map(_holds_several, distinct)):
        return fields
    return [c for f in fields if f for c in (cells(f) if _holds_several(f) else [f])]


def counts(labels: list[str]) -> bool:
    """Are these a ruler: 0, 1, 2… or 1, 2, 3… or a, b, c…, forwards or backwards?"""
    labels = [label.lower() for label in labels]
    steps = range(len(labels))
    runs = [str(i) for i in steps], [str(i + 1) for i in steps], [chr(97 + i % 26) for i in steps]
    return bool(labels) and (labels in runs or labels[::-1] in runs)


def _holds_several(field: str) -> bool:
    if len(field) < 2 or code(field) != UNKNOWN or re.fullmatch(r"-?\d[\d.]*+", field):
        return False
    return bool(re.search(r"[\s;,]", field)) or UNKNOWN not in _codes(list(field))

"""What a grid's cells mean. Each is reduced to a code of one character."""

import re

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
_REAL = re.compile(r"([01])\.0*+(?:e\+?0++)?")
_DELIMITERS = "|\t;,"
_QUOTED_BLANK = re.compile(r"(?<![^\s,;|])(?:\" \"|' '|'')(?![^\s,;|])")


def code(cell: str) -> str:
    real = _REAL.fullmatch(cell)
    return _CODES.get(real[1] if real else cell.lower(), UNKNOWN)


def codes(cells: list[str]) -> str:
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


def _holds_several(field: str) -> bool:
    if len(field) < 2 or code(field) != UNKNOWN or re.fullmatch(r"-?\d[\d.]*+", field):
        return False
    return bool(re.search(r"[\s;,]", field)) or UNKNOWN not in codes(list(field))

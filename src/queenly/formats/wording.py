"""Numbers and lists inside a sentence."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def some(named: list[str], total: int) -> str:
    """The first few of a list, and how many more there are."""
    return ", ".join(named) + (f" and {total - len(named):,} more" if total > len(named) else "")


def printable(text: str) -> str:
    """Users' text on one line, with control characters spelled out so that none can act."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)

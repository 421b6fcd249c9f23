"""Text notations and SVG, to and from plain squares."""

from queenly.formats.writing import FORMATS, holds, write

__all__ = ["FORMATS", "holds", "write"]

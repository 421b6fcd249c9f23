"""Tell words and code from the board that they surround."""

import re
from typing import NamedTuple

from queenly.formats.reading import brackets
from queenly.formats.reading.text import Span, uncommon

_LETTER = r"(?:[^\W\d_]|\ufffd)"
_BOARD_WORD = r"""
    [qrxo]++ | [tf]++(?<![tf]{9}) | true | false | none | null | nil | undefined
    | nan | inf | infinity
    | [qrkbnp][a-z](?=\d)                                   # Qb4
    | [pnbrqk]++(?=[\dpnbrqk]{0,99}/[\dpnbrqk]++(?![a-z.]))  # a rank of FEN
    | (?<=[/\d])[pnbrqk]++ | (?<=\s[wb]\s)[kq]++
"""
_WORD = re.compile(
    rf"""(?<!{_LETTER}) (?!(?:{_BOARD_WORD})(?!{_LETTER})) (?:{_LETTER}{{2,}}+|(?![a-z]){_LETTER})
    | (?<![\w.-]) (?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{{4}}|\d\d?:\d\d:\d\d) (?!\d)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MAY_HOLD_WORDS = re.compile(r"[A-Za-z\x80-\U0010ffff]")
_LABEL = re.compile(r"\s*+(?:[A-Za-z][\w\[\]]{0,40}+\s*+[:=]|>>>|\$ |\?-|\W?x\W+y\W*$)")
_NUMBERING = re.compile(
    r"\s*+(?:#\s*+[1-9]\d*+(?<![01])|#1|#?\d++[:)]|[-=*]{2,}+ #?\d++ [-=*]++)\s*+"
)
_BREAK = frozenset(" \t()[]{}:=,;|\"'")
_COMMENT = re.compile(
    r"""(?<!\S) (?: //.* | /\*[^\n*]*+\*/
        | (?:\#|<-+)\ ? (?=[^\W\d_]{3}) (?!(?i:[qrxo]+)\b|[A-Z/0]++[!?]) .* )  # not #QQQ, #REF!
    | ^\ *+>(?=\ ) | `+                                                        # Markdown
    """,
    re.MULTILINE | re.VERBOSE,
)
_CODE = re.compile(
    r"""(?<![\w.]) (?:np\.\w++|Some|Just)\((?P<value>[\w.'"-]{1,9})\) | np\.(?=True_|False_)
    | (?<![\w.]) (?:new\s++)?[A-Za-z][\w.]*+(?:::\w++|<[\w<>]++){0,4}+!?(?:(?:\[\])++\ ?)?
        (?=[(\[{]) (?![(\[{]\w*+[)\]}])                   # vec![, np.array(, new int[] {
    | ,\s*+dtype=[\w.'"<]++ | (?<=\()1\.\.\d++,           # NumPy, MiniZinc
    | (?<=[\d)\]])(?:,?\ and\ )(?=[\d(\[]|\w\w?\d) | (?<=True)_ | (?<=False)_
    """,
    re.VERBOSE,
)
_INDEX = re.compile(
    r"\[,\d++\]|^ *+\[\d++,?\](?= ++[\w\".])|(?<!\S)\(\d++\)(?= \[)", re.MULTILINE
)  # as R and browser consoles print them
_NUMBERED_LIST = re.compile(  # 1) 2 4 1 3
    r"^ *+(?:#\d++:?|\d++(?:[.):]| ?->|(?= \[))) ++(?=[(\[]? ?(?:\d++[ ,]++){2}\d)"
    r"(?=[^:>\n]*+$)(?=.*[2-9])",
    re.MULTILINE,
)
_ITEM = re.compile(r"[^\s()\[\]{}:=,;|\"']++")
_LABEL_END = re.compile(r"[()\[\]{}:=]|->|→")
_LONGEST_LABEL = 200


class Answer(NamedTuple):
    """A part of a line of prose that may be a board, or a part of one."""

    span: Span
    labelled: bool  # it follows a colon or an equals sign

    @property
    def is_long(self) -> bool:
        """More than the lone number that any title may hold."""
        text = self.span.text[:_LONGEST_LABEL]
        items = [item for item in _ITEM.findall(text) if not re.fullmatch(r"[a-pstu-wyz]", item)]
        if text[0] in brackets.OPEN:
            return len(items) > 1 or self.labelled or self.is_open
        if any(re.fullmatch(r"[QR♛♕♜♖]?[A-Za-z]\d\d?", item) for item in items[:1]):
            return self.labelled or len(items) > 1 or self.span.text[0].islower()
        if len(items) == 1 and not re.fullmatch(r"[-+#]?\d*+[.:]?\d*+(?:e[-+]?\d+)?%?", items[0]):
            return self.labelled or len(items[0]) > 3
        return len(items) > (1 if self.labelled else 2)

    @property
    def is_open(self) -> bool:
        """It goes on in the next line."""
        return brackets.depth_change(self.span.text) > 0


def without_code(span: Span) -> Span:
    """Blank the comments, constructors and indexes that a language puts around its values."""
    span = span._replace(text=span.text.replace("\\n", " /"))  # rows inside a quoted string
    signs = uncommon(span.text)
    if re.search(r"[/#<>`]", signs):
        span = span.blanked(_COMMENT)
    if brackets.BRACKET.search(signs) or "and" in signs:
        if _MAY_HOLD_WORDS.search(signs):
            span = span._replace(text=_CODE.sub(_only_value, span.text))
        if "\n[" in span.text or re.search(r"\d\)? ?\[|\[,|\] ", span.text[:_LONGEST_LABEL]):
            span = span.blanked(_INDEX)
    return span.blanked(_NUMBERED_LIST) if _NUMBERED_LIST.search(span.text, 0, 4096) else span


def is_prose(line: str) -> bool:
    if _LABEL.match(line) or _NUMBERING.fullmatch(line):
        return True
    if len(line) > _LONGEST_LABEL and not _MAY_HOLD_WORDS.search(uncommon(line)):
        return False
    words = _WORD.finditer(line)
    if (word := next(words, None)) is None:
        return False
    if len(word[0]) > 2 or word[0] >= "\u2e80" or ":" in line or next(words, None):
        return True
    return sum(map(line.count, ".·_Q01")) < 3  # otherwise, a row with a stray letter or two


def first_word(span: Span) -> Span | None:
    word = _WORD.search(span.text)
    return span.cut(*word.span()) if word else None


def answers(line: Span) -> list[Answer]:
    """The stretches between a line's words, less their labels."""
    text, at, found = line.text, 0, []
    while word := _WORD.search(text, at):
        start, end = word.span()
        while start > at and text[start - 1] not in _BREAK:
            start -= 1
        while end < len(text) and text[end] not in _BREAK:
            end += 1
        found.append(_answer(line.cut(at, start), ends_line=False))
        at = end
    found.append(_answer(line.cut(at), ends_line=True))
    return [answer for answer in found if answer.span.text]


def _answer(stretch: Span, ends_line: bool) -> Answer:
    start = depth = 0
    for sign in _LABEL_END.finditer(stretch.text, 0, _LONGEST_LABEL):
        if brackets.BRACKET.match(sign[0]):
            depth = max(0, depth + brackets.depth_change(sign[0]))
        elif depth == 0:
            start = sign.end()
    span = stretch.cut(start).stripped(" \t,;>").cut(0)
    if lead := re.match(r"[\s#\d.)\]}\"'-]{0,20}(?=[(\[{])", span.text):
        span = span.cut(lead.end())
        last = max(map(span.text.rfind, brackets.CLOSE)) + 1
        if not ends_line or brackets.depth_change(span.text) <= 0:
            span = span.cut(0, last)
    elif re.search(r"[^\s.01]\d?[.!]$|\d \d[.!]$", span.text[-4:]) and "Q" not in span.text[-4:]:
        span = span.cut(0, -1) if span.text[-2].isdigit() else span  # the end of a sentence
    else:
        span = span.stripped(" (")
    return Answer(span, labelled=start > 0)


def _only_value(match: re.Match[str]) -> str:
    if match["value"]:
        return match["value"].rjust(len(match[0]))
    return re.sub(r".", " ", match[0]) if " and " not in match[0] else ",".ljust(len(match[0]))

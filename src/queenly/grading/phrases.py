"""What programs say around their answers."""

import re

NO_SOLUTION = re.compile(
    r"\b(?:no (?:\w+ )?(?:solution|answer|way|placement|arrangement)s?|impossible|unsolvable"
    r"|not? possible|unsat(?:isfiable)?|does(?:n't| not) exist)\b",
    re.IGNORECASE,
)
NOTHING = re.compile(
    r"\s*+(?:none|null|nil|nothing|undefined|false|#f|\[\s*+\]|\(\s*+\)|\{\s*+\}|set\(\))\s*+",
    re.IGNORECASE,
)


def says_none(text: str) -> bool:
    last_words = re.split(r"[\n:]", text[-200:].strip())[-1]
    return bool(NO_SOLUTION.search(text) or NOTHING.fullmatch(last_words))

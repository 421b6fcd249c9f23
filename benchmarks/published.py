"""The counts that the benchmark checks its answers against: OEIS A000170, from the tests' data."""

import json
from pathlib import Path

_KNOWN = Path(__file__).parent.parent / "tests" / "data" / "known.json"
(QUEENS,) = (
    sequence["values"]
    for sequence in json.loads(_KNOWN.read_text())["sequences"]
    if sequence["oeis"] == "A000170"
)

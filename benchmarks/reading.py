"""Reading boards: the largest list and a large grid, and the same at a fraction of the size."""

import shlex

from benchmarks.harness import QUEENLY, expect, measure

LIST_SIZE = 10**7
GRID_SIZE = 3000


def add_arguments(group):
    """This section has no options."""


def run(bench, options):
    queenly = shlex.join(QUEENLY)

    def piped(n):
        return _checked(measure(f"{queenly} find {n} --format columns | {queenly} check -"), n)

    def from_file(n, format_name):
        path = bench.scratch / f"{format_name}-{n}.txt"
        measure(f"{queenly} find {n} --format {format_name} > {shlex.quote(str(path))}")
        return _checked(bench.best("check", path), n)

    whole = piped(LIST_SIZE)
    bench.report(f"find {LIST_SIZE} --format columns | check -", whole, within=5, megabytes=2000)
    _growth(bench, whole, piped(LIST_SIZE // 4))
    for format_name in "grid", "matrix":
        whole = from_file(GRID_SIZE, format_name)
        bench.report(f"check a {GRID_SIZE} x {GRID_SIZE} {format_name}", whole, within=1)
        _growth(bench, whole, from_file(GRID_SIZE // 2, format_name))


def _checked(run, n):
    expect(run.output, f"A solution: {n:,} queens on a board of {n:,} x {n:,}.\n", "check")
    return run


def _growth(bench, whole, quarter):
    """Linear growth gives 4, less start-up; quadratic growth would give 16."""
    bench.compare("  time, against a quarter of the text", whole.seconds / quarter.seconds, most=5)
    bench.compare("  memory, likewise", whole.megabytes / quarter.megabytes, most=5)

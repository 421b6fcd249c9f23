"""Solvers as learners write them, sharing no code with Queenly: python learners.py NAME N."""

import sys
from itertools import permutations


def safe(columns, column):
    row = len(columns)
    return all(c != column and abs(c - column) != row - r for r, c in enumerate(columns))


def safe_on_grid(grid, row, column):
    for r in range(row):
        for c in (column, column - (row - r), column + (row - r)):
            if 0 <= c < len(grid) and grid[r][c]:
                return False
    return True


def right_list(n, columns=()):
    if len(columns) == n:
        return [list(columns)]
    return [s for c in range(n) if safe(columns, c) for s in right_list(n, (*columns, c))]


def right_count(n):
    return f"The {n}-queens problem has {len(right_list(n))} solutions."


def shallow_copy(n):
    def solve(grid, row):
        if row == n:
            return 1
        total = 0
        for column in range(n):
            if safe_on_grid(grid, row, column):
                child = grid[:]
                child[row][column] = 1
                total += solve(child, row + 1)
        return total

    return solve([[0] * n for _ in range(n)], 0)


def repeated_row(n):
    grid = [[0] * n] * n

    def solve(row):
        if row == n:
            return True
        for column in range(n):
            if safe_on_grid(grid, row, column):
                grid[row][column] = 1
                if solve(row + 1):
                    return True
                grid[row][column] = 0
        return False

    return grid if solve(0) else None


def sets_never_cleared(n):
    columns, down, up = set(), set(), set()

    def solve(row):
        if row == n:
            return 1
        total = 0
        for c in range(n):
            if c not in columns and row - c not in down and row + c not in up:
                columns.add(c)
                down.add(row - c)
                up.add(row + c)
                total += solve(row + 1)
        return total

    return solve(0)


def appends_the_list(n):
    found, columns = [], []

    def solve():
        if len(columns) == n:
            found.append(columns)
        for column in range(n):
            if safe(columns, column):
                columns.append(column)
                solve()
                columns.pop()

    solve()
    return found


def appends_the_array(n):
    found, columns = [], [-1] * n

    def solve(row):
        if row == n:
            found.append(columns)
            return
        for column in range(n):
            if safe(columns[:row], column):
                columns[row] = column
                solve(row + 1)

    solve(0)
    return found


def result_ignored(n, columns=()):
    if len(columns) == n:
        return columns
    for column in range(n):
        if safe(columns, column):
            result_ignored(n, (*columns, column))
    return None


def total_not_returned(n, columns=()):
    if len(columns) == n:
        return 1
    total = 0
    for column in range(n):
        if safe(columns, column):
            total += total_not_returned(n, (*columns, column))
    return None


def returns_in_loop(n, columns=()):
    if len(columns) == n:
        return columns
    for column in range(n):
        if safe(columns, column):
            return returns_in_loop(n, (*columns, column))
    return None


def one_diagonal(n):
    return sum(len({c - r for r, c in enumerate(p)}) == n for p in permutations(range(n)))


def one_diagonal_from_the_right(n):
    for p in permutations(range(n, 0, -1)):
        if len({c - r for r, c in enumerate(p)}) == n:
            return " ".join(map(str, p))
    return "No solution"


def neighbours_only(n):
    fine = (p for p in permutations(range(n)) if all(abs(p[i] - p[i - 1]) > 1 for i in range(1, n)))
    return "\n\n".join("\n".join("." * c + "Q" + "." * (n - 1 - c) for c in p) for p in fine)


def stops_a_row_early(n, columns=()):
    if len(columns) == n - 1:
        return 1
    return sum(stops_a_row_early(n, (*columns, c)) for c in range(n) if safe(columns, c))


def short_lists(n, columns=()):
    if len(columns) == n - 1:
        return [list(columns)]
    return [s for c in range(n) if safe(columns, c) for s in short_lists(n, (*columns, c))]


def skips_last_column(n, columns=()):
    if len(columns) == n:
        return 1
    return sum(skips_last_column(n, (*columns, c)) for c in range(n - 1) if safe(columns, c))


def mirror_doubled(n):
    return 2 * sum(len(right_list(n, (first,))) for first in range((n + 1) // 2))


def unique_only(n):
    def images(p):
        for _ in range(4):
            p = [n - 1 - p.index(row) for row in range(n)]
            yield from (tuple(p), tuple(p[::-1]))

    return sorted({min(images(p)) for p in right_list(n)})


FOUND = []


def global_list(n):
    FOUND.extend(right_list(n))
    return FOUND


def global_after_smaller_sizes(n):
    return [len(global_list(size)) for size in range(1, n + 1)][-1]


def off_by_one(n):
    return len(right_list(n)) + (n == 6)


if __name__ == "__main__":
    print(globals()[sys.argv[1]](int(sys.argv[2] if sys.argv[2:] else input())))

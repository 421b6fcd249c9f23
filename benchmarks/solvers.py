"""General solvers as peers for completion: `solvers.py CP-SAT|CaDiCaL FILE...`, on one thread.

Both get one variable for each open square, exactly one queen in each row and column, and at
most one on each diagonal.
"""

import json
import sys
from collections import defaultdict
from itertools import combinations, product
from pathlib import Path

from queenly import Board
from queenly.rules import lines_through


def cp_sat(count, exactly_one, at_most_one):
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    queens = [model.new_bool_var("") for _ in range(count)]
    for line in exactly_one:
        model.add_exactly_one(queens[square] for square in line)
    for line in at_most_one:
        model.add_at_most_one(queens[square] for square in line)
    solver.parameters.num_workers = 1
    return None if solver.solve(model) == cp_model.INFEASIBLE else list(map(solver.value, queens))


def cadical(count, exactly_one, at_most_one):
    from pysat.solvers import Cadical195

    with Cadical195() as solver:
        for line in exactly_one:
            solver.add_clause([square + 1 for square in line])
        for line in exactly_one + at_most_one:
            for a, b in combinations(line, 2):
                solver.add_clause([-a - 1, -b - 1])
        return [value > 0 for value in solver.get_model()[:count]] if solver.solve() else None


def answer(solve, board):
    squares = [s for s in product(range(board.n), repeat=2) if s not in board.blocked]
    on_line = defaultdict(list)
    for number, square in enumerate(squares):
        for line in sorted(lines_through(square, "queen")):
            on_line[line].append(number)
    straight = [on_line.pop(line, []) for line in product(("row", "column"), range(board.n))]
    taken = solve(len(squares), straight, list(on_line.values()))
    if taken is None:
        return {"status": "impossible"}
    columns = [column for (_, column), queen in zip(squares, taken, strict=True) if queen]
    return {"status": "found", "columns": columns}


if __name__ == "__main__":
    solve = {"CP-SAT": cp_sat, "CaDiCaL": cadical}[sys.argv[1]]
    for path in sys.argv[2:]:
        print(json.dumps(answer(solve, Board.parse(Path(path).read_text()))))

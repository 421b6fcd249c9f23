"""Finding, counting and listing from a start, on one thread."""

import csv
import json
import math
import shlex
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path
from random import Random

from benchmarks.harness import QUEENLY, expect, measure
from queenly import Board

DATA = Path(__file__).parent.parent / "tests" / "data"
PEERS = {"CP-SAT": "ortools", "CaDiCaL": "pysat"}
ONE_THREAD = "--threads", 1


def add_arguments(group):
    group.add_argument(
        "--csplib",
        type=Path,
        metavar="FOLDER",
        help="blocked-queens instances of CSPLib problem 80: answers.tsv and instances.tar.gz",
    )
    group.add_argument(
        "--sample",
        type=int,
        default=10,
        metavar="K",
        help="give every Kth instance to CP-SAT and CaDiCaL, if installed; 0 for none; default 10",
    )


def run(bench, options):
    for part in known_starts, random_solutions, counts, rook_counts, listing:
        part(bench)
    if options.csplib:
        csplib(bench, options.csplib, options.sample)
    else:
        bench.say("CSPLib instances", "skipped: give --csplib FOLDER")


def known_starts(bench):
    cases = json.loads((DATA / "starts.json").read_text())["cases"]
    starts = [(DATA / "confined-40.txt", 0)]
    for index, case in enumerate(cases):
        board = {key: case[key] for key in ("n", "piece", "pieces", "blocked")}
        starts.append((_saved(bench, f"case-{index}", **board), case["count"]))
    finds, totals = [], []
    for path, count in starts:
        finds.append(bench.best("find", path, "--json", repeat=2))
        totals.append(bench.best("count", path, *ONE_THREAD, repeat=2))
        expect(json.loads(finds[-1].output)["status"] == "found", count > 0, f"find {path.name}")
        expect(int(totals[-1].output), count, f"count {path.name}")
    for command, runs in ("find", finds), ("count", totals):
        slowest = max(runs, key=lambda run: run.seconds)
        bench.report(f"{command}, the slowest of {len(runs)} known starts", slowest, within=1)
    for n in 64, 1000:
        run = bench.best("find", n, "--place", "3,5", "--format", "columns")
        _expect_solution(Board(n, pieces=[(3, 5)]), run.output.split())
        bench.report(f"find {n} with one queen given", run)


def random_solutions(bench):
    for n, within, repeat in (10**6, 0.7, 3), (10**7, None, 1):
        path = bench.scratch / "solution.txt"
        command = " ".join(map(shlex.quote, [*QUEENLY, "find", str(n), "--seed", "1"]))
        runs = [measure(f"{command} > {shlex.quote(str(path))}") for _ in range(repeat)]
        expect(measure([*QUEENLY, "check", path]).code, 0, f"check of {n} queens")
        bench.report(f"find {n} --seed 1", min(runs, key=lambda run: run.seconds), within=within)


def counts(bench):
    blocks = "--block", "0,3", "--block", "6,9", "--block", "11,2"
    run = bench.best("count", 16, *blocks, *ONE_THREAD)
    expect(int(run.output), 12_293_963, "16 queens, three squares blocked")
    bench.report("count 16, three squares blocked", run, within=0.7)
    every = bench.best("count", 18, *ONE_THREAD, repeat=5)
    unique = bench.best("count", 18, "--unique", *ONE_THREAD, repeat=5)
    expect(int(unique.output), 83_263_591, "18 queens up to symmetry")
    bench.compare("count 18 --unique / count 18", unique.seconds / every.seconds, most=1.3)


def rook_counts(bench):
    squares = [(row, column) for row in range(28) for column in range(28)]
    blocked = Random(0).sample(squares, len(squares) // 2)
    path = _saved(bench, "half", n=28, piece="rook", pieces=[], blocked=blocked)
    run = bench.best("count", path, *ONE_THREAD)
    turned = _saved(
        bench, "turned", n=28, piece="rook", pieces=[], blocked=[s[::-1] for s in blocked]
    )
    expect(run.output, bench.best("count", turned, repeat=1).output, "the transposed permanent")
    bench.report("count 28 rooks, half the squares blocked", run, within=1)

    diagonal = [(row, row) for row in range(200)]
    run = bench.best(
        "count", _saved(bench, "off", n=200, piece="rook", pieces=[], blocked=diagonal)
    )
    derangements = sum((-1) ** k * math.perm(200, 200 - k) for k in range(201))
    expect(int(run.output), derangements, "200 rooks off the diagonal")
    bench.report("count 200 rooks off the diagonal", run)


def listing(bench):
    run = bench.best("list", 14, "--format", "columns")
    found = [bytes(map(int, line.split())) for line in run.output.splitlines()]
    expect((len(found), found == sorted(set(found))), (365_596, True), "14 queens, in order")
    for columns in found[::100]:
        _expect_solution(Board(14), columns)
    bench.report("list 14 --format columns", run, within=1)


def csplib(bench, folder, every):
    with (folder / "answers.tsv").open() as table:
        answers = {row["instance"]: row["answer"] for row in csv.DictReader(table, delimiter="\t")}
    with tarfile.open(folder / "instances.tar.gz") as archive:
        for member in archive:
            if (name := Path(member.name).name) in answers:
                (bench.scratch / name).write_bytes(archive.extractfile(member).read())
    paths = [bench.scratch / name for name in answers]

    def check(run, paths):
        reports = [json.loads(line) for line in run.output.splitlines()]
        expect([r["status"] for r in reports], [answers[path.name] for path in paths], "answers")
        for path, report in zip(paths, reports, strict=True):
            if report["status"] == "found":
                _expect_solution(Board.parse(path.read_text()), report["columns"])
        return run

    bench.best("find", *paths[::25], repeat=1)  # warms the caches
    run = check(bench.best("find", *paths, "--json", repeat=1), paths)
    bench.report(f"find, {len(paths)} CSPLib instances together", run, within=9)
    if not every:
        return
    sample = paths[::every]
    ours = check(bench.best("find", *sample, "--json"), sample)
    bench.report(f"find, one instance in {every} ({len(sample)})", ours)
    theirs = []
    for peer, package in PEERS.items():
        if find_spec(package):
            script = Path(__file__).with_name("solvers.py")
            theirs.append(check(measure([sys.executable, script, peer, *sample]), sample))
            bench.report(f"{peer}, the same instances", theirs[-1])
        else:
            bench.say(peer, "skipped: pip install ortools python-sat")
    if theirs:
        lead = min(run.seconds for run in theirs) / ours.seconds
        bench.compare("the better peer / find", lead, least=10)


def _saved(bench, name, **board):
    path = bench.scratch / f"{name}.json"
    path.write_text(json.dumps(board))
    return path


def _expect_solution(start, columns):
    board = Board(start.n, pieces=enumerate(map(int, columns)), blocked=start.blocked)
    expect(board.is_solution() and board.pieces >= start.pieces, True, f"a solution of {start}")

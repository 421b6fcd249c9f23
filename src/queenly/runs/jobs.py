"""Group tasks into jobs, and compute them.

Neighbouring tasks need the same lists of placements, so a rectangle of them is far quicker
together than apart. A task's subtotal is the same however it is grouped.
"""

import socket
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from queenly.engines import bitmask
from queenly.engines.subboards.estimates import tile_height, tile_seconds
from queenly.engines.workers import Stop
from queenly.errors import RunStopped
from queenly.runs import plan
from queenly.runs.plan import Plan, Strip, plan_for

Result = tuple[int, int]
"""A task and its subtotal."""


class Job(NamedTuple):
    plan_version: int
    n: int
    columns: list[list[int]]  # each holds the tasks with one range of c, from adjacent strips


def jobs(
    whole: Plan, pending: NDArray[np.bool_], workers: Callable[[], int], longest: float = np.inf
) -> Iterator[Job]:
    """Each pending task once, in jobs of at most about `longest` seconds, or of one task."""
    if not whole.strips and pending[0]:
        yield Job(plan.VERSION, whole.n, [[0]])
    seconds = whole.seconds()
    left = float(seconds[pending].sum())
    for layer, of_layer in groupby(reversed(whole.strips), key=lambda strip: strip.layer):
        strips = list(of_layer)[::-1]
        while strips:
            budget = min(longest, tile_seconds(left, workers()))
            height = tile_height(layer, strips[-1].evens[-1], budget)
            band = strips[-max(1, round(height / len(strips[0].evens))) :]
            del strips[-len(band) :]
            for columns in _rectangles(band, pending):
                work = float(sum(seconds[column].sum() for column in columns))
                pieces = min(len(columns), int(work / budget) + 1)
                yield from (Job(plan.VERSION, whole.n, columns[i::pieces]) for i in range(pieces))
                left -= work


def _rectangles(band: list[Strip], pending: NDArray[np.bool_]) -> Iterator[list[list[int]]]:
    """The pending tasks of some strips, as sets of columns that span the same strips."""
    by_span: dict[tuple[int, int], list[list[int]]] = defaultdict(list)
    for at in range(len(band[-1].tasks)):
        # Earlier strips can be shorter. A task that they lack does not break a rectangle.
        tasks = [strip.tasks[at] if at < len(strip.tasks) else None for strip in band]
        first = 0
        for wanted, run in groupby(tasks, key=lambda task: task is None or bool(pending[task])):
            span = list(run)
            if wanted and (column := [task for task in span if task is not None]):
                by_span[first, len(span)].append(column)
            first += len(span)
    return iter(by_span.values())


def results(job: Job, stop: Stop) -> Iterator[list[Result]]:
    """The results of each column of a job, as it is finished."""
    if job.plan_version != plan.VERSION:
        raise RunStopped(
            f"refused a worker on {socket.gethostname()}: it has plan version {plan.VERSION} and "
            f"this run has {job.plan_version}; install the same Queenly on every machine"
        )
    whole = plan_for(job.n)
    if not whole.strips:
        yield [(0, bitmask.count_queens(job.n))]
        return
    from queenly.engines.subboards.units import sum_units  # only workers load Numba

    top, bottom = whole.strip_of(min(map(min, job.columns))), whole.strip_of(job.columns[0][-1])
    evens = range(top.evens.start, bottom.evens.stop)
    odds = [bottom.odds(column[-1]) for column in job.columns]
    units = sum_units(top.layer, evens, [c for some in odds for c in some], stop)
    for column, some in zip(job.columns, odds, strict=True):
        by_even = sum(subtotals for _, (_, subtotals) in zip(some, units, strict=False))
        if stop[0]:
            return
        rows = [np.array(whole.strip_of(task).evens) - evens.start for task in column]
        yield [(task, np.asarray(by_even)[at].sum()) for task, at in zip(column, rows, strict=True)]


def all_results(job: Job) -> list[Result]:
    """What an Executor's worker runs."""
    return [result for some in results(job, Stop(1)) for result in some]

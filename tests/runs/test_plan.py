import hashlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import data, published

from queenly import runs
from queenly.runs.jobs import all_results, jobs
from queenly.runs.plan import plan_for
from queenly.runs.scalar import unit_subtotal

QUEENS = published("A000170")


def fingerprint(n):
    """Everything that decides which terms a task holds and what they weigh."""
    digest = hashlib.sha256()
    for layer, evens, width, tasks in plan_for(n).strips:
        a = evens[-1]
        weights = [int(layer.weight(a, e, c, o)) for e in (0, a) for c in (0, 1) for o in (0, 1)]
        shape = [layer.k, evens.start, a, width, tasks.stop, *layer.ends(a), *weights]
        digest.update(repr([*shape, int(layer.even_rows[a])]).encode())
        if evens.start == 0:
            sets = layer.odd_rows, layer.even_columns, layer.odd_columns
            digest.update(repr([some.tolist() for some in sets]).encode())
    return [len(plan_for(n).tasks), digest.hexdigest()[:16]]


@pytest.mark.parametrize("n", range(31))
def test_plan_version_1_never_changes(n):
    assert fingerprint(n) == data("plan-v1.json")[n]


@pytest.mark.parametrize("n", range(15))
def test_shards_add_up(n):
    assert sum(runs.count(n, shard=(i, 3)) for i in range(3)) == runs.count(n) == QUEENS[n]


def test_more_shards_than_tasks():
    assert sum(runs.count(6, shard=(i, 50)) for i in range(50)) == 4


@pytest.mark.parametrize("n", [15, 16, 20, 23])
def test_about_a_thousand_tasks(n):
    assert 1000 <= len(plan_for(n).tasks) < 1300


def by_scalar(plan, task):
    strip = plan.strip_of(task)
    columns = range(len(strip.layer.even_columns)), range(len(strip.layer.odd_columns))
    units = [(a, c) for a in strip.evens for c in strip.odds(task)]
    return sum(unit_subtotal(strip.layer, *unit, *columns, bytearray(1)) for unit in units)


@given(st.integers(15, 17), st.integers(0, 999), st.floats(0.1, 1), st.integers(1, 8))
def test_a_subtotal_is_the_same_however_tasks_are_grouped(n, seed, share, workers):
    plan, random = plan_for(n), np.random.default_rng(seed)
    pending = random.random(len(plan.tasks)) < share
    grouped = list(jobs(plan, pending, lambda: workers))
    tasks = [task for job in grouped for column in job.columns for task in column]
    assert sorted(tasks) == np.flatnonzero(pending).tolist()
    for task, subtotal in all_results(grouped[seed % len(grouped)])[-3:]:
        assert subtotal == by_scalar(plan, task)

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import published, python

from queenly import Board, count_queens, tree
from queenly.engines import bitmask, subboards
from queenly.engines.subboards import schedule, units
from queenly.engines.subboards.layers import empty_board_layers

QUEENS = published("A000170")


@pytest.mark.parametrize("n", range(19))
def test_published_counts(n):
    assert count_queens(n) == QUEENS[n]


@pytest.mark.parametrize("n", range(2, 12))
def test_small_boards_on_both_engines(n):
    assert subboards.count_queens(n, threads=1) == bitmask.count_queens(n) == QUEENS[n]


def test_a_processor_without_wide_vectors():
    program = "import queenly; print(*map(queenly.count_queens, range(12, 18)))"
    printed = python(program, {"NUMBA_CPU_NAME": "generic"})
    assert printed.split() == [str(QUEENS[n]) for n in range(12, 18)]


@pytest.mark.parametrize("threads", [1, 3, 64])
def test_threads_and_progress(threads):
    fractions = []
    assert count_queens(16, threads=threads, progress=fractions.append) == QUEENS[16]
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] < fractions[-1] == 1


@pytest.mark.parametrize("n", [19, 20])
@pytest.mark.parametrize("threads", [1, 2, 100])
def test_tiles_hold_each_unit_once(n, threads):
    layers = empty_board_layers(n)
    tiled = [
        (layer.k, a, c)
        for layer, evens, odds in schedule.tiles(layers, threads)
        for a in evens
        for c in odds
        if c < layer.ends(a)[0]
    ]
    assert sorted(tiled) == [
        (layer.k, a, c)
        for layer in layers
        for a in range(len(layer.even_rows))
        for c in range(layer.ends(a)[0])
    ]


@pytest.mark.parametrize("n", [12, 13, 14])
def test_in_as_many_passes_as_a_vast_board_needs(n, monkeypatch):
    monkeypatch.setattr(units, "_MOST_CLASSES", 7)
    monkeypatch.setattr(units, "most_evens", lambda _: 5)
    assert subboards.count_queens(n, threads=1) == QUEENS[n]


@given(st.data(), st.integers(2, 8))
def test_starts_agree_with_the_plain_search(data, n):
    square = st.tuples(st.integers(0, n - 1), st.integers(0, n - 1))
    blocked = data.draw(st.sets(square, max_size=2 * n))
    if given_queen := data.draw(st.none() | square):
        blocked |= {(given_queen[0], c) for c in range(n) if c != given_queen[1]}
    allowed = [sum(1 << c for c in range(n) if (r, c) not in blocked) for r in range(n)]
    expected = sum(1 for _ in tree.solutions(Board(n, blocked=blocked)))
    assert subboards.count_start(allowed, threads=1) == expected

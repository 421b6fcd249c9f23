"""How far the dense join's inner loop is from the processor's limits, on a unit of n = 22."""

from time import perf_counter

from benchmarks.harness import Bench

# One query of three look-ups.
SCALAR_LOADS = 4  # its record
VECTOR_LOADS = 4  # the look-ups and the counters
VECTOR_OPERATIONS = 9  # two ANDs, a popcount of six, and an addition


def add_arguments(group):
    group.add_argument("--width", type=int, default=512, help="bits of a register (Zen 3: 256)")
    group.add_argument("--loads", type=float, default=2, help="loads a cycle (Skylake 2, Zen 3: 3)")
    group.add_argument("--pipes", type=float, default=2, help="vector operations a cycle (2, 4)")


def run(bench: Bench, options):
    import numba
    import numpy as np

    from queenly.engines.native.vectors import aligned
    from queenly.engines.subboards.kernels import dense_join
    from queenly.engines.subboards.kernels.joins import count_pairs, empty_matrix
    from queenly.engines.subboards.kernels.lanes import as_lanes
    from queenly.engines.subboards.kernels.placements import placements, sub_board
    from queenly.engines.subboards.kernels.queries import as_queries, turn_to
    from queenly.engines.subboards.layers import empty_board_layers

    layer, every_line = empty_board_layers(22)[-1], 2**11 - 1
    classes = len(layer.even_columns)
    eo = sub_board(layer.allowed, 0, 1, layer.odd_columns ^ every_line)
    oe = sub_board(layer.allowed, 1, 0, layer.even_columns ^ every_line)
    listed = placements(eo, layer.even_rows[300] ^ every_line, classes)
    lanes = as_lanes([listed], classes, dense_join.GRAIN, oe)
    queries = as_queries(oe, layer.odd_rows[200] ^ every_line, classes)
    masks = placements(oe, layer.odd_rows[200] ^ every_line, classes).masks
    lookups = sum(np.count_nonzero(masks & shared == 0) for shared in lanes.shared)
    pairs, counts = empty_matrix(classes, classes, layer.queens[1]), aligned(128)

    @numba.njit
    def four_cycles_each(x, times):
        for _ in range(times):
            x = x * x + 1  # each step waits for a multiplication and an addition
        return x

    @numba.njit
    def first_group(lanes, queries, counts, times):
        chosen = turn_to(len(lanes.shared) - 1, lanes, queries, 16, 0)
        for _ in range(times):
            dense_join._tally(queries.table, queries.chosen, 0, chosen, 0, counts)
        return chosen * times

    def quickest(work, *arguments):
        times = []
        for _ in range(500):
            began = perf_counter()
            work(*arguments)
            times.append(perf_counter() - began)
        return min(times)

    cycle = quickest(four_cycles_each, 3, 10**6) / 4e6
    two_blocks = lanes._replace(shared=np.array([-1, lanes.shared[1]]))
    alone = quickest(first_group, two_blocks, queries, counts, 2000)
    alone /= first_group(two_blocks, queries, counts, 2000)
    whole = quickest(count_pairs, dense_join, lanes, queries, classes, pairs, bytearray(1))
    parts = 512 / options.width
    bench.say("clock", f"{1e-9 / cycle:9.2f} GHz")
    for label, cycles in (
        ("cycles a query: the load limit", (SCALAR_LOADS + VECTOR_LOADS * parts) / options.loads),
        ("cycles a query: the vector limit", VECTOR_OPERATIONS * parts / options.pipes),
        ("cycles a query: the inner loop alone", alone / cycle),
        ("cycles a query: the whole join", whole / lookups / cycle),
    ):
        bench.say(label, f"{cycles:9.2f}")
    bench.compare("share of look-ups skipped", 1 - lookups / len(masks) / len(lanes.shared))

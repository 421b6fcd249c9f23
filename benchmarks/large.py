"""Boards too large to count here: their time and memory, from a random sample of the work."""

import json
import sys
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean, variance
from time import perf_counter

from benchmarks.harness import Bench, measure

TARGETS = {24: 10_000}  # in T
MEMORY = {24: 500, 28: 2000}


def add_arguments(group):
    group.add_argument("--estimate", type=int, nargs="+", default=range(23, 29), metavar="N")
    group.add_argument("--samples", type=int, default=12, help="tiles to time for each size")


def run(bench: Bench, options):
    for n in options.estimate:
        command = [sys.executable, "-m", "benchmarks.large", n, options.samples]
        sampled = bench.bracketed(partial(measure, command))
        seconds, error = json.loads(sampled.output)
        whole = replace(sampled, seconds=seconds)
        label = f"n = {n}: {seconds / 3600:,.1f} core-hours, estimated ± {error / seconds:.0%}"
        bench.report(label, whole, within=TARGETS.get(n), megabytes=MEMORY.get(n))


def estimate(n: int, samples: int) -> tuple[float, float]:
    """The seconds of a one-thread count, and their standard error.

    Tiles are drawn from each layer in proportion to their modelled time. A quarter of each
    is timed without any odd rows, which is its fixed cost, and with one random set of them.
    """
    from queenly.engines.subboards.estimates import layer_seconds, unit_seconds
    from queenly.engines.subboards.layers import empty_board_layers
    from queenly.engines.subboards.schedule import tiles
    from queenly.engines.subboards.units import Part, sum_units

    def timed(*arguments):
        began = perf_counter()
        list(sum_units(*arguments[:3], bytearray(1), *arguments[3:]))
        return perf_counter() - began

    def modelled(tile):
        return len(tile.odds) * sum(unit_seconds(tile.layer, a) for a in tile.evens)

    random, layers = Random(n), empty_board_layers(n)
    every_tile, whole = list(tiles(layers, 1)), sum(map(layer_seconds, layers))
    seconds = spread = 0.0
    for layer in layers:
        timed(layer, range(1), [0], Part(range(1), range(1)))  # load or compile
        own = [tile for tile in every_tile if tile.layer is layer]
        weights = list(map(modelled, own))
        count = max(2, round(samples * layer_seconds(layer) / whole))
        wholes = []
        timed(layer, max(own, key=modelled).evens, [])  # so that the peak of memory is a real one
        for tile in random.choices(own, weights, k=count):
            length = -(-len(tile.evens) // 4)
            evens = tile.evens[random.randrange(len(tile.evens) - length + 1) :][:length]
            fixed = timed(layer, evens, [])
            column = timed(layer, evens, [random.choice(tile.odds)]) - fixed
            quarter = tile._replace(evens=evens)
            wholes.append((fixed + column * len(tile.odds)) / modelled(quarter) * sum(weights))
        seconds, spread = seconds + mean(wholes), spread + variance(wholes) / count
    return seconds, spread**0.5


if __name__ == "__main__":
    print(json.dumps(estimate(*map(int, sys.argv[1:]))))

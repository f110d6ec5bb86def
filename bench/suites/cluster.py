"""Two workers against one, and what the large censuses would cost. It needs two idle cores."""

import math
import os
from collections.abc import Iterator

from harness import duration, require, table
from suites._package import python

# With the start and end of the local cluster. Each worker's geng would take a second core if it
# could, so the whole run is held to as many cores as it has workers.
CENSUS = """
import json, os, sys, time
import lastmove, lastmove.cluster

if __name__ == "__main__":
    game, vertices, options, workers = sys.argv[1:]
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(workers)])
    graphs = lastmove.geng(int(vertices), options)
    counted = lastmove.cluster.census(
        game, graphs, nimber=True, shards=128, workers=int(workers), store=None, theory=False
    )
    print(json.dumps({"total": counted.total, "nimbers": counted.nimbers}))
"""

# Processor time, that of geng included, over classes that are spread evenly.
SAMPLE = """
import json, os, sys
import lastmove

game, vertices, classes, taken = sys.argv[1], *map(int, sys.argv[2:])
before = sum(os.times()[:4])
total = 0
for at in range(taken):
    graphs = lastmove.Geng((vertices,), "-c", (at * classes // taken, classes))
    total += lastmove.census(game, graphs, threads=1, theory=False).total
print(json.dumps({"total": total, "seconds": sum(os.times()[:4]) - before}))
"""

# OEIS A001349.
CONNECTED_GRAPHS = {11: 1_006_700_565, 12: 164_059_830_476}
CLASSES = {11: 4096, 12: 200_000}


def speed_up() -> Iterator[list[str]]:
    require(len(os.sched_getaffinity(0)) >= 2, "two workers need two cores")
    job = ("node-kayles", 11, "-c 10:23")
    one, two = (python(CENSUS, *job, workers) for workers in (1, 2))
    require(one["nimbers"] == two["nimbers"], "the counts depend on the number of workers")
    times = [run["process_seconds"] for run in (one, two)]
    name = "{} nimbers, `geng {} {}`".format(*job)
    yield [name, f"{one['total']:,}", *map(duration, times), f"{times[0] / times[1]:.2f}x"]


def estimates() -> Iterator[list[str]]:
    for game in ("node-kayles", "gp-avoidance"):
        for vertices, graphs in CONNECTED_GRAPHS.items():
            sample = python(SAMPLE, game, vertices, CLASSES[vertices], 4)
            rate = sample["total"] / sample["seconds"]
            seconds = graphs / rate
            costs = [f"{float(f'{seconds / 3600:.2g}'):g}", f"{math.ceil(seconds / 1000)} s"]
            yield [game, str(vertices), f"{sample['total']:,}", f"{rate:,.0f}", *costs]


def run() -> None:
    columns = ["Census", "Graphs", "One worker", "Two workers", "Speed-up (target: 1.7x)"]
    table("A census on a local Dask cluster", columns, speed_up())
    columns = ["Game", "Vertices", "Sample", "Graphs a core-second", "Core-hours", "On 1,000 cores"]
    table("Estimated cost of a census of all connected graphs", columns, estimates())

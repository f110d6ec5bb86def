"""The static site in Chromium: its size, its first answer, and its search beside the program's."""

import gzip
import json
import subprocess
from collections.abc import Iterator
from statistics import geometric_mean, median

from harness import BENCH, BUILD, PROGRAM, Json, duration, require, run_once, table, times

# Each takes some tenths of a second, so that starting does not count.
SEARCHES = [
    "node-kayles queens:12",
    "node-kayles grid:7x8",
    "node-kayles random:64,0.15,1",
    "node-kayles grid:5x11 --misere",
    "arc-kayles random:24,0.2,1",
    "gp-avoidance random:56,0.2,1",
    "upr grid:9x10 --start 0,88",
    "uif king:5x6 --start 0",
    "edge-geography regular:34,4,1 --start 0",
    "partizan-edge-geography grid:5x8 --start 0,38",
    "durak deal:10,10,1",
    "domination grid:5x6",
    "domineering grid:7x7",
]


def searches(given: list[str], timed: list[Json]) -> Iterator[list[str]]:
    flags = ["--json", "--no-theory", "--threads", "1", "--memory", "512M"]
    ratios: dict[str, list[float]] = {"first": [], "again": []}
    for name, position, site in zip(SEARCHES, given, timed, strict=True):
        native = run_once(
            ["env", "LASTMOVE_KERNELS=portable", PROGRAM, "solve", "-", *flags], position
        )
        for kind, found in ratios.items():
            for key in ("winner", "score"):
                same = site[kind]["result"].get(key) == native.result().get(key)
                require(same, f"the site has another {key} for {name}")
            found.append(site[kind]["cpu"] / native.cpu_seconds)
        yield [f"`{name}`", duration(native.cpu_seconds), *(times(r[-1]) for r in ratios.values())]
    means = (f"**{times(geometric_mean(found))}**" for found in ratios.values())
    yield ["**geometric mean**", "", *means]


def run() -> None:
    if not (BUILD / "site").exists():
        print("\nThe site is not measured: run scripts/site first.")
        return
    sizes = {file.name: len(gzip.compress(file.read_bytes())) for file in BUILD.glob("site/*")}
    rows = [[f"`{name}`", f"{size / 1000:,.0f} kB"] for name, size in sorted(sizes.items())]
    rows.append(["**all**", f"**{sum(sizes.values()) / 1000:,.0f} kB**"])
    table("The site's size", ["File", "With gzip"], rows)

    given = [
        subprocess.check_output([PROGRAM, "convert", *search.split(), "--to", "json"], text=True)
        for search in SEARCHES
    ]
    requests = "".join(json.dumps({"position": position}) + "\n" for position in given)
    measured = run_once(["node", BENCH.parent / "web/tests/measure.js"], requests)
    require(measured.status == 0, f"the browser failed: {measured.errors}")
    visits, timed = measured.results()[: -len(given)], measured.results()[-len(given) :]
    medians = [duration(median(visit[key] for visit in visits)) for key in ("seconds", "cpu")]
    table("From a first visit to the first answer", ["Time", "Processor time"], [medians])
    columns = ["Position", "Portable kernel", "Site, first time", "Site, again"]
    table("Search in the site, by processor time", columns, searches(given, timed))

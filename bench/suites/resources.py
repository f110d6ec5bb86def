"""The cost of a small input, and how closely --memory and --time are kept."""

from collections.abc import Iterator

from harness import duration, lastmove, require, search, table, with_peak_memory

SMALL = [
    ["node-kayles", "petersen:5,2"],
    ["gp-avoidance", "king:3x4"],
    ["upr", "grid:3x4", "--start", "0,11"],
    ["durak", "6S 9H KH / 7S AH 10D", "--trump", "S"],
]
LARGE = [
    ["node-kayles", "regular:70,3,1", "--nimber"],
    ["node-kayles", "grid:9x9", "--misere"],
    ["gp-avoidance", "random:110,0.2,1"],
    ["upf", "king:9x9", "--start", "0,80"],
    ["trail-trap", "multipartite:300,300"],
    ["arc-kayles", "random:1000,0.3,1"],
]
SLOW_TO_START = [
    ["node-kayles", "regular:4000,3,1"],
    ["node-kayles", "regular:5000,2500,1"],
    ["trail-trap", "multipartite:300,300"],
    ["upf", "complete:3000", "--start", "0,1"],
    ["edge-geography", "grid:1000x1000"],
]


def small_inputs() -> Iterator[list[str]]:
    for arguments in SMALL:
        _, peak = with_peak_memory("solve", *arguments)
        seconds = lastmove("solve", *arguments).seconds
        yield [" ".join(arguments), duration(seconds), f"{peak:.1f} MB"]


def peaks() -> Iterator[list[str]]:
    for arguments in LARGE:
        shares = []
        for megabytes in (32, 128):
            limits = ["--memory", f"{megabytes}M", "--time", "3s"]
            run, peak = with_peak_memory("solve", *arguments, *limits)
            require(run.status in (0, 3), f"{arguments} failed: {run.errors}")
            shares.append(f"{peak / megabytes:.0%}")
        yield [" ".join(arguments), *shares]


def overruns() -> Iterator[list[str]]:
    for arguments in SLOW_TO_START:
        limits = (0.02, 1)
        runs = [search(*arguments, "--time", f"{limit}s", statuses=(0, 3)) for limit in limits]
        yield [" ".join(arguments), *(duration(each.seconds) for each in runs)]


def run() -> None:
    table("Small inputs", ["Position", "Time", "Peak memory"], small_inputs())
    table("Peak memory as a share of `--memory`", ["Position", "32M", "128M"], peaks())
    table("The whole run under `--time`", ["Position", "20ms", "1s"], overruns())

"""One thread against two, on a long run of each search of the placement games."""

from collections.abc import Iterator

from harness import duration, lastmove, require, table

POSITIONS = [
    ["node-kayles", "queens:12x13", "--nimber"],
    ["node-kayles", "petersen:41,2", "--nimber"],
    ["node-kayles", "random:66,0.2,1", "--nimber"],
    ["node-kayles", "grid:3x26", "--misere"],
    ["gp-avoidance", "random:76,0.2,2"],
]


def rows() -> Iterator[list[str]]:
    for position in POSITIONS:
        flags = ["--json", "--no-theory", "--memory", "2G", "--threads"]
        one, two = (lastmove("solve", *position, *flags, threads) for threads in ("1", "2"))
        values = {(run.result()["winner"], run.result().get("nimber")) for run in (one, two)}
        require(len(values) == 1, f"two threads give another value for {position}")
        yield [
            " ".join(position),
            duration(one.seconds),
            duration(two.seconds),
            f"{one.seconds / two.seconds:.2f}x",
            f"{two.result()['nodes'] / one.result()['nodes']:.2f}x",
        ]


def run() -> None:
    columns = ["Position", "One thread", "Two threads", "Speed-up", "Nodes"]
    table("Threads in placement games", columns, rows())

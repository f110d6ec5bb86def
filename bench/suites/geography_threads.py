"""One thread against two, on a long run of each search of the geography games."""

import random
from collections.abc import Iterator

from harness import Json, duration, lastmove, require, table
from suites._geography import as_lines, shuffled, with_edges


def long_searches() -> dict[str, Json]:
    def seeded() -> random.Random:
        return random.Random(1)

    return {
        "uif, 30 vertices": shuffled("uif", with_edges(30, 76, seeded()), 1, seeded()),
        "upf, 28 vertices": shuffled("upf", with_edges(28, 62, seeded()), 2, seeded()),
        "impartial edges, 32 vertices": shuffled(
            "edge-geography", with_edges(32, 90, seeded()), 1, seeded()
        ),
        "Trail Trap on K10": shuffled("trail-trap", with_edges(10, 45, seeded()), 0, seeded()),
    }


def rows() -> Iterator[list[str]]:
    for name, position in long_searches().items():
        command = ["solve", "-", "--json", "--no-theory", "--memory", "2G", "--threads"]
        one, two = (lastmove(*command, count, stdin=as_lines([position])) for count in "12")
        require(one.result()["winner"] == two.result()["winner"], f"threads disagree on {name}")
        yield [
            name,
            duration(one.seconds),
            duration(two.seconds),
            f"{one.seconds / two.seconds:.2f}x",
            f"{two.result()['nodes'] / one.result()['nodes']:.2f}x",
        ]


def run() -> None:
    columns = ["Position", "One thread", "Two threads", "Speed-up", "Nodes"]
    table("Threads in geography", columns, rows())

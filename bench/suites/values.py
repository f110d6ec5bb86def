"""Canonical forms, misère nimbers and lengths."""

from collections.abc import Iterator

from harness import duration, table, with_peak_memory

QUESTIONS = [
    "domineering grid:5x6 --value",
    "domineering grid:6x6 --value",
    "snort grid:4x5 --value",
    "snort path:20 --value",
    "snort regular:20,3,1 --value",
    "col grid:5x5 --value",
    "clobber grid:4x4 --value",
    "upr grid:5x5 --start 0,24 --value",
    "partizan-edge-geography grid:4x4 --start 0,15 --value",
    "arc-kayles grid:5x7 --misere --nimber",
    "node-kayles grid:5x6 --length",
]


def rows() -> Iterator[list[str]]:
    for question in QUESTIONS:
        run, peak = with_peak_memory(
            "solve", *question.split(), "--json", "--no-theory", "--threads", "1"
        )
        yield [
            f"`{question}`",
            f"{run.result()['nodes']:,}",
            duration(run.cpu_seconds),
            f"{peak:.0f} MB",
        ]


def run() -> None:
    table("Values, on one thread", ["Question", "Nodes", "CPU time", "Peak memory"], rows())

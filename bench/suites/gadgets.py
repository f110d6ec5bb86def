"""The search for gadgets, and `check` with a user's program."""

import re
import shlex
import sys
from collections.abc import Iterator

from harness import PROGRAM, duration, require, run_once, table

# The options, and how many gadgets must pass.
SEARCHES = [
    ("--from dir --to uir --max-height 3 --vertices 6 --smallest", 8),
    ("--from dir --to uif --replace arc --vertices 6", 1),
    ("--from dir --to uif --vertices 8", 0),
    ("--from dir --to uir --vertices 8", 0),
    ("--from dir --to uir --replace arc --vertices 8", 0),
    ("--from dir --to uir --max-height 2 --vertices 6", 0),
    ("--from dir --to uir --max-height 2 --vertices 9 --keep degree=3", 0),
    ("--from dpf --to upf --replace arc --vertices 11 --keep bipartite", 0),
    ("--from dir --to uir --vertices 9", 0),
    ("--from dir --to edge-geography --vertices 6", 0),
    ("--from upr --to tron --vertices 4 --count 20 --smallest", 1),
]

PROGRAMS = {
    "Answers every line": "import sys\nfor line in sys.stdin: print(line.strip())",
    "Answers one line and exits": "print(input())",
}


def searches() -> Iterator[list[str]]:
    for options, expected in SEARCHES:
        run = run_once([PROGRAM, "gadget", "find", *options.split(), "--threads", "1", "--json"])
        passed = len(run.results())
        require(run.status < 2 and passed == expected, f"{options} gave {passed}: {run.errors}")
        counts = re.findall(r"^ +\d+ +([\d,]+)", run.errors, re.M)
        tried = sum(int(count.replace(",", "")) for count in counts)
        rate = "" if passed else f"{tried / run.cpu_seconds:,.0f}"
        yield [f"`{options}`", f"{tried:,}", str(passed), duration(run.cpu_seconds), rate]


def programs() -> Iterator[list[str]]:
    for name, code in PROGRAMS.items():
        command = shlex.join([sys.executable, "-c", code])
        flags = ["--from", "dir", "--exhaustive", "--threads", "1", "--json"]
        run = run_once([PROGRAM, "check", "--command", command, *flags])
        require(run.status == 0, f"check failed: {run.output}{run.errors}")
        yield [name, str(run.result()["checked"]), duration(run.cpu_seconds)]


def run() -> None:
    columns = ["Options", "Candidates", "Passed", "CPU time", "Candidates a second"]
    table("`gadget find` on one thread", columns, searches())
    table("`check --command` with a Python program", ["It", "Checked", "CPU time"], programs())

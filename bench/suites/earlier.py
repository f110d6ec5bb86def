"""The same work by this build and by an earlier one, whose path is in LASTMOVE_EARLIER."""

import json
import os
import random
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import geometric_mean

from harness import PROGRAM, Run, duration, positions, require, run_median, table, times
from suites import geography_kinds, placement_kinds
from suites._geography import as_lines

SOLVE = "solve - --json --no-theory"
ANSWERS = ("winner", "nimber", "first", "second")


@dataclass(frozen=True)
class Work:
    name: str
    command: str
    stdin: str = ""


def placements(flags: str, cases: Iterable[tuple[str, str]], misere: bool) -> Iterator[Work]:
    for game, family in cases:
        position = placement_kinds.shuffled(family, game, misere and game != "gp-achievement")
        yield Work(f"{game} {family}", f"{SOLVE} {flags}", position)


def geographies(kinds: geography_kinds.Kinds) -> Iterator[Work]:
    for name, make in kinds.items():
        seeds = range(100, 100 + geography_kinds.SAMPLES)
        yield Work(name, SOLVE, as_lines(make(random.Random(seed)) for seed in seeds))


def deals() -> Iterator[Work]:
    for size, count in ((8, 200), (9, 50)):
        family = f"deals:{size},{size},{count},77"
        yield Work(family, f"solve durak {family} --json --no-theory")


def structured() -> Iterator[Work]:
    for position in positions("structured"):
        name = f"{position['game']} {position['name']}"
        yield Work(name, f"{SOLVE} --nimber", json.dumps(position) + "\n")


def censuses() -> Iterator[Work]:
    graphs = subprocess.check_output(["nauty-geng", "-qc", "9"], text=True)
    starts = (f"{game} --starts some" for game in ("uif", "upr", "uir"))
    for game in ("trail-trap", *starts, "arc-kayles"):
        yield Work(game, f"census {game} - --json", graphs)


def boards() -> Iterator[Work]:
    for name in ("queens:14", "line(grid:5x7) --nimber", "line(grid:5x8) --nimber"):
        yield Work(name, f"solve node-kayles {name} --json --no-theory")


def long_paths() -> Iterator[Work]:
    for command in ("table node-kayles path:1..20000 --nimber", "solve trail-trap path:20000"):
        yield Work(command, f"{command} --json")


GROUPS = {
    "Nimbers": placements(
        "--nimber", [("node-kayles", each) for each in placement_kinds.NIMBERS], misere=False
    ),
    "Misère Node Kayles": placements(
        "", [("node-kayles", each) for each in placement_kinds.MISERE], misere=True
    ),
    "General position": placements("", placement_kinds.GENERAL_POSITION, misere=True),
    "Vertex geography": geographies(geography_kinds.VERTEX),
    "Edge geography": geographies(geography_kinds.EDGE),
    "Durak": deals(),
    "Structured graphs": structured(),
    "Censuses of the connected graphs on 9 vertices": censuses(),
    "Queens and Cram": boards(),
    "Long paths": long_paths(),
}


def answers(run: Run) -> list[object]:
    require(run.status == 0, f"a run failed: {run.errors}")
    return [[result.get(key) for key in ANSWERS] for result in run.results()]


def rows(earlier: str, works: Iterable[Work]) -> Iterator[list[str]]:
    ratios = []
    for work in works:
        words = [*work.command.split(), "--threads", "1"]
        old, new = (run_median([program, *words], work.stdin) for program in (earlier, PROGRAM))
        require(answers(old) == answers(new), f"the builds disagree on {work.name}")
        ratios.append(old.seconds / new.seconds)
        yield [work.name, duration(old.seconds), duration(new.seconds), times(ratios[-1])]
    yield ["**geometric mean**", "", "", f"**{times(geometric_mean(ratios))}**"]


def run() -> None:
    if earlier := os.environ.get("LASTMOVE_EARLIER"):
        for title, works in GROUPS.items():
            table(title, ["Work", "Earlier", "Now", "Ratio"], rows(earlier, works))

"""Games in the rule language, against programs and solvers that were written for one game."""

import json
from collections.abc import Iterator
from statistics import geometric_mean

from harness import (
    BENCH,
    Json,
    Run,
    baseline,
    duration,
    lastmove,
    positions,
    require,
    search,
    table,
    times,
)

LONG_SEARCHES = [
    ["domination", "regular:34,3,1"],
    ["maker-breaker-domination", "regular:32,3,1"],
    ["geodetic", "regular:52,3,1"],
]

OTHER_SHAPES = [
    ["burning", "grid:8x8"],
    ["connect", "grid:3x4"],
    ["connected-kayles", "regular:44,3,2"],
    ["convex", "regular:100,3,2"],
    ["incidence", "regular:16,3,2"],
    ["isolation", "king:3x5", "--start", "0,13"],
    ["nogo", "grid:4x4"],
    ["p3-hull", "regular:24,3,2"],
    ["saturation", "grid:5x6"],
    ["total-domination", "regular:24,3,2"],
    ["triangle-free", "random:24,0.4,2"],
    ["vertex-nim", "regular:16,3,2"],
]


def value(run: Run) -> str:
    result = run.result()
    return str(result["winner"] or result["score"])


def row(name: str, theirs: Run, ours: Run) -> list[str]:
    ratio = times(theirs.seconds / ours.seconds)
    return [name, duration(theirs.seconds), duration(ours.seconds), ratio]


def against_programs() -> Iterator[list[str]]:
    ratios = []
    for line in (BENCH / "positions" / "written-games.tsv").read_text().splitlines()[1:]:
        game, board, expected = line.split("\t")
        graph6 = lastmove("convert", board, "--to", "graph6").output
        theirs, ours = baseline("written_games", graph6, game), search(game, board)
        require(value(ours) == theirs.output.strip() == expected, f"wrong value for {line}")
        ratios.append(theirs.seconds / ours.seconds)
        yield row(f"{game} {board}", theirs, ours)
    yield ["**geometric mean**", "", "", f"**{times(geometric_mean(ratios))}**"]


def written_as(game: str, position: Json) -> Run:
    graph = json.dumps({key: position[key] for key in ("vertices", "edges")}) + "\n"
    return search(game, "-", "--start", ",".join(map(str, position["tokens"])), stdin=graph)


def against_other_searches() -> Iterator[list[str]]:
    for name, built_in, game in [
        ("geography", "upr", "tron"),
        ("edge-geography", "edge-geography", str(BENCH / "games" / "trails.game")),
    ]:
        for position in positions(name):
            if position["game"] != built_in or position.get("directed"):
                continue
            theirs = baseline(name.replace("-", "_"), json.dumps(position) + "\n")
            ours = written_as(game, position)
            require(value(ours) == theirs.output.strip(), f"wrong winner of {position['name']}")
            yield row(f"{position['name']}, written, against its baseline", theirs, ours)
    for board in ["queens:12", "regular:42,3,2"]:
        theirs = search("node-kayles", board, "--nimber")
        ours = search("distance-kayles", board, "--set", "k=1", "--nimber")
        require(ours.result()["nimber"] == theirs.result()["nimber"], f"wrong nimber of {board}")
        yield row(f"distance-kayles with k = 1 on {board}, against node-kayles", theirs, ours)


def alone() -> Iterator[list[str]]:
    shapes = [[str(BENCH / "games" / f"{game}.game"), *rest] for game, *rest in OTHER_SHAPES]
    for game, *rest in [*(["domineering", f"grid:{n}x{n}"] for n in (6, 7, 8)), *shapes]:
        run = search(game, *rest)
        name = " ".join([game.rpartition("/")[2], *rest])
        yield [name, value(run), f"{run.result()['nodes']:,}", duration(run.seconds)]


def on_threads() -> Iterator[list[str]]:
    for position in LONG_SEARCHES:
        one, two = (lastmove("solve", *position, "--json", "--threads", n) for n in ("1", "2"))
        require(value(one) == value(two), f"two threads give another value for {position}")
        yield row(" ".join(position), one, two)


def run() -> None:
    columns = ["Position", "The other", "lastmove", "Ratio"]
    table("Against a program for each game", columns, against_programs())
    table("Against other searches of the same game", columns, against_other_searches())
    table("Other written games", ["Position", "Value", "Nodes", "Time"], alone())
    columns = ["Position", "One thread", "Two threads", "Speed-up"]
    table("Threads in written games", columns, on_threads())

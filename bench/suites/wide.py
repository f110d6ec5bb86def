"""Every feature through the command line, Python and the page's server, the slowest first."""

import json
import re
import shlex
import subprocess
import tempfile
import time
import urllib.request
from dataclasses import dataclass, field

from harness import PROGRAM, Json, duration, require, run_median, table
from suites._package import python

LIMIT = 5
WITH_A_TOKEN = ("uif", "uir", "edge-geography")
SCRIPT = """
import json, statistics, sys, time
import lastmove

call, times = compile(sys.argv[1], "call", "eval"), []
while len(times) < 9 and sum(times) < 0.5:
    started = time.perf_counter()
    eval(call, vars(lastmove))
    times.append(time.perf_counter() - started)
print(json.dumps({"seconds": statistics.median(times)}))
"""


@dataclass(frozen=True)
class Case:
    """One job as arguments, as a Python call and, if the page has it, as its two questions."""

    command: str
    call: str
    opening: Json = field(default_factory=dict)
    question: Json = field(default_factory=dict)


def solving(game: str, sources: str, *flags: str) -> list[Case]:
    words = "".join(f" --{flag}" for flag in flags)
    keywords = "".join(f", {flag}=True" for flag in flags)
    if game in WITH_A_TOKEN:
        # The page puts it there itself.
        words, keywords = f"{words} --start 0", f"{keywords}, tokens=[0]"
    asked = [flag for flag in flags if flag != "misere"]
    question = {"quantity": asked[0]} if asked and asked != ["moves"] else {"values": bool(asked)}
    return [
        Case(
            f"solve {game} {shlex.quote(source)}{words} --threads 1 --time {LIMIT}s",
            f"solve({game!r}, {source!r}{keywords}, threads=1, time={LIMIT})",
            {"game": game, "text": source, "rules": {"misere": "misere" in flags}},
            {} if asked in (["line"], ["largest"]) else question,
        )
        for source in sources.split()
    ]


def others(folder: str) -> list[Case]:
    """Each pattern is filled in with a small and a large argument."""
    proof, picture = f"{folder}/proof-", f"{folder}/picture.svg"
    patterns = [
        (
            f"solve node-kayles @ --nimber --proof {proof}@ --threads 1",
            f"solve('node-kayles', '@', nimber=True, proof='{proof}@', threads=1)",
            "king:4x5 king:7x9",
        ),
        (f"verify {proof}@ --threads 1", f"verify('{proof}@', threads=1)", "king:4x5 king:7x9"),
        (
            "table node-kayles @ --nimber --threads 1",
            "table('node-kayles', '@', nimber=True, threads=1)",
            "king:3x1..9 king:3x1..33",
        ),
        (
            "census durak @ --threads 1",
            "census('durak', '@', threads=1)",
            "deals:4,4,20,9 deals:6,7,1000,9",
        ),
        (
            f"draw node-kayles @ -o {picture}",
            f"draw(Position('node-kayles', '@'), '{picture}')",
            "random:12,0.3,9 random:150,0.03,9",
        ),
        (
            "check qbf-to-dif --count @ --threads 1",
            "check('qbf-to-dif', count=@, threads=1)",
            "10 1000",
        ),
        (
            "gadget find --from dir --to uif --vertices @ --threads 1",
            "find_gadgets('dir', 'uif', vertices=@, threads=1)",
            "4 7",
        ),
    ]
    return [
        Case(command.replace("@", each), call.replace("@", each))
        for command, call, arguments in patterns
        for each in arguments.split()
    ]


SOLVING = [
    *solving("node-kayles", "random:20,0.2,9 random:58,0.2,9 spider:41,57,73", "nimber"),
    *solving("node-kayles", "king:4x4 king:7x9", "misere"),
    *solving("node-kayles", "queens:6 queens:11x12", "moves"),
    *solving("node-kayles", "random:20,0.2,9 random:60,0.25,9", "largest"),
    *solving("node-kayles", "grid:3x4 grid:5x7", "length"),
    *solving("arc-kayles", "grid:3x4 king:4x7", "line"),
    *solving("arc-kayles", "grid:3x4 grid:4x8", "misere", "nimber"),
    *solving("gp-avoidance", "random:14,0.3,9 random:54,0.25,9"),
    *solving("gp-avoidance", "random:14,0.3,9 random:26,0.25,9", "misere", "nimber"),
    *solving("uif", "king:3x3 king:5x5"),
    *solving("uif", "king:3x3 king:4x4", "length"),
    *solving("uir", "grid:4x4 grid:300x301"),
    *solving("edge-geography", "king:3x3 king:5x5"),
    *solving("trail-trap", "grid:3x3 grid:5x6 spider:300,400,500"),
    *solving("durak", "deal:5,5,9 deal:10,10,9", "moves"),
    *solving("snort", "grid:3x3 grid:4x6"),
    *solving("col", "grid:3x3 king:4x6", "value"),
    *solving("domination", "cycle:9 cycle:40"),
]


def ask(address: str, topic: str, request: Json) -> Json:
    headers = {"Content-Type": "application/json"}
    sent = urllib.request.Request(f"{address}api/v1/{topic}", json.dumps(request).encode(), headers)
    with urllib.request.urlopen(sent) as response:
        last = json.loads(response.read().splitlines()[-1])
    result: Json = last.get("result", {})
    return result


def on_the_page(address: str, case: Case) -> str:
    """From the typed text to the answer, with the layout of the board."""
    started = time.perf_counter()
    if not case.question or not (opened := ask(address, "open", case.opening)):
        return ""
    topic = "value" if "quantity" in case.question else "solve"
    answer = ask(address, topic, {"position": opened["position"]} | case.question)
    require(bool(answer), f"the page refused {case.command}")
    return duration(time.perf_counter() - started)


def row(address: str, case: Case, folder: str) -> tuple[float, list[str]]:
    run = run_median([PROGRAM, *shlex.split(case.command)])
    require(run.status in (0, 1, 3), f"{case.command} failed: {run.errors}")
    name = "`" + re.sub(r" --(threads|time) \S+", "", case.command).replace(f"{folder}/", "") + "`"
    if run.status == 3:
        return run.seconds, [name, f"over {LIMIT} s", "", ""]
    in_python = duration(python(SCRIPT, case.call)["seconds"])
    return run.seconds, [name, duration(run.seconds), in_python, on_the_page(address, case)]


def run() -> None:
    command = [str(PROGRAM), "serve", "--port", "0", "--threads", "1"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            assert server.stdout is not None
            address = re.findall(r"http://\S+/", server.stdout.readline())[0]
            rows = [row(address, case, folder) for case in SOLVING + others(folder)]
        finally:
            server.kill()
    ranked = (cells for _, cells in sorted(rows, reverse=True))
    table("Every feature, the slowest first", ["Job", "Command line", "Python", "Page"], ranked)

"""What proofs cost beside the search alone, in CPU time, and their sizes."""

import json
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import PROGRAM, Json, Run, duration, positions, require, run_median, table, times

QUICK = [
    "node-kayles queens:12 --nimber",
    "node-kayles random:46,0.2,1 --nimber",
    "node-kayles grid:3x16 --misere",
    "upr grid:8x9 --start 0,71",
    "durak deal:8,8,3",
    "gp-avoidance hypercube:8",
    "node-kayles path:2000 --nimber",
]
# A single word is the name of a position in positions/.
PACKED = [
    "node-kayles queens:13 --misere",
    "node-kayles random:54,0.2,1 --nimber",
    "node-kayles petersen:33,2 --nimber",
    "node-kayles grid:3x21 --misere",
    "clique-forming complement(king:6x11) --nimber",
    "arc-kayles grid:5x7 --nimber",
    "gp-avoidance hypercube:9",
    "gp-cubic-78",
    "dir-digraph-64-3",
    "dif-digraph-30-3",
    "dpr-digraph-56-3",
    "dpf-directed-torus-4x7",
    "uir grid:8x9 --start 0 --misere",
    "uir-heights-grid-6x7",
    "uif-king-5x6",
    "upr grid:9x10 --start 0,89",
    "upf-quartic-24",
    "edge-geography king:4x8 --start 0",
    "partizan-digraph-18-3",
    "trail-trap complete:9",
    "durak deal:11,11,2",
    "durak deal:9,9,2 --transfer",
]
PLAIN = ["domination grid:5x6", "snort grid:5x5", "mutual-visibility grid:5x5"]
GROWING = [f"node-kayles grid:3x{columns} --nimber" for columns in (21, 24, 27)]


@dataclass(frozen=True)
class Proof:
    solving: Run
    proving: Run
    verifying: Run
    size: int

    @property
    def steps(self) -> int:
        return int(self.verifying.result()["steps"])

    @property
    def ratios(self) -> list[float]:
        return [
            run.cpu_seconds / self.solving.cpu_seconds for run in (self.proving, self.verifying)
        ]

    def cells(self) -> list[str]:
        runs = (self.solving, self.proving, self.verifying)
        return [f"{self.steps:,}", f"{self.size:,}", *(duration(run.cpu_seconds) for run in runs)]


def named(name: str) -> Json:
    files = ("placement", "geography", "edge-geography")
    return next(each for file in files for each in positions(file) if each["name"] == name)


def measure(arguments: str) -> Proof:
    flags = ["--json", "--threads", "1"]
    stdin = "" if " " in arguments else json.dumps(named(arguments))
    solve: list[str | Path] = [PROGRAM, "solve", *(["-"] if stdin else arguments.split()), *flags]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "proof")
        solving = run_median(solve, stdin)
        proving = run_median([*solve, "--proof", path], stdin)
        require(proving.status == 0, f"{arguments} was not proved: {proving.errors}")
        verifying = run_median([PROGRAM, "verify", path, *flags])
        for key in ("winner", "nimber", "score"):
            same = verifying.result().get(key) == solving.result().get(key)
            require(same, f"the proof of {arguments} has another {key}")
        return Proof(solving, proving, verifying, path.stat().st_size)


def with_ratios(inputs: Sequence[str]) -> Iterator[list[str]]:
    ratios = []
    for arguments in inputs:
        proof = measure(arguments)
        ratios.append(proof.ratios)
        yield [f"`{arguments}`", *proof.cells(), *map(times, proof.ratios)]
    means = map(statistics.geometric_mean, zip(*ratios, strict=True))
    yield ["Geometric mean", *[""] * 5, *map(times, means)]


def rates() -> Iterator[list[str]]:
    for arguments in GROWING:
        proof = measure(arguments)
        each = proof.verifying.cpu_seconds / proof.steps
        yield [f"`{arguments}`", f"{proof.steps:,}", f"{each * 1e6:.2f} µs"]


def run() -> None:
    columns = ["Position", "Steps", "Bytes", "Solve", "Solve and prove", "Verify"]
    table("Proofs of quick searches", columns, ([f"`{x}`", *measure(x).cells()] for x in QUICK))
    columns += ["Proving / solving", "Verifying / solving"]
    table("Proofs on packed states", columns, with_ratios(PACKED))
    table("Proofs on the plain rules", columns, with_ratios(PLAIN))
    table("Verifying as proofs grow", ["Position", "Steps", "Time per step"], rates())

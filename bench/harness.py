"""Times lastmove and the baselines as whole processes, and prints Markdown tables."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
BUILD = BENCH.parent / "build"
PROGRAM = Path(os.environ.get("LASTMOVE", BUILD / "lastmove"))

Json = dict[str, Any]


@dataclass(frozen=True)
class Run:
    """One finished process. `seconds` is wall time from its start to its exit."""

    seconds: float
    cpu_seconds: float
    status: int
    output: str
    errors: str

    def results(self) -> list[Json]:
        return [json.loads(line) for line in self.output.splitlines()]

    def result(self) -> Json:
        return self.results()[-1]


def run_once(command: Sequence[str | Path], stdin: str | Path = "") -> Run:
    """Input and output go through files, so that no other process competes with the command."""
    with tempfile.TemporaryDirectory() as folder:
        source = stdin if isinstance(stdin, Path) else Path(folder, "in")
        if isinstance(stdin, str):
            source.write_text(stdin)
        output, errors = Path(folder, "out"), Path(folder, "err")
        with source.open() as given, output.open("w") as out, errors.open("w") as err:
            started = time.perf_counter()
            process = subprocess.Popen(command, stdin=given, stdout=out, stderr=err)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Run(seconds, cpu_seconds, process.returncode, output.read_text(), errors.read_text())


def run_median(command: Sequence[str | Path], stdin: str | Path = "") -> Run:
    """The median of as many runs, up to nine, as start within a second."""
    runs = [run_once(command, stdin)]
    while len(runs) < 9 and sum(run.seconds for run in runs) < 1:
        runs.append(run_once(command, stdin))
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def lastmove(*arguments: str | Path, stdin: str | Path = "", statuses: Sequence[int] = (0,)) -> Run:
    run = run_median([PROGRAM, *arguments], stdin)
    require(run.status in statuses, f"lastmove {arguments} ended with {run.status}: {run.errors}")
    return run


def search(*arguments: str | Path, stdin: str | Path = "", statuses: Sequence[int] = (0,)) -> Run:
    """`lastmove solve` on one thread, with closed forms off."""
    flags = ("--json", "--no-theory", "--threads", "1")
    return lastmove("solve", *arguments, *flags, stdin=stdin, statuses=statuses)


def with_peak_memory(*arguments: str | Path, stdin: str | Path = "") -> tuple[Run, float]:
    """Runs lastmove once, and also gives its peak resident memory in MB (2^20 bytes).

    GNU time measures it: a direct child of this process would report Python's own peak.
    """
    with tempfile.NamedTemporaryFile("r") as report:
        run = run_once(["/usr/bin/time", "-f", "%M", "-o", report.name, PROGRAM, *arguments], stdin)
        return run, int(report.read().split()[-1]) / 1024


def baseline(name: str, stdin: str | Path, *arguments: str) -> Run:
    """Runs a program of baselines/, which is first built for this processor if need be."""
    source, program = BENCH / "baselines" / f"{name}.cpp", BUILD / "baselines" / name
    if not program.exists():
        program.parent.mkdir(parents=True, exist_ok=True)
        flags = ["-std=c++17", "-O3", "-march=native"]
        subprocess.run(["g++", *flags, source, "-o", program], check=True)
    run = run_median([program, *arguments], stdin)
    require(run.status == 0, f"the baseline {name} failed: {run.errors}")
    return run


def positions(name: str) -> list[Json]:
    lines = (BENCH / "positions" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def require(holds: bool, failure: str) -> None:
    """A time counts only with the right answer."""
    if not holds:
        raise SystemExit(f"bench: {failure}")


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 20 else f"{ratio:.2g}x" if ratio < 1 else f"{ratio:.1f}x"


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints each row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)

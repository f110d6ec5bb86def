"""Reading large graphs and long streams, and refusing input that is past the limits."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import PROGRAM, duration, require, table, times, with_peak_memory

FORMATS = ["sparse6", "dimacs", "edgelist", "csv", "adjlist", "json", "node-link", "graphml"]


def write_graph(path: Path, edges: int, form: str) -> None:
    """A random graph of average degree 40, so that no vertex is isolated."""
    vertices = edges // 20
    family = f"random:{vertices},{40 / vertices:.10f},1"
    with path.open("w") as file:
        subprocess.run([PROGRAM, "convert", family, "--to", form], stdout=file, check=True)


def reading_rows(folder: Path) -> Iterator[list[str]]:
    path = folder / "graph"
    for form, most in [*((form, 10_000_000) for form in FORMATS), ("dot", 500_000)]:
        seconds = []
        for edges in (most // 10, most):
            write_graph(path, edges, form)
            run, peak = with_peak_memory("convert", path, "--to", "json")
            found = run.output.count("],[")
            require(abs(found - edges) < edges / 50, f"{form} gave {found} edges: {run.errors}")
            seconds.append(run.cpu_seconds)
        size = f"{path.stat().st_size >> 20} MB"
        growth = times(seconds[1] / seconds[0])
        yield [form, f"{most:,}", size, duration(seconds[1]), growth, f"{peak:.0f} MB"]


def stream_rows(folder: Path) -> Iterator[list[str]]:
    path = folder / "stream"
    lines = {"graph6": "DQc\n", "json": '{"vertices":2,"edges":[[0,1]]}\n'}
    for form, line in lines.items():
        peaks = []
        for count in (100_000, 1_000_000):
            path.write_text(line * count)
            run, peak = with_peak_memory("convert", "-", "--to", "sparse6", stdin=path)
            require(run.output.count("\n") == count, f"a stream of {form} failed: {run.errors}")
            peaks.append(f"{peak:.1f} MB")
        yield [form, *peaks]


def refusal_rows(folder: Path) -> Iterator[list[str]]:
    group = "{" + " ".join(map(str, range(20_000))) + "}"
    entities = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(10))
    inputs = {
        "DIMACS, 10^18 vertices": b"p edge 1000000000000000000 1\n",
        "JSON, a million levels": b'{"meta":' + b'{"a":' * 10**6,
        "GraphML, a million levels": b"<graphml>" + b"<graph><data>" * 500_000,
        "GraphML, 10^10 entities": f"<!DOCTYPE a [{entities}]><graph>&e10;</graph>".encode(),
        "DOT, a million levels": b"graph" + b"{" * 10**6,
        "DOT, groups for 4 x 10^8 edges": f"graph{{{group}--{group}}}".encode(),
        "grid:100000x100000": b"grid:100000x100000\n",
    }
    path = folder / "refused"
    for name, content in inputs.items():
        path.write_bytes(content)
        run, peak = with_peak_memory("convert", path, "--to", "json")
        require(run.status == 2 and "limit" in run.errors, f"{name} is not refused: {run.errors}")
        yield [name, duration(run.cpu_seconds), f"{peak:.0f} MB"]


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table(
            "Reading a graph, with its format detected, and writing it as JSON",
            ["Format", "Edges", "File", "CPU time", "Against a tenth of the edges", "Peak memory"],
            reading_rows(folder),
        )
        table("Peak memory on a stream", ["Format", "10^5 lines", "10^6"], stream_rows(folder))
        table("Refusals", ["Input", "CPU time", "Peak memory"], refusal_rows(folder))

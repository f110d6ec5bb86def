"""Real files from other projects, which are not shipped.

LASTMOVE_PUBLIC_DATA names their folder. Its SOURCES.md says where each comes from.
"""

import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("LASTMOVE_PUBLIC_DATA", "")).resolve()
pytestmark = pytest.mark.skipif(
    "LASTMOVE_PUBLIC_DATA" not in os.environ, reason="LASTMOVE_PUBLIC_DATA is not set"
)

# Vertices, edges, and whether they are directed.
GRAPHS = {
    "tinkerpop-modern.xml": [(6, 6, True)],
    "simple.s6": [(7, 4, False), (5, 4, False), (2, 1, False), (4, 3, False), (6, 3, False)],
    "trident.csv": [(9, 8, False)],
    "miserables.json": [(77, 254, False)],
    "queen5_5.col": [(25, 160, False)],
    "myciel3.col": [(11, 20, False)],
    "ellinghamHorton78Graph.s6": [(78, 117, False)],
    "grafo1853.13.graphml": [(13, 15, False)],
    "hartford_drug.edgelist": [(212, 284, False)],
    "Petersen.dot": [(10, 15, False)],
    "complex_edges.dot": [(8, 8, False)],
    "clust4.dot": [(10, 13, True)],
}
# The truth, and the variables and clauses that are declared.
FORMULAS = {
    "ph4.cnf": (False, 20, 45),
    "prime9.cnf": (True, 65, 178),
    "test_sat.qdimacs": (True, 4, 4),
    "test_unsat.qdimacs": (False, 4, 4),
    "true.qdimacs": (True, 0, 0),
    "false.qdimacs": (False, 0, 1),
    "rareqs_paper_example.qdimacs": (False, 5, 5),
    "pec_adder_sat.qdimacs": (True, 28, 51),
    "pec_adder_unsat.qdimacs": (False, 25, 46),
    "lights3_021_0_009.qdimacs": (True, 2149, 2023),
    "ev-pr-4x4-7-3-0-0-1-s.qdimacs": (True, 331, 759),
}
# The truth, and the variables.
CIRCUITS = {"hein_04_3x3-03_bwnib.qcir": (False, 23), "hein_04_3x3-05_bwnib.qcir": (True, 50)}


@pytest.fixture
def read(lastmove):
    return lambda name, *flags: lastmove("convert", FOLDER / name, "--to", "json", *flags).results


@pytest.fixture
def is_true(lastmove):
    return lambda name: lastmove("solve", FOLDER / name, "--json").result["winner"] == "first"


def test_every_file_is_checked():
    others = {"N5-all.g6", "simple.d6", "SOURCES.md", "LICENSES.txt"}
    assert {path.name for path in FOLDER.iterdir()} == {*GRAPHS, *FORMULAS, *CIRCUITS, *others}


@pytest.mark.parametrize("name", GRAPHS)
def test_graphs(read, name):
    assert [
        (g["vertices"], len(g["edges"]), g["directed"]) for g in read(name, "--merge-reversed")
    ] == GRAPHS[name]


def test_particulars(read, lastmove):
    graphs = read("N5-all.g6")
    assert [graph["vertices"] for graph in graphs] == [5] * 34
    assert sum(len(graph["edges"]) for graph in graphs) == 170
    assert len(read("hartford_drug.edgelist", "--directed")[0]["edges"]) == 337
    edges = read("miserables.json")[0]["edges"]
    assert [0, 0] in edges
    assert not any(9 in edge for edge in edges)
    prefix = read("lights3_021_0_009.qdimacs")[0]["prefix"]
    assert sum(a[0] != b[0] for a, b in zip(prefix, prefix[1:], strict=False)) + 1 == 43
    refused = lastmove("convert", FOLDER / "simple.d6", "--to", "json", status=2)
    assert ":1: a digraph6 line for 3 vertices has 2 data bytes, but this has 3" in refused.err


@pytest.mark.parametrize("name", FORMULAS)
def test_formulas(read, is_true, name):
    truth, variables, clauses = FORMULAS[name]
    (formula,) = read(name)
    assert len(formula["clauses"]) == clauses
    assert all(abs(literal) <= variables for clause in formula["clauses"] for literal in clause)
    assert is_true(name) == truth


@pytest.mark.parametrize("name", CIRCUITS)
def test_circuits(read, is_true, name):
    truth, variables = CIRCUITS[name]
    (formula,) = read(name)
    assert is_true(name) == truth
    # The circuit's variables keep their numbers, and those of its gates follow.
    numbers = [number for _, number in formula["prefix"]]
    assert sorted(numbers[:variables]) == list(range(1, variables + 1))
    assert {kind for kind, _ in formula["prefix"][variables:]} == {"e"}

"""Small files that are easily read as something else. Their index gives the right results."""

import csv
import re
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[1] / "data" / "misread"
with (FOLDER / "index.tsv").open(encoding="utf-8") as index:
    CASES = {row["file"]: row for row in csv.DictReader(index, delimiter="\t")}

# What the refusal of each names, and the options that then give the right result, if any do.
REFUSED = {
    "metis.graph": ("METIS", None),
    "creator.gml": ("GML", None),
    "two.gexf": ("GEXF", None),
    "plantri.txt": ("plantri", None),
    "planar-code.pc": ("planar code", None),
    "multiline.adjlist": ("multiline", None),
    "matrix-typo.csv": ("'Anne', but its column is 'Ann'", None),
    "total-hands.csv": (":3: this row has no cards", None),
    "gephi-adjacency.csv": ("--format adjlist", "--format adjlist"),
    "clause-count.qdimacs": ("--ignore-counts", "--ignore-counts"),
    "gephi-french.csv": ("--directed", "--directed"),
    "header.csv": ("--header", "--header"),
    "case-twins.csv": ("--merge-names", "--merge-names"),
    "float-twins.csv": ("--merge-names", "--merge-names"),
    "cp1250.txt": ("--encoding", "--encoding windows-1250"),
    "both-ways.txt": ("--merge-reversed", "--merge-reversed"),
}


@pytest.mark.parametrize("name", CASES)
def test_the_result_is_right_or_the_cause_is_named(lastmove, name):
    case = CASES[name]
    _, *arguments = [FOLDER / name if word == name else word for word in case["arguments"].split()]
    if name in REFUSED:
        assert case["or a refusal that names the cause"] == "yes"
        cause, options = REFUSED[name]
        (line,) = lastmove("solve", *arguments, status=2).err.splitlines()
        assert cause in line.replace(name, "")
        if options is None:
            return
        arguments += options.split()
    right = case["right result"]
    result = lastmove("solve", *arguments, "--json").result
    assert result["winner"] == ("second" if "second" in right else "first")
    if size := re.match(r"n=(\d+), m=(\d+); \w+, nimber (\d+)", right):
        arguments.remove("--nimber")
        graph = lastmove("convert", *arguments, "--to", "json").result
        found = graph["vertices"], len(graph["edges"]), result["nimber"]
        assert found == tuple(map(int, size.groups()))

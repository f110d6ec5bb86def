import json
import os
import re
import subprocess

import pytest

TRUE = "p cnf 2 2\ne 1 0\na 2 0\n1 2 0\n1 -2 0\n"
FALSE = "p cnf 2 2\ne 1 0\na 2 0\n1 2 0\n-1 -2 0\n"
TO_GP = "qbf-to-node-kayles,node-kayles-to-clique-forming,clique-forming-to-gp-achievement"


def copying_formula(pairs):
    """True, and only if each existential variable copies the universal one before it."""
    prefix = [["e" if variable % 2 == 0 else "a", variable] for variable in range(1, 2 * pairs + 1)]
    clauses = [[sign * v, -sign * (v + 1)] for v in range(1, 2 * pairs, 2) for sign in (1, -1)]
    return json.dumps({"game": "qbf", "prefix": prefix, "clauses": clauses})


def test_the_table_in_the_docs_is_the_registry(lastmove, root):
    page = (root / "docs/reductions/README.md").read_text()
    rows = re.findall(r"^\| `([\w-]+)` \|.*\| ?(yes)? \| (\w+) \| (proof|search) \|$", page, re.M)
    listed = lastmove("list", "reductions", "--json").results
    assert len(listed) == 21
    assert rows == [
        (row["name"], "yes" if row["flips"] else "", row["status"], row["off_script"])
        for row in listed
    ]


@pytest.mark.parametrize(("formula", "winner"), [(TRUE, "second"), (FALSE, "first")])
def test_a_chain_records_its_flip(lastmove, formula, winner):
    ran = lastmove("reduce", TO_GP, "-", stdin=formula)
    assert ran.result["meta"]["reductions"] == TO_GP.split(",")
    assert ran.result["meta"]["flips"] is True
    assert len(ran.result["labels"]) == len(ran.result["roles"]) == ran.result["vertices"]
    assert "added the unused x3" in ran.err
    assert lastmove("solve", "--json", stdin=ran.out).result["winner"] == winner


@pytest.mark.parametrize("name", ["qbf-to-upf", "qbf-to-edge-geography", "qbf-to-durak", TO_GP])
def test_a_line_replays_to_the_end_on_the_written_position(lastmove, name):
    told = lastmove("reduce", name, "-", "--line", "--json", stdin=FALSE).result
    played = lastmove("reduce", name, "-", stdin=FALSE).result | {"after": told["line"]}
    result = lastmove("solve", "--json", "--moves", stdin=json.dumps(played)).result
    assert (result["winner"], result["moves"]) == (told["winner"], [])
    assert told["winner"] == ("first" if told["flips"] else "second")
    assert [abs(step["literal"]) for step in told["steps"] if "literal" in step][:2] == [1, 2]


def test_a_line_needs_no_search_of_the_result(lastmove):
    ran = lastmove("reduce", "qbf-to-edge-geography", "-", "--line", stdin=copying_formula(10))
    assert re.search(r"on \d+,\d{3},\d{3} vertices", ran.out)
    assert ran.out.endswith("The first player wins, since the formula is true.\n")


def test_a_bad_line_is_reported_and_the_rest_reduced(lastmove):
    good = '{"game":"qbf","prefix":[],"clauses":[[1]]}\n'
    wrong_game = '{"game":"dir","vertices":1,"edges":[],"tokens":[0]}\n'
    ran = lastmove("reduce", "qbf-to-dir", "-", stdin=good + wrong_game + good, status=2)
    assert len(ran.results) == 2
    assert ":2: " in ran.err


def test_a_refusal_leaves_the_output_file_alone(lastmove, tmp_path):
    (tmp_path / "out.json").write_text("kept")
    large = "p cnf 1 4000\n" + "1 0\n" * 4000
    ran = lastmove("reduce", "qbf-to-upf", "-", "-o", "out.json", stdin=large, status=2)
    assert "160,184,092 vertices" in ran.err
    assert (tmp_path / "out.json").read_text() == "kept"


def test_other_formats_and_bare_graphs(lastmove):
    ran = lastmove("reduce", "node-kayles-to-clique-forming", "complete:4", "--to", "graph6")
    assert ran.out == "C?\n"


def test_a_format_that_holds_only_the_graph_says_what_is_lost(lastmove):
    ran = lastmove("reduce", "clique-forming-to-gp-avoidance", "path:2", "--misere", "--to", "g6")
    assert "holds only the graph" in ran.err
    assert "the winner is flipped" in ran.err


def test_a_large_formula_names_the_missing_program(program, lastmove):
    formula = copying_formula(40)
    assert lastmove("solve", "--json", stdin=formula).result["method"] == "depqbf"
    done = subprocess.run(
        [program, "solve"],
        input=formula,
        env=os.environ | {"PATH": "/nonexistent"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 2
    assert "apt-get install depqbf" in done.stderr

"""Figures and tables as they go into a paper."""

import itertools
import json
import re
import subprocess

import networkx as nx
import pytest

NAMES = ["v_1", "x_{12}'", "a^2^3", "αβ_Ω", "Жук", "é ą 語", r"\input{x}", "[%]", "*"]


def star(names):
    edges = [[0, leaf] for leaf in range(1, len(names))]
    return json.dumps({"vertices": len(names), "edges": edges, "labels": names})


def test_pdflatex_sets_figures_and_tables_within_their_width(lastmove, root, tmp_path):
    reduced = lastmove("reduce", "qbf-to-dir", root / "examples" / "formula.qdimacs").out
    (tmp_path / "names.jsonl").write_text(
        "".join(json.dumps({"name": name, "vertices": 1, "edges": []}) + "\n" for name in NAMES)
    )
    tikz = ("--to", "tikz", "--width", "12cm")
    parts = [
        lastmove("draw", "grid:2x20", *tikz).out,
        lastmove("draw", "-", *tikz, stdin=reduced).out,
        lastmove("draw", "node-kayles", "-", "--moves", *tikz, stdin=star(NAMES)).out,
        lastmove("draw", "-", "--math-labels", *tikz, stdin=star(NAMES)).out,
        lastmove("draw", "durak", "deal:6,6,1", *tikz).out,
        lastmove("draw", "node-kayles", "queens:4", "--moves", *tikz).out,
        lastmove("draw", "value:{{4|2}|0}", *tikz).out,
        lastmove("table", "node-kayles", "names.jsonl", "--to", "latex").out,
        lastmove("table", "clobber", "path:2..5", "--value", "--to", "latex").out,
        lastmove("table", "arc-kayles", "grid:2..3x2..4", "--outcome", "--to", "latex").out,
    ]
    measured = "".join(rf"\setbox0\hbox{{{part}}}\typeout{{wide \the\wd0}}\box0" for part in parts)
    # A style of the document's comes last, and can refer to a vertex by its name.
    restyled = (
        r"\tikzset{lastmove vertex/.style={draw=red,/utils/exec=\typeout{restyled}},"
        r"every picture/.style={execute at end picture={\draw (v0) -- (v1);}}}"
    ) + parts[2]
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{tikz}}\begin{{document}}{measured}{restyled}"
        r"\end{document}"
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log[-2000:]
    widths = [float(width) for width in re.findall(r"wide ([\d.]+)pt", log)]
    assert len(widths) == len(parts)
    assert 330 < widths[0] <= max(widths) <= 12 / 2.54 * 72.27
    assert log.count("restyled") >= len(NAMES)
    assert "$v_{1}$" in parts[3]
    assert r"v\_1" in parts[2]
    assert r"$M$ $\backslash$ $N$" in parts[-1]
    assert r"$\mathcal{P}$" in parts[-1]


def places(lastmove, *arguments, **more):
    tikz = lastmove("draw", *arguments, "--to", "tikz", **more).out
    return [(float(x), float(y)) for x, y in re.findall(r"\(v\d+\) at \((.*?),(.*?)\)", tikz)]


def test_where_vertices_go(lastmove):
    dot = 'graph { a [pos="0,0"]; b [pos="200,0!"]; c [pos="200,100"]; a -- b -- c -- a }'
    a, b, c = places(lastmove, "-", stdin=dot)
    assert (a[1], b[0]) == (b[1], c[0])
    assert b[0] - a[0] == pytest.approx(2 * (b[1] - c[1]), abs=0.3)
    assert len({y for _, y in places(lastmove, "-", stdin="3 0\n0 4\n4 1\n1 2\n")}) == 1
    assert len({y for _, y in places(lastmove, "spider:2,2,2")}) == 3


def test_the_legend_can_be_left_out(lastmove):
    picture = ("draw", "node-kayles", "path:4", "--moves")
    assert "loses for" in lastmove(*picture).out
    assert "loses for" not in lastmove(*picture, "--no-legend").out
    assert "such as 12cm" in lastmove(*picture, "--width", "12", status=2).err


def torus_queens(rows, columns):
    cells = list(itertools.product(range(rows), range(columns)))
    graph = nx.empty_graph(cells)
    steps = itertools.product([(0, 1), (1, 0), (1, 1), (1, -1)], range(len(cells)))
    for (row, column), ((down, across), far) in itertools.product(cells, steps):
        graph.add_edge(
            (row, column), ((row + far * down) % rows, (column + far * across) % columns)
        )
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    return graph


@pytest.mark.parametrize(
    ("family", "graph"),
    [
        ("power(cycle:9,2)", nx.power(nx.cycle_graph(9), 2)),
        ("power(spider:2,1,2)", nx.power(nx.Graph([(0, 1), (1, 2), (0, 3)]), 2)),
        ("power(grid:2,3)", nx.complete_graph(4)),
        ("strong(path:3,cycle:4)", nx.strong_product(nx.path_graph(3), nx.cycle_graph(4))),
        ("union(path:2,path:3,path:1)", nx.disjoint_union_all(map(nx.path_graph, (2, 3, 1)))),
        ("join(empty:1,empty:2,empty:2)", nx.complete_multipartite_graph(1, 2, 2)),
        *(
            (f"torus-queens:{r}x{c}", torus_queens(r, c))
            for r, c in [(5, 5), (6, 6), (4, 6), (1, 3)]
        ),
    ],
)
def test_families(lastmove, family, graph):
    number = {node: index for index, node in enumerate(sorted(graph))}
    expected = sorted(sorted((number[a], number[b])) for a, b in graph.edges)
    assert lastmove("convert", family, "--to", "json").result["edges"] == expected


def test_steps_heights_and_the_last_vertex(lastmove):
    stepped = lastmove("table", "node-kayles", "path:1..8..3", "--nimber", "--to", "csv").out
    assert stepped.split() == ["n,nimber", "1,1", "4,0", "7,1"]
    table = ("table", "upr", "path:3..5", "--start", "0,last", "--heights", "1..2", "--json")
    for result in lastmove(*table).results:
        size, height = result["parameters"]
        alone = ("solve", "upr", f"path:{size}", "--start", f"0,{size - 1}", "--heights", height)
        assert result["winner"] == lastmove(*alone, "--json").result["winner"]


def test_a_table_of_a_file(lastmove, tmp_path):
    (tmp_path / "graphs.g6").write_text("@\nCh\n")
    table = ("table", "node-kayles", "graphs.g6", "--nimber", "--to", "csv")
    assert lastmove(*table).out.split() == ["position,nimber", '"\'@",1', "Ch,0"]


def test_a_period_is_proved_only_with_enough_paths(lastmove):
    def last_line(*more):
        return lastmove("table", "node-kayles", *more, "--nimber").out.splitlines()[-1]

    assert last_line("path:1..174").startswith("proved")
    assert last_line("path:1..173").startswith("guess")
    assert last_line("path:1..400..2").startswith("guess")
    assert last_line("path:2..200", "--after", "0").startswith("guess")


def test_a_bad_family_is_reported_once(lastmove):
    assert lastmove("table", "node-kayles", "gird:1..9x3", status=2).err.count("gird'") == 1

import pickle
from pathlib import Path

import networkx as nx
import pytest

import lastmove
from lastmove import InputError, geng


@pytest.mark.parametrize("game", ["node-kayles", "arc-kayles", "gp-achievement"])
def test_a_batch_answers_as_the_command_line_does(game, command):
    lines = [*geng(5), nx.to_graph6_bytes(nx.path_graph(18), header=False).decode().strip()]
    results = lastmove.solve_many(game, lines, nimber=True, threads=1)
    printed = command("solve", game, "-", "--nimber", "--threads", "1", stdin="\n".join(lines))
    keys = ("name", "winner", "nimber", "move")
    assert [[result.to_dict()[key] for key in keys] for result in results] == [
        [each[key] for key in keys] for each in printed
    ]
    assert results.winners == [each["winner"] for each in printed]
    assert results.nimbers == [each["nimber"] for each in printed]
    for result in results:
        assert result.move is None or result.move in result.position.moves()


def test_a_mixed_batch_keeps_order_and_nodes():
    Path("two.g6").write_text("Ch\nDhC\n")
    sources = ["DhC", nx.path_graph("xyz"), "Cl", Path("two.g6"), "path:1", b"Ch\n"]
    results = lastmove.solve_many("node-kayles", iter(sources), nimber=True)
    assert results.nimbers == [3, 2, 0, 0, 3, 1, 0]
    assert results[1].move == "y"
    assert results[-3:].nimbers == pickle.loads(pickle.dumps(results))[-3:].nimbers == [3, 1, 0]


def test_a_generator_may_reuse_its_graph():
    def growing():
        graph = nx.Graph()
        for count in range(1, 5):
            nx.add_path(graph, range(count))
            yield graph

    assert lastmove.solve_many("node-kayles", growing(), nimber=True).nimbers == [1, 1, 2, 0]


def test_a_bad_item_is_named_or_passed_over():
    sources = ["Ch", "path:3", "&AO", "Dh", nx.DiGraph([(0, 1)]), "DhC"]
    with pytest.raises(InputError, match="^line 3: .*directed"):
        lastmove.solve_many("node-kayles", sources)
    results = lastmove.solve_many("node-kayles", sources, skip_errors=True)
    assert results.winners == ["second", "first", "first"]
    assert [error.line for error in results.errors] == [3, 4, 5]
    with pytest.raises(InputError, match="no nimber"):
        lastmove.census("upr", [], nimber=True)


def test_all_starts():
    results = lastmove.solve_many("uir", nx.path_graph("abc"), starts="all")
    assert [(result.tokens, result.winner) for result in results] == [
        (["a"], "second"),
        (["b"], "first"),
        (["c"], "second"),
    ]
    assert list(results.to_pandas()["tokens"]) == [("a",), ("b",), ("c",)]


def test_frames():
    lines = list(geng(4))
    quick = lastmove.solve_many("node-kayles", lines, nimber=True)
    frame = quick.to_pandas()
    assert list(frame) == ["name", "game", "winner", "nimber", "move", "method", "nodes", "seconds"]
    assert frame.equals(quick[:].to_pandas())
    assert list(frame["name"]) == lines
    assert {type(move) for move in frame["move"]} == {int, type(None)}
    assert lastmove.census("node-kayles", lines).to_pandas().loc[0, "total"] == 11
    assert lastmove.solve_many("node-kayles", []).to_pandas().empty


@pytest.mark.parametrize(
    ("game", "keywords", "flags"),
    [
        ("node-kayles", {"nimber": True}, ["--nimber"]),
        ("general-position", {"misere": True}, ["--misere"]),
        ("uif", {"starts": "every"}, ["--starts", "every"]),
        ("upr", {"tokens": [0, 5], "heights": 2}, ["--start", "0,5", "--heights", "2"]),
    ],
)
def test_a_census_counts_as_the_command_line_does(game, keywords, flags, command):
    lines = list(geng(6, "-c"))
    (printed,) = command("census", game, *flags, stdin="\n".join(lines))
    graphs = (nx.from_graph6_bytes(line.encode()) for line in lines)
    for sources in (geng(6, "-c"), lines, graphs):
        counted = lastmove.census(game, sources, **keywords)
        assert (counted.total, counted.first) == (112, printed["first"])
        assert {str(key): n for key, n in counted.nimbers.items()} == printed.get("nimbers", {})


def test_a_census_keeps_one_winner():
    results = lastmove.solve_many("node-kayles", geng(6))
    kept = lastmove.census("node-kayles", geng(6), only="second").kept
    assert kept == [result.name for result in results if result.winner == "second"] != []


def test_geng():
    assert [len(list(geng(n, "-c -d3 -D3"))) for n in (5, 6, 8)] == [0, 2, 5]
    assert len(list(geng(range(1, 7), "-c"))) == 1 + 1 + 2 + 6 + 21 + 112
    assert len(list(geng(7, "6:6 -c"))) == 11
    for options in ("-u", "out.g6", "1/2", "-cz"):
        with pytest.raises(InputError):
            list(geng(4, options))
    assert not Path("out.g6").exists()


def test_a_generator_that_dies_gives_no_count(tmp_path, monkeypatch):
    dying = tmp_path / "nauty-geng"
    dying.write_text("#!/bin/sh\nprintf 'Ch\\nC'\nkill -KILL $$\n")
    dying.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(lastmove.RunError, match="signal 9"):
        lastmove.census("node-kayles", geng(4))
    dying.unlink()
    with pytest.raises(lastmove.RunError, match="apt-get install nauty"):
        list(geng(4))


def test_tables(command):
    table = lastmove.table("node-kayles", "grid:2..3x1..5", nimber=True)
    printed = command("table", "node-kayles", "grid:2..3x1..5", "--nimber")
    assert dict(table) == {tuple(each["parameters"]): each["nimber"] for each in printed}
    assert table.to_pandas().loc[3].tolist() == [2, 1, 1, 0, 3]
    assert table.to_text("csv").splitlines()[-1] == "3,2,1,1,0,3"
    assert pickle.loads(pickle.dumps(table)) == table

    with pytest.raises(InputError, match="^cycle:1: "):
        lastmove.table("node-kayles", "cycle:1..4")
    cycles = lastmove.table("node-kayles", "cycle:1..4", skip_errors=True)
    assert dict(cycles) == {3: "first", 4: "second"}
    assert lastmove.table("node-kayles", "empty:3..20").period() == (3, 2)
    assert lastmove.period([7, *[1, 2, 3] * 5]) == (1, 3)


def test_a_checkpoint_resumes_a_census():
    class Stop(Exception):
        pass

    def graphs(fail):
        yield from geng(5)
        yield "path:7"
        yield from geng(4)
        yield "path:8"
        if fail:
            raise Stop
        yield from geng(6)

    with pytest.raises(Stop):
        lastmove.census("node-kayles", graphs(True), checkpoint="saved")
    before = Path("saved").read_bytes()
    with pytest.raises(InputError, match="others"):
        lastmove.census("node-kayles", geng(6), checkpoint="saved")
    assert Path("saved").read_bytes() == before
    resumed = lastmove.census("node-kayles", graphs(False), checkpoint="saved")
    assert resumed == lastmove.census("node-kayles", graphs(False))


def test_a_checkpoint_gives_back_a_result():
    first = lastmove.solve("node-kayles", "queens:7", checkpoint="saved")
    assert lastmove.solve("node-kayles", "queens:7", checkpoint="saved").seconds == pytest.approx(
        first.seconds, abs=1e-6
    )
    with pytest.raises(InputError, match="another position"):
        lastmove.solve("node-kayles", "queens:6", checkpoint="saved")


def test_refute_finds_the_smallest_in_any_order():
    def acyclic(graph):
        found = nx.is_forest(graph)
        graph.clear()
        return found

    graphs = ["complete:5", "path:9", "complete:4", nx.cycle_graph("abcd"), "cycle:6", "path:2"]
    found = lastmove.refute(acyclic, graphs)
    assert (list(found.counterexample), found.tested) == (list("abcd"), 4)
    assert lastmove.refute(acyclic, geng(range(1, 30))).counterexample.size() == 3
    assert lastmove.refute(lambda graph: None, geng(3)) == lastmove.Refutation(None, 0, 4)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("node-kayles", {"after": [0]}),
        ("node-kayles", {"chosen": [0]}),
        ("edge-geography", {"tokens": [0]}),
    ],
)
@pytest.mark.parametrize("batch", [lastmove.census, lastmove.solve_many])
def test_a_checkpoint_is_not_replayed_under_other_rules(batch, game, rules):
    # The results that are still held must not keep the file locked.
    held = batch(game, geng(4), checkpoint="saved")
    with pytest.raises(InputError, match="other rules"):
        batch(game, geng(4), checkpoint="saved", **rules)
    assert batch(game, geng(4), checkpoint="saved").to_pandas().shape == held.to_pandas().shape


@pytest.mark.parametrize(
    ("vertices", "options"), [(6, "9:7"), (6, "-d4 -D2"), (6, "-cD2d4"), (range(9, 7), "")]
)
def test_geng_refuses_a_range_that_runs_backwards(vertices, options):
    with pytest.raises(InputError, match="backwards|no number"):
        geng(vertices, options)


def test_geng_takes_an_open_range_and_an_empty_class():
    assert len(list(geng(4, "5:0"))) == 2
    assert len(list(geng([3, 4, 5], "-d3 -D3"))) == 1


def test_a_b_file_that_ends_early_warns():
    table = lastmove.table("node-kayles", "queens:30..31", nimber=True, time="20ms")
    with pytest.warns(lastmove.InputWarning, match="ends before queens:30"):
        assert table.to_text("bfile") == ""


def test_tables_of_a_function_and_of_a_file(tmp_path):
    paths = lastmove.table("node-kayles", nx.path_graph, range(1, 8, 3), nimber=True)
    assert dict(paths) == {1: 1, 4: 0, 7: 1}
    grids = lastmove.table("arc-kayles", nx.grid_2d_graph, range(2, 4), range(2, 5))
    assert dict(grids) == dict(lastmove.table("arc-kayles", "grid:2..3x2..4"))
    (tmp_path / "graphs.g6").write_text("@\nCh\n")
    listed = lastmove.table("node-kayles", tmp_path / "graphs.g6", nimber=True)
    assert (dict(listed), listed.to_text().split()[-2:]) == ({1: 1, 2: 0}, ["Ch", "0"])
    stacked = lastmove.table("upr", "path:3..4", tokens=[0, "last"], heights=range(1, 3))
    assert stacked[4, 2] == lastmove.solve("upr", "path:4", tokens=[0, 3], heights=2).winner
    assert b"lastmove legend]" not in lastmove.draw(grids, format="tikz", width="3cm", legend=False)

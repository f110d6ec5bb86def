import functools
import io
import itertools
import pickle
import random
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import lastmove
from lastmove import InputError, Lowering, Position

# Nodes that look like notation, like one another, and like edges.
AWKWARD = [1, "1", (1, "1"), "a-b", 'say "x"', "@1", frozenset({2}), "", "é\ud800\n", 2.5]


@functools.cache
def value_by_stepping(position):
    if position.winner:
        return position.winner
    values = [value_by_stepping(position.play(move)) for move in position.moves()]
    return next((each for each in (position.to_move, "draw") if each in values), values[0])


def test_the_petersen_graph():
    graph = nx.relabel_nodes(nx.petersen_graph(), lambda node: ("v", node))
    result = lastmove.solve("node-kayles", graph, nimber=True)
    assert (result.winner, result.nimber) == ("first", 1)
    assert result.move in graph
    assert lastmove.solve(result.position.play(result.move)).winner == "first"


@pytest.mark.parametrize(
    ("game", "kind", "tokens"),
    [
        ("node-kayles", nx.Graph, 0),
        ("arc-kayles", nx.Graph, 0),
        ("gp-avoidance", nx.Graph, 0),
        ("dif", nx.DiGraph, 1),
        ("upf", nx.Graph, 2),
        ("edge-geography", nx.MultiDiGraph, 1),
        ("edge-geography", nx.MultiGraph, 0),
        ("partizan-edge-geography", nx.MultiGraph, 0),
        ("trail-trap", nx.Graph, 0),
    ],
)
def test_any_hashable_nodes_play_as_numbers_do(game, kind, tokens):
    draw = random.Random(f"{game}{kind}")
    for _ in range(6):
        names = AWKWARD[:3] + draw.sample(AWKWARD[3:], 2)
        numbered, named = kind(), kind()
        numbered.add_nodes_from(range(5))
        named.add_nodes_from(names)
        for key, (u, v) in enumerate([(0, 1), *(draw.sample(range(5), 2) for _ in range(5))]):
            extra = {"key": f"k{key}"} if named.is_multigraph() else {}
            numbered.add_edge(u, v)
            named.add_edge(names[u], names[v], **extra)
        position = Position(game, named, **({"tokens": names[:tokens]} if tokens else {}))
        plain = Position(game, numbered, **({"tokens": range(tokens)} if tokens else {}))
        result = lastmove.solve(position, moves=True, line=True)
        assert result.winner == lastmove.solve(plain).winner == value_by_stepping(position)
        assert [value.move for value in result.moves] == position.moves()
        for move, winner, _ in result.moves:
            assert value_by_stepping(position.play(move)) == winner
        assert position.play(*result.line).winner == result.winner
        assert Position(position, after=result.line).after == result.line
        assert nx.utils.graphs_equal(position.to_networkx(), named)


def test_every_kind_of_source_gives_the_same_game():
    graph = nx.path_graph(5)
    Path("path.txt").write_text("a b\nb c\nc d\nd e\n")
    Path("path:5").write_text("a b\n")

    sources = [
        graph,
        list(graph.edges),
        iter(graph.edges),
        nx.to_numpy_array(graph),
        nx.to_numpy_array(graph, dtype=bool),
        nx.to_graph6_bytes(graph),
        nx.to_sparse6_bytes(graph, header=False).decode(),
        "DhC",
        "g6:DhC",
        "path:5",
        "path.txt",
        Path("path.txt"),
        Path("path.txt").read_text(),
        io.StringIO(Path("path.txt").read_text()),
        "path:5\n",
        {"vertices": 5, "edges": np.array(graph.edges)},
        Position("path:5"),
    ]
    for source in sources:
        assert lastmove.solve("node-kayles", source, nimber=True).nimber == 3, source
    assert Position("node-kayles", Path("path:5")).nodes == ("a", "b")


def test_direction():
    def moves(source, game="dir", **rules):
        return Position(game, source, tokens=[1], **rules).moves()

    assert moves([(0, 1), (1, 2)]) == [2]
    assert moves([(0, 1), (1, 2)], directed=False) == moves(nx.path_graph(3)) == [0, 2]
    assert moves(np.array([[0, 1], [0, 0]])) == []
    assert moves([(0, 1)], "edge-geography") == [(1, 0)]
    assert moves([(0, 1)], "edge-geography", directed=True) == []
    assert moves(np.array([[0, 2], [2, 0]]), "edge-geography") == [(1, 0, 0), (1, 0, 1)]


def test_numbered_nodes_keep_their_numbers_in_any_order():
    position = Position("uir", nx.Graph([(2, 0), (0, 1)]), tokens=[2], heights=[3, 2, 1])
    assert position.heights == {0: 3, 1: 2, 2: 1}


def test_none_is_a_rule_left_out_and_true_is_a_node():
    assert lastmove.solve("uir", [(False, True)], tokens=[True], heights=None).move is False


def test_heights_and_tokens_follow_the_play():
    graph = nx.cycle_graph("abc")
    graph.nodes["a"]["h"] = 2
    start = Position("uif", graph, tokens=["a"], heights="h")
    assert start == Position("uif", graph, tokens=["a"], heights={"a": 2})
    assert start.moves() == ["b", Lowering("b", "c"), "c", Lowering("c", "b")]
    later = start.play(Lowering("b", "c"))
    assert later == start.play("b/c") == Position(start, after="b/c")
    assert (later.tokens, later.heights) == (["b"], {"a": 2, "b": 1, "c": 0})
    assert (later.to_move, start.to_move, start.tokens) == ("second", "first", ["a"])


def test_transpositions_share_a_key():
    start = Position("node-kayles", "path:6")
    assert start.play(0, 3).key == start.play(3, 0).key != start.play(0, 4).key


def test_paths_of_edge_geography():
    graph = nx.Graph()
    graph.add_edge("a", "b", slides=3)
    result = lastmove.solve("edge-geography", graph, tokens=["a"], line=True)
    assert result.line == [("a", "e0.1"), ("e0.1", "e0.2"), ("e0.2", "b")]
    assert result.position.play(*result.line).tokens == ["b"]
    assert result.position.to_networkx().edges["a", "b"] == {"slides": 3}


def test_cards_formulas_and_words(command):
    hands = "6S 9H KH / 7S AH 10D"
    result = lastmove.solve("durak", hands, trump="S", transfer=True, line=True, threads=1)
    flags = ("--trump", "S", "--transfer", "--line", "--threads", "1")
    assert result.to_dict() | {"seconds": 0} == command("solve", "durak", hands, *flags)[0] | {
        "seconds": 0
    }
    assert result.position.play(*result.line).winner == result.winner

    formula = lastmove.qbf([("a", 2)], [[1, 2], [1, -2]])
    assert formula.prefix == [("e", 1), ("a", 2)]
    assert sorted(formula.moves()) == [-1, 1]
    assert lastmove.solve(formula).move == 1
    assert lastmove.solve(formula.play(-1)).winner == "second"

    words = lastmove.solve("edge-geography", "new york\nkiel\nlima\n", format="words", line=True)
    assert words.position.play("new york").moves() == ["kiel"]
    assert words.position.play(*words.line).winner == words.winner == "first"


def test_a_huge_family_with_a_closed_form_is_never_built():
    result = lastmove.solve("gp-avoidance", "rook:1000x1000")
    assert result.method != "search"
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()
    assert "rook:1000x1000" in repr(result.position)
    assert result._repr_html_() is None


def test_pickles_keep_nodes():
    result = lastmove.solve("arc-kayles", nx.grid_2d_graph(2, 3), after=[((0, 0), (0, 1))], moves=1)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.position, copy.moves, copy.to_move) == (result.position, result.moves, "second")


def test_files_are_written_and_read():
    position = Position("upr", nx.cycle_graph("abcd"), tokens=["a", "c"], misere=True).play("b")
    position.save("position.json")
    assert Position("position.json") == position
    Position("cycle:4").save("cycle.g6")
    assert Path("cycle.g6").read_text() == "Cl\n"
    assert [each.name for each in lastmove.read("node-kayles", "Cl\nCh\n")] == ["Cl", "Ch"]


def test_what_a_game_ignores_is_a_warning_at_the_call():
    with pytest.warns(lastmove.InputWarning, match="loops") as caught:
        lastmove.solve("node-kayles", [(0, 0), (0, 1)])
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        (["node-kayle", "path:3"], {}, "node-kayles"),
        (["node-kayles"], {}, "second argument"),
        (["path:3"], {}, "no game"),
        ([nx.Graph(), "node-kayles"], {}, "game comes first"),
        (["node-kayles", 5], {}, "not a graph"),
        (["node-kayles", "Dh"], {}, "graph6"),
        (["node-kayles", "Ch\nCl"], {}, "several"),
        (["node-kayles", Path("missing")], {}, "no file"),
        (["node-kayles", "-"], {}, "sys.stdin"),
        (["node-kayles", nx.DiGraph([(0, 1)])], {}, "undirected"),
        (["node-kayles", [[0, 1, 1], [1, 0, 1], [1, 1, 0]]], {}, "NumPy"),
        (["node-kayles", ["Ch", "Cl"]], {}, "solve_many"),
        (["node-kayles", np.ones((3, 2))], {}, "square"),
        (["node-kayles", np.full((2, 2), 0.5)], {}, "whole numbers"),
        (["node-kayles", np.full((2, 2), np.nan)], {}, "whole numbers"),
        (["node-kayles", {"vertices": 2, "edges": [[0, 2]]}], {}, "2"),
        (["node-kayles", Position("uir", "path:2")], {}, "position of uir"),
        (["qbf", [[1, 2]]], {}, "lastmove.qbf"),
        (["node-kayles", "path:3"], {"misere": True, "value": True}, "no value"),
        (["node-kayles", "path:3"], {"misere": "no"}, "True or False"),
        (["node-kayles", "path:3"], {"after": [0, 1]}, "move 2"),
        (["node-kayles", "path:3"], {"after": [None]}, "no node None"),
        (["node-kayles", "path:3"], {"tokens": [0]}, "^tokens does not apply"),
        (["node-kayles", "path:3"], {"trump": "S"}, "^trump does not apply"),
        (["node-kayles", "path:3"], {"time": -1}, "above 0"),
        (["node-kayles", "path:3"], {"memory": 4}, "unit"),
        (["node-kayles", "path:3"], {"threads": 0}, "whole number"),
        (["uir", "path:3"], {}, r"tokens=\[V\]"),
        (["uir", "path:3"], {"tokens": 0}, "list of nodes"),
        (["uir", nx.path_graph("ab")], {"tokens": ["c"]}, "no node 'c'"),
        (["upr", "path:3"], {"tokens": {0, 2}}, "not a set"),
        (["uir", "path:3"], {"tokens": [0], "heights": [2]}, "1 heights for 3"),
        (["uir", "path:3"], {"tokens": [0], "heights": 256}, "0 to 255"),
        (["uir", "path:3"], {"tokens": [0], "heights": {3: 1}}, "no node 3"),
        (["uir", nx.path_graph(2)], {"tokens": [0], "heights": "h"}, "attribute"),
    ],
)
def test_bad_input_says_why(arguments, keywords, message):
    with pytest.raises(InputError, match=message):
        lastmove.solve(*arguments, **keywords)


def test_errors_are_typed_and_placed():
    Path("bad.g6").write_text("Ch\nC\n")
    with pytest.raises(ValueError, match="bad.g6:2: ") as caught:
        list(lastmove.read("bad.g6"))
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), copy.file, copy.line) == (InputError, "bad.g6", 2)
    with pytest.raises(lastmove.LimitError):
        lastmove.solve("uir", "path:20000000", tokens=[0])
    with pytest.raises(lastmove.RunError):
        Position("path:2").save("no/such/folder.json")
    with pytest.raises(TypeError, match="did you mean 'tokens'"):
        lastmove.solve("uir", "path:3", start=[0])


def test_an_illegal_move_changes_nothing():
    position = Position("node-kayles", "path:4")
    for line in itertools.product([0], [0, 1, 9, "x", (0, 1)]):
        with pytest.raises(InputError):
            position.play(*line)
    assert position.moves() == [0, 1, 2, 3]


@pytest.mark.parametrize("directed", [False, True])
def test_a_graph_is_read_as_a_view_of_it_is(directed):
    for seed in range(40):
        graph = nx.gnp_random_graph(1 + seed % 9, 0.4, seed, directed)
        graph.add_edges_from([(node, node) for node in graph if node % 4 == 3], weight=2)
        names = [lambda node: node ^ 1, lambda node: (node, "x"), float][seed % 3]
        graph = nx.relabel_nodes(graph, {node: names(node) for node in graph})
        graph.name = "g" * (seed % 2)
        ours = lastmove.Position("edge-geography", graph)
        viewed = lastmove.Position("edge-geography", nx.subgraph_view(graph))
        assert ours == viewed
        assert ours.to_networkx().edges == graph.edges


def test_a_small_graph_whose_search_is_long_is_solved_all_the_same():
    assert lastmove.solve("trail-trap", nx.complete_graph(8), theory=False).winner == "second"

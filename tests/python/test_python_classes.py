"""Games that are Python classes, and the shape of the package."""

import ast
import graphlib
import itertools
import os
import signal

import networkx as nx
import pytest

import lastmove


class NodeKayles:
    impartial = True

    def __init__(self, graph, free=None):
        self.graph = graph
        self.free = frozenset(graph) if free is None else free

    def moves(self):
        return list(self.free)

    def play(self, node):
        return NodeKayles(self.graph, self.free - {node, *self.graph[node]})

    def key(self):
        return self.free


class Heap:
    """The first player takes one or two, and the second one or three."""

    def __init__(self, size, turn=0):
        self.size, self.turn = size, turn

    def moves(self):
        return [take for take in (1, 2 + self.turn) if take <= self.size]

    def play(self, take):
        return type(self)(self.size - take, 1 - self.turn)

    def key(self):
        return self.size


def wins(state):
    return any(not wins(state.play(move)) for move in state.moves())


@pytest.mark.parametrize("rules", [{"nimber": True}, {"misere": True}, {"threads": 2}])
def test_a_class_agrees_with_the_built_in_game(rules):
    graphs = nx.graph_atlas_g()[1:53]
    lines = [nx.to_graph6_bytes(graph, header=False).strip() for graph in graphs]
    for sources in (graphs, lines):
        built_in = lastmove.census("node-kayles", sources, **rules)
        assert lastmove.census(NodeKayles, sources, **rules) == built_in
    table = lastmove.table(NodeKayles, "cycle:3..9", **rules)
    assert dict(table) == dict(lastmove.table("node-kayles", "cycle:3..9", **rules))


def test_moves_are_the_classes_own_objects():
    grid = nx.grid_2d_graph(3, 3)
    result = lastmove.solve(NodeKayles, grid, moves=True, line=True, after=[(0, 0)])
    assert result.moves is not None
    built_in = lastmove.solve("node-kayles", grid, moves=True, after=[(0, 0)])
    assert sorted(result.moves) == sorted(built_in.moves)
    assert result.position.play(*result.line).winner == result.winner == built_in.winner
    with pytest.raises(lastmove.InputError, match="not a legal move"):
        result.position.play((0, 1))


def test_an_object_is_a_game_with_no_board_and_its_key_may_leave_out_the_turn():
    for size in range(12):
        assert (lastmove.solve(Heap(size)).winner == "first") == wins(Heap(size))
    heaps = [Heap(size) for size in range(12)]
    assert lastmove.census(heaps).first == sum(map(wins, heaps))
    with pytest.raises(lastmove.InputError, match="not impartial"):
        lastmove.solve(Heap(3), nimber=True)


def test_long_games_do_not_overflow_the_stack():
    class Countdown(Heap):
        def moves(self):
            return [1] if self.size else []

    assert lastmove.solve(Countdown(20_001)).winner == "first"


@pytest.mark.parametrize("method", ["__init__", "moves", "play", "key"])
@pytest.mark.parametrize("call", [lastmove.solve, lastmove.census, lastmove.table])
def test_an_exception_reaches_the_caller(method, call):
    def fail(*_):
        raise ZeroDivisionError("mine")

    family = "path:5..6" if call is lastmove.table else "path:5"
    with pytest.raises(ZeroDivisionError, match="mine"):
        call(type("Broken", (NodeKayles,), {method: fail}), family)


@pytest.mark.parametrize(
    ("method", "body", "message"),
    [
        ("play", lambda self, move: None, "returns the state after"),
        ("play", lambda self, move: self, "returns the state after"),
        ("key", lambda self: object(), "of type object"),
    ],
)
def test_a_method_that_breaks_its_contract_is_named(method, body, message):
    with pytest.raises(lastmove.InputError, match=message):
        lastmove.solve(type("Broken", (Heap,), {method: body})(5))


class Huge:
    """No two lines of play meet, so nothing short of a limit ends the search."""

    def __init__(self, line=()):
        self.line = line

    def moves(self):
        return range(10 if len(self.line) < 40 else 0)

    def play(self, move):
        return type(self)((*self.line, move))

    def key(self):
        return self.line


def test_the_time_limit_gives_unknown():
    result = lastmove.solve(Huge(), time=0.2)
    assert (result.winner, result.limit) == ("unknown", "time")


def test_ctrl_c_stops_the_search():
    calls = itertools.count()

    class Interrupted(Huge):
        def key(self):
            if next(calls) == 100:
                os.kill(os.getpid(), signal.SIGINT)
            return self.line

    with pytest.raises(KeyboardInterrupt):
        lastmove.solve(Interrupted())


@pytest.mark.parametrize("keyword", ["proof", "checkpoint"])
def test_nothing_is_stored_that_a_changed_class_would_make_wrong(keyword, tmp_path):
    with pytest.raises(lastmove.InputError, match="defined by code"):
        lastmove.solve(NodeKayles, "path:4", **{keyword: tmp_path / "file"})


def test_settings_by_name_are_the_keywords():
    by_name = lastmove.Position("upr", "path:4", settings={"tokens": [0, 3], "heights": {1: 2}})
    assert by_name == lastmove.Position("upr", "path:4", tokens=[0, 3], heights=[1, 2, 1, 1])
    deal = lastmove.Position("durak", "6S / 7H", settings={"trump": "H", "attack-only": True})
    assert (deal.game, deal.to_dict()["trump"]) == ("durak-attack-only", 1)
    with pytest.raises(lastmove.InputError, match="did you mean 'heights'"):
        lastmove.Position("upr", "path:4", settings={"height": 2})
    with pytest.raises(lastmove.InputError, match="twice"):
        lastmove.Position("upr", "path:4", tokens=[0, 3], settings={"tokens": [0, 2]})


def test_the_type_of_the_keywords_lists_every_declared_setting():
    assert set(lastmove._settings.SETTING_KEYS) <= set(lastmove.Rules.__annotations__)


def test_the_modules_import_each_other_with_no_cycle(checkout):
    """Imports inside functions and under TYPE_CHECKING count too."""
    root = checkout / "python" / "lastmove"
    imports = {}
    for path in root.rglob("*.py"):
        needed = imports[path] = set()
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.level:
                names = [node.module] if node.module else [alias.name for alias in node.names]
                needed |= {path.parents[node.level - 1] / f"{name}.py" for name in names}
    assert root / "_errors.py" in imports[root / "cluster" / "_split.py"]
    graphlib.TopologicalSorter(imports).prepare()

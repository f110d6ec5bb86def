import base64
import threading
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest

import lastmove
from lastmove import InputError, Position

TRUE = lastmove.qbf([("e", 1), ("a", 2)], [[1, 2, 2]])
FALSE = lastmove.qbf([("e", 1), ("a", 2)], [[2, 2, 2]])


def test_reduce():
    reduced = lastmove.reduce("qbf-to-dif", TRUE)
    graph = reduced.to_networkx()
    assert (type(graph), len(graph)) == (nx.DiGraph, 20)
    assert any(role.startswith("clause 1") for _, role in graph.nodes(data="role"))
    assert lastmove.solve("dif", graph, tokens=reduced.tokens).winner == "first"
    chained = lastmove.reduce(["qbf-to-bipartite-dir", "dir-to-uir4"], FALSE)
    assert (lastmove.solve(chained).winner, chained.meta["flips"]) == ("second", False)


def test_a_bare_graph_is_read_for_the_reduction():
    reduced = lastmove.reduce("node-kayles-to-clique-forming", nx.path_graph(3))
    assert reduced.to_networkx().size() == 1
    doubled = lastmove.reduce("undirected-to-directed", iter([("a", "b")]), tokens=["a"])
    assert sorted(doubled.to_networkx().edges) == [("a", "b"), ("b", "a")]
    with pytest.raises(InputError, match="qbf-to-dif"):
        lastmove.reduce("qbf-to-diff", TRUE)


def test_explain_plays_a_whole_game():
    game = lastmove.explain("qbf-to-dir", TRUE)
    moves = [step.move for step in game.steps]
    assert game.position.play(*moves).winner == game.winner == "first"
    assert next(step.literal for step in game.steps if step.literal) == 1
    other = next(move for move in game.position.moves() if move != moves[0])
    assert lastmove.explain("qbf-to-dir", TRUE, opening=[other]).steps[0].move == other


def test_alternating_3cnf():
    shaped = lastmove.alternating_3cnf(lastmove.qbf([("a", 5)], [[5]]))
    assert [kind for kind, _ in shaped.prefix] == ["e", "a"] * (len(shaped.prefix) // 2)
    assert {len(clause) for clause in shaped.clauses} == {3}
    assert lastmove.solve(shaped).winner == "second"


def test_check_of_built_in_reductions():
    found = lastmove.check("qbf-to-dif", count=10)
    assert found and (found.checked, found.counterexample) == (10, None)
    faulty = lastmove.check("qbf-to-dif", [TRUE, FALSE], as_printed=True)
    assert not faulty and (faulty.checked, faulty.wrong) == (2, 1)
    assert lastmove.solve(faulty.counterexample).winner == "second"


def test_check_of_a_function():
    callers = set()

    def complement(position):
        callers.add(threading.current_thread())
        return Position("clique-forming", nx.complement(position.to_networkx()))

    assert lastmove.check(complement, source="node-kayles", count=20, threads=2)
    assert lastmove.check(complement, lastmove.geng(4), source="node-kayles").checked == 11
    assert callers == {threading.current_thread()}
    assert lastmove.check(complement, source="node-kayles", count=4, flips=True).wrong == 4


def test_a_function_that_fails_is_shrunk_to_the_cause():
    def fussy(position):
        if position.to_networkx().size() > 0:
            raise KeyError("an edge")
        return position

    found = lastmove.check(fussy, source="node-kayles", count=10)
    assert len(found.counterexample.nodes) == 2
    assert "KeyError: 'an edge'" in found.reason and __file__ in found.reason
    assert "None is not" in lastmove.check(lambda _: None, source="qbf", count=1).reason


def test_the_builder():
    graph = lastmove.Builder()
    graph.role("hub")
    hub = graph.vertex(("hub", 0))
    graph.role("rim")
    rim = graph.path("r", 3)
    graph.link_all([hub], rim)
    graph.clique(rim)
    assert graph.tail(hub, "t", 0) == hub and graph.tail(hub, "t", 2) == "t2"
    built = graph.position("node-kayles", chosen=["t2"]).to_networkx()
    assert nx.is_isomorphic(built, nx.lollipop_graph(4, 2))
    assert built.nodes[hub] == {"role": "hub"}
    with pytest.raises(InputError, match="already"):
        graph.vertex("r1")
    with pytest.raises(InputError, match="no vertex 'r4'"):
        graph.link(hub, "r4")


@pytest.mark.parametrize("checkpoint", [None, "saved"])
def test_proofs(checkpoint, command):
    graph = nx.grid_2d_graph(3, 3)
    result = lastmove.solve("node-kayles", graph, nimber=True, proof="p", checkpoint=checkpoint)
    verdict = lastmove.verify("p", against=result.position)
    assert verdict and (verdict.winner, verdict.nimber) == ("first", 1)
    assert command("verify", "p")[0]["valid"]
    other = lastmove.verify("p", against=Position("node-kayles", graph, misere=True))
    assert not other and other.error and other.winner == "unknown"
    Path("p").write_bytes(Path("p").read_bytes()[:-9])
    assert not lastmove.verify("p")


def test_a_proof_never_replaces_its_input():
    Path("graph.g6").write_text("Ch\n")
    with pytest.raises(InputError, match="replace"):
        lastmove.solve("node-kayles", "graph.g6", proof="./graph.g6")
    assert Path("graph.g6").read_text() == "Ch\n"


def test_review_and_hands(command):
    found = lastmove.review("node-kayles", nx.path_graph("abc"), line=["a", "c"])
    assert found.winner == "first"
    assert found.moves == [("a", "first", "second", "b"), ("c", "second", "second", None)]
    hands = "6S 9H KH / 7S AH 10D"
    (printed,) = command("solve", "durak", hands, "--trump", "S", "--explain")
    assert lastmove.explain_hands(hands, trump="S") == printed["explain"]


def texts_in(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter() if node.tag.endswith("text")]


def picture_of(value):
    if not isinstance(value, lastmove.Result):
        return value._repr_svg_()
    verdict, image = ElementTree.fromstring(f"<div>{value._repr_html_()}</div>")
    assert verdict.text == str(value)
    return base64.b64decode(image.get("src").split(",")[1]).decode()


def test_notebooks_show_pictures():
    position = Position("node-kayles", nx.path_graph(["<b>", "x&y", "z"]))
    assert {"<b>", "x&y"} <= set(texts_in(position._repr_svg_()))
    shown = [
        position,
        position.play("z"),
        lastmove.solve(position),
        lastmove.solve(position, moves=True),
        lastmove.solve_many("uir", "grid:3x3", starts="all"),
        lastmove.table("node-kayles", "grid:1..2x1..3", nimber=True),
        lastmove.solve("durak", "6S 9H / 7S AH", trump="S", moves=True),
        lastmove.reduce("qbf-to-dir", TRUE),
        TRUE,
    ]
    pictures = [picture_of(each) for each in shown]
    assert all(map(texts_in, pictures)) and len(set(pictures)) == len(shown)
    assert lastmove.solve_many("node-kayles", ["Ch", "Cl"])._repr_svg_() is None


def test_draw_writes_files():
    content = lastmove.draw(lastmove.solve("node-kayles", "queens:4", moves=True), "queens.tikz")
    assert Path("queens.tikz").read_bytes() == content and b"tikzpicture" in content
    assert lastmove.draw("grid:2x2", format="png").startswith(b"\x89PNG")
    with pytest.raises(InputError, match="give format"):
        lastmove.draw("grid:2x2", "grid.jpg")


def test_no_call_replaces_its_input():
    for name in ("graph", "x.steps"):
        Path(name).write_text("Ch\n")
    with pytest.raises(InputError, match="replace"), open("graph") as file:
        lastmove.solve("node-kayles", file, proof="graph")
    with pytest.raises(InputError, match="replace"):
        lastmove.solve("node-kayles", "x.steps", checkpoint="x", proof="p")
    with pytest.raises(InputError, match="replace"):
        lastmove.draw("graph", "graph", format="svg")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "graph": "Ch\n",
        "x.steps": "Ch\n",
    }


def test_durak_takes_a_stock_and_unseen_cards():
    assert lastmove.solve("durak", "6H / 7H / 6S", hand=1, first_five=True).winner == "second"
    review = lastmove.review("6H 9H / 7H 8H / 10H 6S", line="6H 7H", hand=2, trump="пики")
    assert (review.moves[0].better, review.unjudged) == ("9H", 0)
    found = lastmove.count_arrangements("6H 9H / ?? / ? 6S", unseen=["7H", "8H", "10H"], hand=2)
    assert (found.total, found.moves) == (3, {"6H": (0, 0, 3), "9H": (1, 0, 2)})
    found = lastmove.count_arrangements("?? / 9H 10S", trump="S", pack=24, after=["JH"])
    assert (found.to_move, found.total) == ("second", 21)
    with pytest.raises(lastmove.InputError, match="1,107,568 arrangements"):
        lastmove.count_arrangements("6H 7H 8H / ??????", trump="S")

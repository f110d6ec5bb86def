import pickle

import networkx as nx
import pytest

import lastmove
from lastmove import Game, InputError, Position

GRAB = Game("""game grab
parameter k = 2
set S
left v in V - S do S += v; score += |N(v)|
right v in V - S do S += v; score -= k
left maximises
""")


def test_a_game_for_a_score(tmp_path):
    (tmp_path / "grab.game").write_text(GRAB.rules)
    assert Game.load("grab.game") == GRAB == pickle.loads(pickle.dumps(GRAB))
    result = lastmove.solve(GRAB, nx.path_graph("abc"), moves=True, proof="p")
    for each in (result, pickle.loads(pickle.dumps(result))):
        assert (each.winner, each.score, each.move) == (None, 1, "b")
        assert [(value.move, value.score) for value in each.moves] == [("a", 0), ("b", 1), ("c", 0)]
    assert lastmove.verify("p", against=result.position).score == 1
    assert result.position.play("b", "a").score == 0
    assert lastmove.solve(GRAB, result.position, settings={"k": 5, "S": ["c"]}).score == -3
    assert lastmove.review(GRAB, "path:3", line=[0, 2, 1]).scores == [1, 0, 1, 1]
    assert "<svg" in result.position._repr_svg_()


def test_many_positions():
    graphs = lastmove.geng(5)
    scores = [result.score for result in lastmove.solve_many(GRAB, graphs)]
    counted = lastmove.census(GRAB, graphs, only=0)
    assert counted.scores == {score: scores.count(score) for score in scores}
    assert (counted.total, len(counted.kept)) == (34, scores.count(0))
    assert dict(lastmove.table(GRAB, "path:2", settings={"k": range(3)})) == {0: 1, 1: 0, 2: -1}
    assert lastmove.check(lambda position: position, source=GRAB, count=4, vertices=4).wrong == 0


def test_moves_are_nodes_edges_or_texts():
    assert Position("domineering", "grid:2x2").play((0, 2)).moves() == []
    assert Position("domineering", "grid:2x2").moves() == [(0, 2), (1, 3)]
    assert Position("colouring", "path:1").play("0/2").winner == "first"
    assert Position("tron", "path:3", tokens=[0, 2]).play(1).tokens == [1, 2]


def test_errors_keep_their_mark():
    with pytest.raises(InputError, match=r"T do S \+= v\n +\^") as caught:
        Game("game g\nset S\nmove v in V - T do S += v")
    assert caught.value.line == 3


def test_santorini_has_the_known_counts_of_moves():
    def successors(position):
        return {(after := position.play(move)).key: after for move in position.moves()}.values()

    # Two moves to one state count as one. Every first placement leaves as many replies.
    placed = list(successors(Position("santorini", "king:5")))
    assert len(placed) == 300
    assert {300 * len(successors(each)) for each in placed[::50]} == {75900}


def test_numbers_on_only_some_nodes_are_refused():
    with pytest.raises(InputError, match="colour needs a number for every node, and 1 has none"):
        Position("colouring", "path:3", settings={"colour": {0: 1}})
    assert Position("colouring", "path:2", settings={"colour": {0: 1, 1: 2}}).winner == "first"

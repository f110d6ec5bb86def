import pickle
from fractions import Fraction

import networkx as nx
import pytest

import lastmove
from lastmove import InputError, Position, Value


def test_arithmetic_and_order():
    up, star = Value("^"), Value("*")
    assert Value([0], [star]) == up == Value("value:^") == pickle.loads(pickle.dumps(up))
    assert (up > 0, up < Fraction(1, 1024), up >= star, up <= star) == (True, True, False, False)
    assert sum([up, up, star]) == Value("^2*") == 1 - (Value(1) - "^2*")
    assert {Value("1/2"): "half"}[Fraction(1, 2)] == "half"
    assert (str(-up), up.left, up.right, up.outcome) == ("v", [0], [star], "L")
    assert (star.nimber, star.number, Value(3).number, up.atomic_weight) == (1, None, 3, 1)


def test_a_thermograph():
    value = Value("{{4|2}|0}")
    assert (value.stops, value.mean, value.temperature) == ((2, 0), 1.5, 1.5)
    assert value.thermograph.left == [(0, 2), (1, 2), (1.5, 1.5)]
    assert value.thermograph.right == [(0, 0), (1.5, 1.5)]
    assert value.thermograph._repr_svg_().encode() == lastmove.draw(value)
    assert "temperature 3/2" in Position(value)._repr_svg_()


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: Value(Fraction(1, 3)), "power of two"),
        (lambda: Value(0.5), "a value"),
        (lambda: Value("0", "1"), "are a list"),
        (lambda: Value("{1|0}").atomic_weight, "not all-small"),
        (lambda: lastmove.sum_of(Position("domination", "path:3")), "for a score"),
        (lambda: lastmove.census("snort", [], only="value={"), "should come"),
    ],
)
def test_errors(action, cause):
    with pytest.raises(InputError, match=cause):
        action()


def test_results_have_values():
    result = lastmove.solve("snort", nx.path_graph("abc"), value=True, length=True, moves=True)
    for each in (result, pickle.loads(pickle.dumps(result))):
        assert (each.value, each.outcome, each.side, each.length) == (Value("±2"), "N", "Left", 1)
        assert [(move.move, str(move.value)) for move in each.moves][:2] == [
            ("a", "{1|0}"),
            ("b", "2"),
        ]
        assert each.moves[1].length == 0
    assert lastmove.solve("snort", "path:3", settings={"mover": 1}).side == "Right"
    assert lastmove.solve("node-kayles", "path:3").side is None


def test_sums_are_positions():
    both = lastmove.sum_of(Position("snort", "path:3"), Value("-2"))
    assert lastmove.solve(both, value=True).value == Value("{0|-4}")
    assert lastmove.solve(both.play("1:1"), outcome=True).outcome == "P"
    assert "path:3 + value:-2" in repr(both)


def test_batches():
    counted = lastmove.census("snort", lastmove.geng(5, "-c"), value=True, only="value=*")
    assert (counted.values["{4|-4}"], counted.values["*"], len(counted.kept)) == (11, 1, 1)
    assert dict(lastmove.table("domineering", "grid:2x2..3", value=True)) == {
        2: Value("±1"),
        3: Value("{2|-1/2}"),
    }
    assert lastmove.table("domineering", "grid:2x2..3", temperature=True)[3] == Fraction(5, 4)
    frame = lastmove.solve_many("col", ["path:1", "path:3"], outcome=True).to_pandas()
    assert list(frame["outcome"]) == ["N", "P"]

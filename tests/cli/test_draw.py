import json
import xml.etree.ElementTree as ET

import pytest

SVG = "{http://www.w3.org/2000/svg}"
NASTY = [
    "<script>alert(1)</script>",
    "a&b",
    '"; rm',
    r"\input{/etc/passwd}",
    "50% $x_1^2",
    "\x1b[2J",
]


def texts(svg):
    return [element.text for element in ET.fromstring(svg).iter(f"{SVG}text")]


def places(svg):
    found = ET.fromstring(svg).iter(f"{SVG}text")
    return [(each.text, complex(float(each.get("x")), float(each.get("y")))) for each in found]


def mark_nearest(svg, label, marks):
    (place,) = [at for text, at in places(svg) if text == label]
    return min((abs(at - place), text) for text, at in places(svg) if text in marks)[1]


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.svg", b"<svg"), ("a.png", b"\x89PNG"), ("a.PDF", b"%PDF"), ("a.tex", b"% Needs")],
)
def test_the_name_picks_the_format(name, start, lastmove, tmp_path):
    lastmove("draw", "petersen:5,2", "-o", name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_an_unknown_ending_is_refused_and_the_file_kept(lastmove, tmp_path):
    (tmp_path / "a.jpg").write_text("mine")
    assert "--to" in lastmove("draw", "path:3", "-o", "a.jpg", status=2).err
    assert (tmp_path / "a.jpg").read_text() == "mine"


@pytest.mark.parametrize(
    "position",
    [
        ["node-kayles", "queens:5", "--after", "1"],
        ["gp-avoidance", "random:9,0.4,2"],
        ["upr", "grid:3x4", "--start", "5,11"],
    ],
)
def test_each_move_is_marked_with_its_value(position, lastmove):
    result = lastmove("solve", *position, "--moves", "--json").result
    svg = lastmove("draw", *position, "--moves").out
    assert result["moves"]
    for move in result["moves"]:
        wins = move["winner"] == result.get("to_move", "first")
        if move["move"] not in ("1", "2"):  # These are also the tokens' tags.
            assert mark_nearest(svg, move["move"], "WL") == ("W" if wins else "L")


def test_each_start_is_marked_with_its_value(lastmove):
    svg = lastmove("draw", "uir", "grid:3x3", "--start", "all").out
    assert "".join(mark_nearest(svg, str(vertex), "WL") for vertex in range(9)) == "LWLWLWLWL"


def test_a_plain_graph_that_is_a_board_is_drawn_as_one(lastmove):
    board = lastmove("convert", "king:3x4", "--to", "graph6").out
    svg = lastmove("draw", "-", stdin=board).out
    at = dict(places(svg))
    assert at["3"].imag == at["0"].imag < at["4"].imag
    assert at["8"].real == at["0"].real < at["1"].real
    assert "<path" not in svg


def test_names_stay_text(lastmove):
    edges = [[0, i] for i in range(1, len(NASTY))]
    graph = json.dumps({"vertices": len(NASTY), "edges": edges, "labels": NASTY, "roles": NASTY})
    svg = lastmove("draw", "-", stdin=graph).out
    assert set(NASTY[:-1]) <= set(texts(svg))
    assert "\x1b" not in svg
    tikz = lastmove("draw", "-", "--to", "tikz", stdin=graph).out
    assert r"\input" not in tikz
    assert r"50\% \$x\_1\textasciicircum{}2" in tikz


def test_a_long_path_of_a_gadget_is_one_labelled_edge(lastmove):
    path = {
        "vertices": 501,
        "edges": [[i, i + 1] for i in range(500)],
        "labels": [f"v{i}" for i in range(501)],
        "roles": ["delay"] * 501,
    }
    shown = texts(lastmove("draw", "-", stdin=json.dumps(path)).out)
    assert {"delay", "v0", "500", "v500"} <= set(shown)
    assert "v1" not in shown


def test_a_token_inside_a_path_cuts_it(lastmove):
    position = {"game": "edge-geography", "vertices": 2, "edges": [[0, 1, 900]], "tokens": [0]}
    position["after"] = ["0-e0.1", "e0.1-e0.2"]
    shown = texts(lastmove("draw", "-", "--moves", stdin=json.dumps(position)).out)
    assert {"e0.2", "2", "898", "L", "used"} <= set(shown)


def test_a_deal_shows_its_trump_and_weaknesses(lastmove):
    shown = texts(lastmove("draw", "durak", "6S 9H KH / 7S AH 10D", "--trump", "S").out)
    assert {"♠", "trump", "weakness", "A", "6"} <= set(shown)


def test_a_table_is_a_heat_map(lastmove, tmp_path):
    family = ["node-kayles", "grid:1..2x1..5", "--nimber"]
    lastmove("table", *family, "-o", "table.svg")
    svg = (tmp_path / "table.svg").read_text()
    assert lastmove("draw", *family).out == svg
    cells = [each.text for each in ET.fromstring(svg).iter() if each.get("font-size") == "11"]
    assert cells[:10] == [
        str(row["nimber"]) for row in lastmove("table", *family, "--json").results
    ]


def test_a_value_past_the_limit_is_a_question_mark(lastmove):
    ran = lastmove("draw", "node-kayles", "queens:18", "--moves", "--time", "20ms", status=3)
    assert "?" in texts(ran.out)
    assert "W" not in texts(ran.out)


def test_a_huge_graph_is_refused(lastmove):
    assert "20,000 vertices" in lastmove("draw", "grid:200x200", status=2).err


def test_a_bare_graph_shows_the_numbers_on_its_vertices(lastmove):
    assert lastmove("draw", "path:3", "--heights", "7").out.count(">7</text>") == 3

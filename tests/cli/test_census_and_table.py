from collections import Counter

import pytest


@pytest.mark.parametrize("game", ["node-kayles", "gp-achievement", "arc-kayles"])
def test_census_counts_what_solve_finds(lastmove, geng, game):
    graphs = geng("-c", 6)
    results = lastmove("solve", game, "-", "--nimber", "--moves", "--json", stdin=graphs).results
    winners = Counter(result["winner"] for result in results)
    assert lastmove("census", game, "--nimber", "--json", stdin=graphs).result == {
        "total": 112,
        **{winner: winners[winner] for winner in ("first", "second", "draw", "unknown")},
        "nimbers": Counter(str(result["nimber"]) for result in results),
    }
    passed = lastmove("census", game, "--only", "second", stdin=graphs).out
    assert passed.split() == [each["name"] for each in results if each["winner"] == "second"]


@pytest.mark.parametrize("game", ["uif", "upr"])
@pytest.mark.parametrize(("starts", "holds"), [("some", any), ("every", all)])
def test_census_over_starts(lastmove, geng, game, starts, holds):
    graphs = geng("-c", 5)
    results = lastmove("solve", game, "-", "--start", "all", "--json", stdin=graphs).results
    expected = [
        graph
        for graph in graphs.split()
        if holds(each["winner"] == "first" for each in results if each["name"] == graph)
    ]
    ran = lastmove("census", game, "--starts", starts, "--only", "first", stdin=graphs)
    assert ran.out.split() == expected


def test_census_goes_past_a_bad_line(lastmove):
    ran = lastmove("census", "node-kayles", "--json", stdin="Ch\nC\nBw\n", status=2)
    assert (ran.results[0]["line"], ran.results[1]["total"]) == (2, 2)


def test_table_forms(lastmove):
    def table(family, *flags):
        return lastmove("table", "node-kayles", family, "--nimber", *flags)

    assert table("queens:3..5", "--to", "bfile").out == "3 2\n4 1\n5 3\n"
    assert table("queens:3..4", "--to", "csv").out == "n,nimber\n3,2\n4,1\n"
    assert table("grid:1..2x2..3", "--to", "csv").out == "nimber,2,3\n1,1,2\n2,0,1\n"
    assert "2 & 0 & 1 \\\\\n\\end{tabular}" in table("grid:1..2x2..3", "--to", "latex").out
    cells = table("grid:1..2x3..3", "--json").results
    assert [(cell["parameters"], cell["nimber"]) for cell in cells] == [([1, 3], 2), ([2, 3], 1)]


def test_table_guesses_the_period_of_paths(lastmove):
    out = lastmove("table", "node-kayles", "path:1..140", "--nimber").out
    assert out.endswith("guess, not proved: period 34 from path:52 on\n")


def test_table_goes_past_a_bad_cell(lastmove):
    ran = lastmove("table", "node-kayles", "cycle:2..4", "--to", "csv", status=2)
    assert ran.out == "n,winner\n2,\n3,first\n4,second\n"
    assert "cycle:2" in ran.err


@pytest.mark.parametrize(
    ("family", "message"),
    [
        ("path:5..3", "runs backwards"),
        ("path:1..", "two whole numbers"),
        ("multipartite:1..2,1..2,1..2", "at most two ranges"),
        ("path:1..99999999999", "limit of 1,000,000 cells"),
    ],
)
def test_table_refuses_bad_ranges(lastmove, family, message):
    assert message in lastmove("table", "node-kayles", family, status=2).err


def test_convert_keeps_a_good_file_when_the_input_is_bad(lastmove, tmp_path):
    (tmp_path / "out.s6").write_text("good")
    lastmove("convert", "-", "--to", "sparse6", "-o", "out.s6", stdin="Ch\nC\n", status=2)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.s6", "good")]
    lastmove("convert", "g6:A_", "--to", "sparse6", "-o", "out.s6")
    assert (tmp_path / "out.s6").read_text() == ":An\n"


def test_a_period_names_its_row(lastmove):
    out = lastmove("table", "node-kayles", "union(empty:1..2,empty:1..9)").out
    assert out.splitlines()[-2:] == [
        f"guess, not proved: period 2 along row {row}, from union(empty:{row},empty:1) on"
        for row in (1, 2)
    ]


def test_a_b_file_says_where_a_limit_ends_it(lastmove):
    command = ["table", "node-kayles", "queens:30..31", "--nimber", "--time", "20ms"]
    ran = lastmove(*command, "--to", "bfile", status=3)
    assert ran.out == ""
    assert "the b-file ends before queens:30, which has no value (limit: time)" in ran.err

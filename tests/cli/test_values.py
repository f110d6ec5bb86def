import csv
import io
import json

import pytest


@pytest.fixture
def solve(lastmove):
    return lambda *arguments, **more: lastmove("solve", *arguments, "--json", **more).result


def test_the_keys_of_a_value(solve):
    result = solve("domineering", "grid:2x3", "--value")
    assert {key: result[key] for key in ("outcome", "value", "mean", "temperature", "stops")} == {
        "outcome": "N",
        "value": "{2|-1/2}",
        "mean": "3/4",
        "temperature": "5/4",
        "stops": ["2", "-1/2"],
    }
    assert solve("clobber", "path:3", "--set", "black=0,1", "--value")["atomic_weight"] == "1"
    assert solve("node-kayles", "path:5", "--value")["value"] == "*3"
    moves = solve("snort", "path:3", "--value", "--moves")["moves"]
    assert [move["value"] for move in moves] == ["{1|0}", "2", "{1|0}"]


def test_the_winning_side_is_named(lastmove, geng):
    position = ("solve", "upr", "grid:3x4", "--start", "0,5")
    assert "second player wins, playing Right" in lastmove(*position).out
    assert ", playing Right (" in lastmove(*position, "--mover", "1").out
    lines = lastmove("solve", "trail-trap", stdin=geng("-c", 4)).out.splitlines()
    assert [("Left" in line) for line in lines] == [("first" in line) for line in lines]
    assert all("playing" in line for line in lines)


def test_clobber_starts_chequered(solve):
    stones = ("--set", "black=0,2,4", "--set", "white=1,3,5")
    chequered = solve("clobber", "grid:2x3", *stones, "--moves")["moves"]
    assert solve("clobber", "grid:2x3", "--moves")["moves"] == chequered != []


def test_sums(solve, tmp_path):
    assert solve("--sum", "--value", "value:{1|-1}", "value:^*")["value"] == "{1^*|-1^*}"
    mixed = ("--sum", "snort", "path:3", "node-kayles", "path:5", "value:-2")
    assert solve(*mixed, "--value")["value"] == "{*3|-4*3}"
    assert (solve(*mixed)["winner"], solve(*mixed, "--mover", 1)["winner"]) == ("second", "first")
    assert solve(*mixed, "--after", "1:1", "--value")["value"] == "*3"
    assert solve("--sum", "node-kayles", "path:5", "path:3", "--nimber")["nimber"] == 1
    walk = {"game": "upr", "vertices": 3, "edges": [[0, 1]], "tokens": [0, 2]}
    (tmp_path / "parts.jsonl").write_text(2 * (json.dumps(walk) + "\n"))
    assert solve("--sum", "parts.jsonl", "value:v", "--value")["value"] == "2v"


def test_a_long_form_is_left_out(lastmove, solve):
    switches = [f"value:{{{2**power}|-{2**power}}}" for power in range(21)]
    result = solve("--sum", "--value", *switches)
    assert "value" not in result
    assert (result["value_omitted"], result["temperature"]) == ("longer than 10 MB", "1048576")
    assert len(lastmove("solve", "--sum", "--value", *switches).out) < 1000


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve snort path:3 --misere --value", "are for normal play"),
        ("solve gp-avoidance path:3 --value", "are for normal play"),
        ("solve --sum node-kayles path:3 path:4 --misere", "are for normal play"),
        ("solve domination path:3 --value", "played for a score"),
        ("solve domination path:3 --length", "played for a score"),
        ("solve colouring path:3 --value", "not won by the last move"),
        ("solve durak deal:3,3,1 --outcome", "do not alternate"),
        ("solve value:1/3", "power of two"),
        ("solve --sum snort path:3 col", "col has no input"),
        ("solve --sum snort path:3 --start 0", "does not apply"),
        ("solve node-kayles path:4 --misere --nimber --proof p", "proof"),
        ("solve snort path:4 --value --proof p", "proof"),
        ("census snort path:3 --only valeu=0", "did you mean 'value'"),
        ("census snort path:3 --only outcome=X", "none of L, R, N, P"),
        ("census snort path:3 --only nimber=1", "not impartial"),
        ("census uir path:3 --starts some --length", "no nimber or other value"),
    ],
)
def test_what_has_no_value_is_refused(lastmove, command, cause):
    assert cause in lastmove(*command.split(), status=2).err


@pytest.mark.parametrize(
    ("game", "key", "wanted"),
    [
        ("node-kayles", "nimber", 3),
        ("gp-avoidance", "nimber", 1),
        ("snort", "value", "*"),
        ("snort", "temperature", "5/2"),
        ("clobber", "outcome", "L"),
        ("arc-kayles", "length", 2),
    ],
)
def test_a_census_picks_by_any_value(lastmove, geng, game, key, wanted):
    graphs = geng("-c", 5) + geng("-c", 6)
    flag = "--value" if key == "temperature" else f"--{key}"
    results = lastmove("solve", game, flag, "--json", stdin=graphs).results
    expected = [result["name"] for result in results if result[key] == wanted]
    assert 0 < len(expected) < len(results)
    assert (
        lastmove("census", game, "--only", f"{key}={wanted}", stdin=graphs).out.split() == expected
    )
    counts = lastmove("census", game, f"--{key}", "--json", stdin=graphs).result
    assert counts[f"{key}s"][str(wanted)] == len(expected)


def test_tables_and_pictures(lastmove):
    table = ("table", "snort", "path:6..7", "--value", "--to")
    rows = list(csv.reader(io.StringIO(lastmove(*table, "csv").out)))
    assert [len(row) for row in rows] == [2, 2, 2]
    assert rows[2][1] == lastmove("solve", "snort", "path:7", "--value", "--json").result["value"]
    assert "6 & ${*}$" in lastmove(*table, "latex").out
    assert "is no integer" in lastmove(*table, "bfile").err
    assert ">N<" in lastmove("draw", "domineering", "grid:2..3x2..3", "--outcome").out
    assert "temperature 5/4" in lastmove("draw", "domineering", "grid:2x3", "--thermograph").out
    assert "mean 1, temperature 2" in lastmove("draw", "value:{3|-1}").out
    assert ">{1|0}<" in lastmove("draw", "snort", "path:3", "--value", "--moves").out


def test_a_checkpoint_gives_values_back(lastmove):
    command = ("solve", "snort", "path:7", "path:4", "--value", "--length", "--moves", "--json")
    first = lastmove(*command, "--checkpoint", "saved").results
    again = lastmove(*command, "--checkpoint", "saved").results
    assert [each | {"seconds": 0} for each in again] == [each | {"seconds": 0} for each in first]
    assert abs(again[0]["seconds"] - first[0]["seconds"]) < 2e-6

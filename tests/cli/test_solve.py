import json
import os
import pty
import select
import signal
import subprocess

import pytest

HARD = ["node-kayles", "regular:120,3,1", "--nimber"]


def test_result_has_the_documented_shape(lastmove):
    result = lastmove("solve", "node-kayles", "queens:8", "--nimber", "--json").result
    assert result.keys() == {
        *("version", "name", "game", "winner", "nimber", "move", "method", "nodes", "seconds")
    }
    assert (result["name"], result["winner"], result["nimber"]) == ("queens:8", "first", 3)
    reply = lastmove("solve", "node-kayles", "queens:8", "--after", result["move"], "--json").result
    assert (reply["winner"], reply["to_move"], reply["move"]) == ("first", "second", None)


def test_moves_line_and_largest(lastmove):
    flags = ["--moves", "--nimber", "--line", "--largest", "--json"]
    result = lastmove("solve", "node-kayles", "path:3", *flags).result
    assert result["moves"] == [
        {"move": "0", "winner": "second", "nimber": 1},
        {"move": "1", "winner": "first", "nimber": 0},
        {"move": "2", "winner": "second", "nimber": 1},
    ]
    assert (result["line"], result["largest"]) == (["1"], 2)


def test_names_are_used_in_moves_and_stay_text(lastmove):
    labels = ["New York", "\x1b[31mred", "a-b"]
    position = json.dumps(
        {"game": "node-kayles", "vertices": 3, "edges": [[0, 1], [1, 2]], "labels": labels}
    )
    assert '"\\u001b[31mred"' in lastmove("solve", "-", "--moves", stdin=position).out
    for after in ('"New York"', '["New York"]'):
        result = lastmove("solve", "-", "--after", after, "--json", stdin=position).result
        assert result["move"] == '"a-b"'


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("flags", [["--nimber"], ["--misere"]])
def test_the_short_cut_prints_what_the_long_way_does(lastmove, geng, threads, flags):
    graphs = geng(6) + lastmove("convert", "grid:5x5", "--to", "graph6").out + geng(5)
    command = ["solve", "node-kayles", "-", "--json", "--threads", threads, *flags]
    short = lastmove(*command, stdin=graphs).results
    long = lastmove(*command, "--moves", stdin=graphs).results
    assert [result["name"] for result in short] == graphs.split()
    for quick, full in zip(short, long, strict=True):
        winning = [each["move"] for each in full.pop("moves") if each["winner"] == "first"]
        assert list(quick) == list(full)
        assert (quick["winner"], quick.get("nimber")) == (full["winner"], full.get("nimber"))
        assert quick["move"] in (winning or [None])


def test_a_bad_line_is_reported_and_the_rest_answered(lastmove):
    ran = lastmove("solve", "node-kayles", "-", "--json", stdin="Ch\nC~\nC\n\nBw\n", status=2)
    assert [result.get("winner") for result in ran.results] == ["second", "first", None, "first"]
    assert ran.results[2]["line"] == 3
    assert "standard input:3: " in ran.err


def test_answers_come_before_the_input_ends(program):
    command = [program, "solve", "node-kayles", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line, winner in [(b"Ch\n", "second"), (b"C~\n", "first"), (b"Bw\n", "first")]:
            process.stdin.write(line)
            process.stdin.flush()
            assert select.select([process.stdout], [], [], 60)[0]
            assert json.loads(process.stdout.readline())["winner"] == winner
        process.stdin.close()


def test_a_time_limit_gives_unknown_and_goes_on(lastmove):
    ran = lastmove("solve", *HARD[:2], "path:3", "--time", "50ms", "--json", status=3)
    assert [result["winner"] for result in ran.results] == ["unknown", "first"]
    assert ran.results[0]["limit"] == "time"


def test_progress_shows_on_a_terminal_and_ctrl_c_gives_unknown(program):
    ours, theirs = pty.openpty()
    command = [program, "solve", *HARD, "--json", "--memory", "200M", "--time", "100s"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs) as process:
        assert select.select([ours], [], [], 60)[0]
        assert b"searching" in os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.stdout.read())
    assert (process.returncode, result["winner"], result["limit"]) == (3, "unknown", "interrupt")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("sovle", "did you mean 'solve'?"),
        ("solve node-kayels path:3", "did you mean 'node-kayles'?"),
        ("solve node-kayles qeens:3", "did you mean 'queens'?"),
        ("solve node-kayles path:3 --nimbre", "did you mean '--nimber'?"),
        ("solve path:3", "no game is named"),
        ("solve gp-achievement path:3 --misere", "has no misere play"),
        ("solve upr path:3 --start 0,1 --nimber", "not impartial"),
        ("solve uir path:3 --start 0 --largest", "not a placement game"),
        ("solve node-kayles path:3 --start 0", "has no start vertex"),
        ("solve node-kayles path:3 --heights 2", "--heights does not apply"),
        ("solve uir path:3 --start 0 --set height=2", "did you mean 'heights'"),
        ("solve uir path:3 --start 0 --set tokens=1", "given twice"),
        ("solve uir path:3 --start 0 --set heights", "NAME=VALUE"),
        ("solve uir path:3 --start 0 --heights 256", "from 0 to 255"),
        ("solve node-kayles path:3 --memory 4", "is a unit missing?"),
        ("solve node-kayles path:3 --time soon", "such as 500ms"),
        ("solve node-kayles path:3 --threads 0", "--threads"),
        ("list game", "did you mean 'games'?"),
    ],
)
def test_mistakes_are_explained(lastmove, command, message):
    ran = lastmove(*command.split(), status=2)
    assert message in ran.err
    assert ran.out == ""


def test_a_full_disk_is_an_error(program):
    with open("/dev/full", "w") as full:
        command = [program, "solve", "node-kayles", "path:3"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, b"No space left" in done.stderr) == (2, True)


def test_a_start_is_given_by_name_too(lastmove):
    graph = '{"game":"uir","vertices":3,"edges":[[0,1]],"labels":["2","0","1"]}'
    results = lastmove("solve", "-", "--json", "--start", "all", stdin=graph).results
    assert [result["start"] for result in results] == [["2"], ["0"], ["1"]]
    for result in results:
        again = lastmove("solve", "-", "--json", "--start", *result["start"], stdin=graph).result
        assert again["winner"] == result["winner"]


def test_a_family_too_large_for_the_memory_is_unknown(lastmove):
    ran = lastmove(
        "solve", "node-kayles", "random:20000,0.4,1", "--memory", "100M", "--json", status=3
    )
    assert (ran.result["winner"], ran.result["limit"]) == ("unknown", "memory")


def test_set_gives_any_setting_by_its_name(lastmove):
    convert = ["convert", "--to", "json"]
    own = lastmove(*convert, "upr", "path:4", "--start", "0,3", "--heights", "2", "--mover", "1")
    by_name = ["--set", "tokens=0,3", "--set", "heights=2", "--set", "mover=1"]
    assert lastmove(*convert, *by_name, "upr", "path:4").out == own.out
    assert '"tokens":[0,3],"heights":[2,2,2,2],"mover":1' in own.out

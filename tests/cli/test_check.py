import json
import shlex
import sys

import pytest


def python(code):
    """A command that runs this code with the source as `line`."""
    return shlex.join([sys.executable, "-S", "-c", f"import os, sys; line = input(); {code}"])


def test_the_summary_has_the_documented_shape(lastmove):
    ran = lastmove("check", "qbf-to-dif", "--count", 10, "--seed", 7, "--json")
    counts = {"checked": 10, "first": 5, "second": 5, "wrong": 0, "unknown": 0}
    assert ran.result == counts | {"counterexample": None}


def test_a_counterexample_fails_again_as_an_input(lastmove):
    flags = ("check", "qbf-to-dif", "--as-printed", "--json")
    found = json.dumps(lastmove(*flags, "--count", 4, status=1).result["counterexample"])
    assert lastmove(*flags, "-", stdin=found, status=1).result["wrong"] == 1
    assert lastmove("check", "qbf-to-dif", "-", "--json", stdin=found).result["wrong"] == 0


def test_a_stream_is_checked_in_parts_around_a_bad_line(lastmove, geng):
    graphs = geng(7) + "not a graph\n" + geng(3)
    ran = lastmove("check", "node-kayles-to-clique-forming", "-", "--json", stdin=graphs, status=2)
    assert ran.result["checked"] == 1044 + 4
    assert ":1045: " in ran.err


def test_unknown_is_listed_and_has_its_own_status(lastmove):
    source = ("random:200,0.05,1", "--time", "20ms", "--json")
    undecided, counts = lastmove(
        "check", "node-kayles-to-clique-forming", *source, status=3
    ).results
    assert undecided["undecided"]["vertices"] == 200
    assert (counts["unknown"], counts["wrong"], counts["first"] + counts["second"]) == (1, 0, 0)


def test_a_program_may_flip_the_winner(lastmove, program):
    command = shlex.join([str(program), "reduce", "sat-to-durak-defence", "-"])
    flags = ("check", "--command", command, "--from", "sat", "--count", 4, "--json")
    assert lastmove(*flags, "--flips").result["wrong"] == 0
    assert lastmove(*flags, status=1).result["wrong"] == 4


def test_a_program_takes_an_input(lastmove):
    ran = lastmove("check", "--command", "cat", "--from", "node-kayles", "path:3", "cycle:4")
    assert ran.out.startswith("2 checked")


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("1 / 0", "exited with status 1, and said: ZeroDivisionError"),
        ("os.kill(os.getpid(), 9)", "signal 9"),
        ("pass", "wrote nothing"),
        ("print(line[:-9])", "malformed"),
        ("print(line); print(line)", "one position"),
        ("""print('{"vertices":1,"edges":[]}')""", "names no game"),
        ("""print('{"game":"dir","vertices":1,"edges":[]}')""", "needs 1 token"),
    ],
)
def test_a_failing_program_is_reported_with_its_input(lastmove, code, reason):
    flags = ("--from", "qbf", "--count", 1, "--json")
    result = lastmove("check", "--command", python(code), *flags, status=1).result
    assert reason in result["reason"]
    assert len(result["first_wrong"]["clauses"]) == 4
    assert len(result["counterexample"]["clauses"]) == 1


def test_a_hang_is_reported_with_its_input_and_ends_the_check(lastmove):
    flags = ("--from", "dir", "--time", "200ms", "--threads", 1, "--json")
    result = lastmove("check", "--command", "sleep 600", *flags, status=1).result
    assert "hung" in result["reason"]
    assert result["counterexample"]["game"] == "dir"
    assert (result["checked"], result["complete"]) == (1, False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a reduction"),
        (["--command", "cat"], "needs --from"),
        (["--command", "no-such-program", "--from", "qbf"], "missing"),
        (["--command", "cat | cat", "--from", "qbf"], "no shell"),
        (["--command", "cat", "--from", "qbf", "--as-printed"], "built-in"),
        (["qbf-to-dir", "--flips"], "--command"),
        (["qbf-to-dir", "--from", "dir"], "takes qbf, not dir"),
        (["dir-to-uir4", "--start", "0"], "needs an input"),
        (["dir-to-uir4", "path:3", "--start", "0", "--count", "5"], "not for an input"),
        (["qbf-to-dir", "--count", "0"], "--count"),
    ],
)
def test_bad_usage_is_refused(lastmove, arguments, message):
    assert message in lastmove("check", *arguments, status=2).err


def script(tmp_path, code):
    """A command that runs this code, and adds a line to the file `starts` each time."""
    start = "import json, sys; print(file=open('starts', 'a'))\n"
    (tmp_path / "program.py").write_text(start + code)
    return shlex.join([sys.executable, "-S", "program.py"])


def starts(tmp_path):
    return len((tmp_path / "starts").read_text())


def test_a_program_is_started_once_for_a_stream_and_need_not_flush(lastmove, tmp_path):
    command = script(tmp_path, "for line in sys.stdin: print(line.strip())")
    result = lastmove(
        "check", "--command", command, "--from", "dir", "--exhaustive", "--json"
    ).result
    assert (result["checked"], result["wrong"], starts(tmp_path)) == (793, 0, 1)


@pytest.mark.parametrize(
    "code",
    [
        "print(input())",
        "print(json.dumps(json.load(sys.stdin), indent=1))",
        "print(sys.stdin.readlines()[-1])",
        "lines = list(sys.stdin); print(lines[0] * len(lines))",
    ],
)
def test_a_program_that_answers_one_position_still_works(lastmove, tmp_path, code):
    flags = ("--from", "dir", "--count", 6, "--json")
    result = lastmove("check", "--command", script(tmp_path, code), *flags).result
    assert (result["checked"], result["wrong"]) == (6, 0)


def test_a_skipped_position_is_blamed_and_no_other(lastmove, tmp_path):
    code = "for line in sys.stdin:\n if len(json.loads(line)['edges']) < 6: print(line.strip())"
    flags = ("--from", "uir", "--exhaustive", "--json")
    result = lastmove("check", "--command", script(tmp_path, code), *flags, status=1).result
    assert (result["checked"], result["wrong"]) == (29, 1)
    assert len(result["first_wrong"]["edges"]) == 6
    assert "wrote nothing" in result["reason"]


def test_a_program_follows_a_built_in_reduction(lastmove, program):
    command = shlex.join([str(program), "reduce", "dir-to-uir3", "-"])
    flags = ("qbf-to-dir", "--command", command, "--variables", 2, "--clauses", 2, "--json")
    assert lastmove("check", *flags, "--count", 6).result["wrong"] == 0
    wrong = lastmove("check", *flags, "--flips", "--count", 6, status=1).result
    assert (wrong["wrong"], wrong["counterexample"]["game"]) == (6, "qbf")


def test_drawn_sources_have_long_play(lastmove):
    depth = lastmove("check", "dir-to-degree-3", "--vertices", 12, "--json").result["depth"]
    assert 2 <= depth["least"] <= depth["mean"] <= depth["most"] <= 11
    assert depth["mean"] > 6

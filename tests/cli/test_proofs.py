import json
import re
import subprocess

import pytest

DEAL = "6S 9H KH / 7S AH 10D"
FORMULA = '{"game":"qbf","prefix":[["e",1],["a",2],["e",3]],"clauses":[[1,2,3],[-2,-3],[-1,2]]}'


@pytest.fixture
def proved(lastmove, tmp_path):
    """Writes `p.proof`, and returns the result and the file."""

    def prove(*arguments, **keywords):
        ran = lastmove("solve", *arguments, "--proof", "p.proof", "--json", **keywords)
        return ran.result, tmp_path / "p.proof"

    return prove


def text_of(path):
    return subprocess.check_output(["zstd", "-dc", path], text=True)


@pytest.mark.parametrize(
    ("game", "board", "rules", "question"),
    [
        ("node-kayles", "queens:6", [], ["--nimber"]),
        ("arc-kayles", "grid:3x4", ["--misere", "--after", "0-1"], []),
        ("gp-avoidance", "petersen:5,2", [], []),
        ("gp-achievement", "rook:3x4", [], []),
        ("uir", "grid:9x9", ["--start", "1", "--heights", "2"], []),
        ("dpf", "grid:2x4", ["--start", "0,7", "--mover", "1"], []),
        ("trail-trap", "complete:4", [], []),
        ("durak", DEAL, ["--trump", "S"], []),
        ("durak", "a1 / a2", [], []),
        ("durak", "a3 / b3 c1 c2 c3", ["--transfer"], []),
        ("durak-defence", DEAL, ["--trump", "H"], []),
        ("qbf", "formula.json", [], []),
    ],
)
def test_a_proof_verifies_against_its_input(
    game, board, rules, question, lastmove, proved, tmp_path
):
    (tmp_path / "formula.json").write_text(FORMULA)
    solved = lastmove("solve", game, board, *rules, *question, "--json").result
    result, path = proved(game, board, *rules, *question)
    verdict = lastmove("verify", path, "--against", board, *rules, "--json").result
    again = lastmove(
        "solve", "-", *question, "--json", stdin=json.dumps(verdict["position"])
    ).result
    assert verdict["valid"] is True
    for key in ("winner", "nimber"):
        assert verdict.get(key) == result.get(key) == solved.get(key) == again.get(key)


@pytest.mark.parametrize(
    ("proof", "against", "cause"),
    [
        (["node-kayles", "cycle:6"], ["path:6"], "its graph differs"),
        (["node-kayles", "cycle:6"], ["cycle:6", "--misere"], "its play is normal"),
        (["node-kayles", "cycle:6", "--misere"], ["cycle:6"], "its play is misere"),
        (
            ["node-kayles", "cycle:6"],
            ["cycle:6", "--game", "arc-kayles"],
            "its game is node-kayles",
        ),
        (["node-kayles", "cycle:6", "--after", "0"], ["cycle:6"], "moves already played"),
        (["node-kayles", "cycle:6", "--after", "0"], ["cycle:6", "--after", "1"], "moves already"),
        (["node-kayles", "cycle:6", "--chosen", "0"], ["cycle:6"], "chosen vertices"),
        (["uir", "path:5", "--start", "0"], ["path:5", "--start", "1"], "its tokens"),
        (["uir", "path:5", "--start", "0"], ["path:5", "--heights", "2"], "its heights"),
        (["upr", "path:5", "--start", "0,3"], ["path:5", "--mover", "1"], "its mover"),
        (["edge-geography", "path:5", "--start", "0"], ["path:5"], "its tokens"),
        (["durak", DEAL, "--trump", "S"], [DEAL, "--trump", "H"], "its trump"),
        (["durak", DEAL, "--trump", "S"], [DEAL, "--trump", "S", "--transfer"], "its transfer"),
        (["durak", "a1 / a2"], ["a2 / a1"], "attacker's hand"),
    ],
)
def test_another_position_is_rejected(proof, against, cause, lastmove, proved):
    _, path = proved(*proof)
    verdict = lastmove("verify", path, "--against", *against, "--json", status=1).result
    assert verdict["valid"] is False
    assert cause in verdict["error"]
    assert "winner" not in verdict


def test_the_order_of_edges_does_not_count(lastmove, proved, tmp_path):
    _, path = proved("node-kayles", "path:3")
    (tmp_path / "g.json").write_text('{"game":"node-kayles","vertices":3,"edges":[[2,1],[0,1]]}')
    assert lastmove("verify", path, "--against", "g.json").out.startswith("valid: first player")


def test_a_rule_without_against_is_refused(lastmove, proved):
    _, path = proved("node-kayles", "path:3")
    assert "--misere goes with --against" in lastmove("verify", path, "--misere", status=2).err


def test_faults_name_their_step(lastmove, proved):
    _, path = proved("node-kayles", "queens:5")
    whole, lines = path.read_bytes(), text_of(path).splitlines(keepends=True)
    for damaged, cause in [
        (whole[:-1], r"step \d+ .* cut short"),
        (whole[:-1] + bytes([whole[-1] ^ 1]), "damaged"),
        ("".join(lines[:-1]), rf"step {len(lines) - 3} .* cut short"),
        ("".join([*lines, "end\n"]), "complete before this step"),
        ("".join([*lines[:2], "winner second\n", *lines[3:]]), r"step 2 \(line 5\): 'play"),
        ("", "line 1"),
        (b"\xff\x00\n", "not a lastmove proof"),
    ]:
        verdict = lastmove("verify", "-", "--json", stdin=damaged, status=1).result
        assert re.search(cause, verdict["error"])


def test_a_newer_version_or_no_file_is_bad_input(lastmove):
    assert "version 2" in lastmove("verify", "-", stdin="lastmove-proof 2\n", status=2).err
    assert "missing.proof" in lastmove("verify", "missing.proof", status=2).err


def test_a_limit_of_the_verifier_is_not_a_rejection(lastmove):
    huge = 'lastmove-proof 1\n{"game":"uir","vertices":9000000,"edges":[],"tokens":[0]}\n'
    ran = lastmove("verify", "-", "--json", "--memory", "32M", stdin=huge, status=3)
    assert (ran.result["winner"], ran.result["limit"]) == ("unknown", "memory")


@pytest.mark.parametrize("limit", [["--time", "0.3s"], ["--memory", "16M"]])
def test_a_limit_leaves_the_old_proof(limit, proved):
    _, path = proved("node-kayles", "path:3")
    old = path.read_bytes()
    result, _ = proved("node-kayles", "path:9001", "--nimber", *limit, status=3)
    assert result["winner"] == "unknown"
    assert path.read_bytes() == old


def test_steps_are_resumed_from_a_checkpoint(lastmove, proved, tmp_path):
    run = ["upr", "grid:4x5", "--start", "0,19", "--threads", "1", "--checkpoint", "c"]
    _, path = proved(*run[:-2])
    lines = text_of(path).splitlines(keepends=True)
    # A step that the writer never spells so shows that the draft was taken.
    at = next(index for index, line in enumerate(lines) if line.startswith("play "))
    lines[at] = lines[at].replace(" ", "  ")
    (tmp_path / "c.steps").write_text("".join(lines[: len(lines) // 2]))
    proved(*run)
    assert text_of(path).splitlines(keepends=True)[at] == lines[at]
    assert not (tmp_path / "c.steps").exists()
    lastmove("verify", path)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["uir", "path:3", "--start", "all", "--proof", "p"], "one start"),
        (["node-kayles", "path:3", "path:4", "--proof", "p"], "one input"),
        (["node-kayles", "two.g6", "--proof", "p"], "two.g6"),
        (["node-kayles", "two.g6", "--proof", "./two.g6"], "would replace the input"),
        (["node-kayles", "path:3", "--proof", "p", "--checkpoint", "p"], "replace the checkpoint"),
        (["node-kayles", "path:3", "--proof", "no/folder"], "no/folder"),
        (["node-kayles", "path:3", "--proof", "-"], "name of a file"),
    ],
)
def test_misuse_is_refused(arguments, cause, lastmove, tmp_path):
    (tmp_path / "two.g6").write_text("Ch\nBw\n")
    assert cause in lastmove("solve", *arguments, status=2).err
    assert (tmp_path / "two.g6").read_text() == "Ch\nBw\n"
    assert not (tmp_path / "p").exists()


@pytest.mark.parametrize("folder", ["analysis", "api", "draw", "proof", "server"])
def test_front_ends_know_no_game_and_no_solver(folder, root):
    sources = list((root / "src" / folder).rglob("*.?pp"))
    assert sources
    own_code = r'dynamic_cast|#include "(solvers|games)/\w+/'
    assert [path.name for path in sources if re.search(own_code, path.read_text())] == []

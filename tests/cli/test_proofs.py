import json
import os
import re
import subprocess
from xml.etree import ElementTree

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


def test_faults_name_their_line(lastmove, proved):
    _, path = proved("node-kayles", "queens:5")
    whole, lines = path.read_bytes(), text_of(path).splitlines(keepends=True)
    for damaged, cause in [
        (whole[:-1], r"line \d+: .* cut short"),
        (whole[:-1] + bytes([whole[-1] ^ 1]), "damaged"),
        ("".join(lines[:-1]), rf"line {len(lines)}: .* cut short"),
        ("".join([*lines, "end\n"]), "complete before this step"),
        (
            "".join([*lines[:2], "winner second\n", *lines[3:]]),
            r"line \d+: '.*' does not show that the nimber is 0",
        ),
        ("", "line 1"),
        (b"\xff\x00\n", "not a lastmove proof"),
    ]:
        verdict = lastmove("verify", "-", "--json", stdin=damaged, status=1).result
        assert re.search(cause, verdict["error"])


def test_a_newer_version_or_no_file_is_bad_input(lastmove):
    assert "version 3" in lastmove("verify", "-", stdin="lastmove-proof 3\n", status=2).err
    assert "missing.proof" in lastmove("verify", "missing.proof", status=2).err


def test_a_limit_of_the_verifier_is_not_a_rejection(lastmove):
    huge = 'lastmove-proof 1\n{"game":"uir","vertices":9000000,"edges":[],"tokens":[0]}\n'
    ran = lastmove("verify", "-", "--json", "--memory", "32M", stdin=huge, status=3)
    assert (ran.result["winner"], ran.result["limit"]) == ("unknown", "memory")


@pytest.mark.parametrize("run", ["grid:3x40 --time 0.3s", "path:16000 --memory 16M --time 20s"])
def test_a_limit_leaves_the_old_proof(run, proved):
    _, path = proved("node-kayles", "path:3")
    old = path.read_bytes()
    result, _ = proved("node-kayles", *run.split(), "--nimber", status=3)
    assert result["winner"] == "unknown"
    assert path.read_bytes() == old


@pytest.mark.parametrize("cut", [0, 5, 5000])
@pytest.mark.parametrize(
    "game", ["node-kayles grid:3x14 --nimber", "snort grid:3x5", "durak deal:9,9,2 --threads 3"]
)
def test_lemmas_are_resumed_from_a_checkpoint(game, cut, lastmove, proved, tmp_path):
    run = [*game.split(), "--checkpoint", "c"]
    # The writer saves as often as it can, until a full disk ends the run.
    often = ["--checkpoint-every", "0.001ms", "--proof", "/dev/full"]
    assert "/dev/full" in lastmove("solve", *run, *often, status=2).err
    draft = tmp_path / "c.steps"
    os.truncate(draft, max(draft.stat().st_size - cut, draft.stat().st_size // 2))
    _, path = proved(*run)
    assert not draft.exists()
    # Only a draft can have given this run an aside.
    assert "\naside:\n" in text_of(path)
    lastmove("verify", path)


def test_the_steps_that_version_one_saved_are_replaced(lastmove, proved, root, tmp_path):
    old = text_of(root / "tests" / "data" / "proof-v1" / "free.proof").splitlines(keepends=True)
    (tmp_path / "c.steps").write_text("".join(old[:-2]))
    _, path = proved("-", "--checkpoint", "c", stdin=old[1])
    assert not (tmp_path / "c.steps").exists()
    lastmove("verify", path)


def test_one_thread_writes_the_same_file_and_any_number_verifies_it(lastmove, proved):
    run = ["node-kayles", "grid:3x14", "--nimber", "--threads", "1"]
    first = proved(*run)[1].read_bytes()
    _, path = proved(*run)
    assert path.read_bytes() == first
    verdicts = [lastmove("verify", path, "--json", "--threads", n).result for n in (1, 4)]
    assert verdicts[0]["steps"] == verdicts[1]["steps"] > 1000


@pytest.mark.parametrize(
    ("arguments", "count"),
    [
        (["node-kayles", "grid:2..3x1..4", "--nimber"], 8),
        (["uir", "path:2..3", "--start", "all"], 5),
        (["durak", "deals:2..3,2,3,1"], 6),
        (["colouring", "cycle:3..4", "--set", "k=2..3"], 4),
    ],
)
def test_a_table_proves_each_of_its_results(arguments, count, lastmove, tmp_path):
    def values(results):
        return sorted((each["winner"], each.get("nimber")) for each in results)

    plain = lastmove("table", *arguments, "--json").results
    proved = lastmove("table", *arguments, "--json", "--proofs", "a/b").results
    files = sorted((tmp_path / "a" / "b").iterdir())
    verdicts = [lastmove("verify", file, "--json").result for file in files]
    assert values(plain) == values(proved) == values(verdicts)
    assert len({json.dumps(each["position"]) for each in verdicts}) == count


def test_a_table_keeps_only_the_proofs_that_hold(lastmove, tmp_path):
    run = ["table", "node-kayles", "path:3..5", "--proofs", "."]
    lastmove(*run)
    kept, other, damaged = (tmp_path / f"path-{n}.proof" for n in (3, 4, 5))
    inode = kept.stat().st_ino
    other.write_bytes(kept.read_bytes())
    damaged.write_bytes(damaged.read_bytes()[:-1])
    lastmove(*run)
    assert kept.stat().st_ino == inode
    lastmove("verify", other, "--against", "path:4")
    lastmove("verify", damaged, "--against", "path:5")
    assert "path-3.proof" in lastmove(*run[:-1], "path-3.proof", status=2).err
    assert "--largest" in lastmove(*run, "--largest", status=2).err


def test_a_cell_with_no_proof_is_unknown(lastmove, tmp_path):
    ran = lastmove(
        "table", "gp-avoidance", "rook:40x40..40", "--time", "0.2s", "--proofs", "p", status=3
    )
    assert "unknown" in ran.out
    assert list((tmp_path / "p").iterdir()) == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["upr", "grid:3x3", "--start", "0,8"],
        ["durak", "a1 b2 / a2 b1"],
        ["snort", "path:4"],
    ],
)
def test_a_strategy_answers_every_move_and_ends_as_it_says(arguments, lastmove):
    heading, *lines = lastmove("solve", *arguments, "--strategy", "-").out.splitlines()
    winner = lastmove("solve", *arguments, "--json").result["winner"]
    assert heading.endswith("does not lose" if winner == "draw" else f"the {winner} player wins")
    above, answered = [[]], {}
    for line in lines:
        if not line.startswith(" "):
            break
        del above[(len(line) - len(line.lstrip())) // 2 :]
        moves = re.findall(r"plays ([^ ,]+)", line)
        if line.lstrip().startswith("if"):
            answered.setdefault(tuple(above[-1]), []).append(moves[0])
        above.append(above[-1] + moves)
        if ending := re.search(r"\[(\w+)(?: wins)?\]$", line):
            end = lastmove(
                "solve", *arguments, "--after", json.dumps(above[-1]), "--moves", "--json"
            )
            assert (end.result["winner"], end.result["moves"]) == (ending[1], [])
    assert answered
    for played, moves in answered.items():
        there = lastmove("solve", *arguments, "--after", json.dumps(played), "--moves", "--json")
        assert moves == [each["move"] for each in there.result["moves"]]


def test_a_strategy_as_text_and_as_a_tree(lastmove, tmp_path):
    assert lastmove("solve", "node-kayles", "path:3", "--nimber", "--strategy", "-").out == (
        "path:3: the nimber is 2\n"
        "  first could play 1 [nimber 0, no move is left]\n"
        "  first could play 0 [nimber 1] (1)\n"
        "    second could play 2 [nimber 0, no move is left]\n"
        "    if second plays 2 [nimber 0, no move is left]\n"
        "  if first plays 0 [nimber 1, as at (1)]\n"
        "  if first plays 1 [nimber 0, no move is left]\n"
        "  if first plays 2 [nimber 1, as at (1), by symmetry]\n"
    )
    (tmp_path / "g.txt").write_text("<a> b\nb c&\nc& d\n")
    lastmove("solve", "node-kayles", "g.txt", "--strategy", "tree.svg")
    texts = {each.text for each in ElementTree.parse(tmp_path / "tree.svg").iter()}
    assert {"<a>", "second wins"} <= {text.split(" (")[0] for text in texts if text}
    lastmove("solve", "node-kayles", "g.txt", "--strategy", "tree.tex")
    assert "tikzpicture" in (tmp_path / "tree.tex").read_text()
    assert (
        "would replace"
        in lastmove("solve", "node-kayles", "g.txt", "--strategy", "g.txt", status=2).err
    )
    large = lastmove("solve", "node-kayles", "queens:10", "--strategy", "large.txt", status=2)
    assert "more than 1,000 moves" in large.err
    assert not (tmp_path / "large.txt").exists()


def test_the_verifier_alone(program, proved, root, tmp_path):
    def verify(*arguments):
        command = [program.with_name("lastmove-verify"), *arguments]
        done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=False)
        return done.returncode, (done.stdout + done.stderr).split(":")[0]

    for sample in (root / "tests" / "data").glob("proof-v*/*.proof"):
        assert verify(sample) == (0, "valid"), sample
    _, path = proved("snort", "path:4")
    position = text_of(path).splitlines()[1]
    (tmp_path / "same.json").write_text(position)
    (tmp_path / "other.json").write_text(position.replace("[2,3]", "[1,3]"))
    (tmp_path / "cut").write_bytes(path.read_bytes()[:-1])
    assert verify(path, "same.json") == (0, "valid")
    assert verify(path, "other.json") == verify("cut") == (1, "rejected")
    assert verify(path, "absent.json")[0] == verify("absent")[0] == verify()[0] == 2
    listed = (root / "tools" / "verifier" / "sources.hpp").read_text()
    assert not re.search(r"solvers/|search/|writer/|nauty", listed)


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

import json
import xml.etree.ElementTree as ElementTree

import pytest

STAR = {
    "version": 1,
    "replaces": "vertex",
    "from": "dir",
    "game": "uir",
    "vertices": 4,
    "edges": [[0, 2], [1, 2], [2, 3]],
    "heights": [1, 2, 3, 1],
    "ports": [0, 1],
}
UIR3 = ("gadget", "find", "--from", "dir", "--to", "uir", "--max-height", 3, "--count", 10)
GEOGRAPHY = """game walk directed
token T
set gone
move w in N(T) - gone - T do gone += T; T = w
"""


@pytest.fixture
def save(tmp_path):
    def write(content, name="gadget.json"):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_text(text)
        return name

    return write


def test_what_is_found_can_be_checked_and_is_not_called_proved(lastmove):
    ran = lastmove(*UIR3, "--vertices", 9, "--smallest", "--json")
    assert [gadget["vertices"] for gadget in ran.results] == [4] * 8
    assert "Passing is not proof" in ran.err
    assert "proved" not in ran.out + ran.err
    first = ran.out.splitlines()[0]
    assert lastmove("check", "--gadget", "-", "--json", stdin=first).result["wrong"] == 0


def test_finding_none_says_what_is_ruled_out(lastmove):
    flags = ("--from", "dir", "--to", "uif", "--vertices", 7)
    ran = lastmove("gadget", "find", *flags, status=1)
    assert "Ruled out: all connected vertex gadgets from dir to uif, on up to 7 vertices" in ran.out


def test_threads_change_nothing(lastmove):
    runs = [lastmove(*UIR3, "--vertices", 5, "--threads", threads).out for threads in (1, 3)]
    assert runs[0] == runs[1]


def test_a_checkpoint_resumes_and_goes_on_to_larger_sizes(lastmove, tmp_path):
    whole = lastmove(*UIR3, "--vertices", 5).out
    lastmove(*UIR3, "--vertices", 4, "--checkpoint", "saved")
    lastmove(*UIR3, "--vertices", 5, "--checkpoint", "saved", "--time", "1ms", status=3)
    assert lastmove(*UIR3, "--vertices", 5, "--checkpoint", "saved").out == whole
    # With no time for any piece, all must come from the file.
    assert lastmove(*UIR3, "--vertices", 5, "--checkpoint", "saved", "--time", "1ms").out == whole

    content = (tmp_path / "saved").read_bytes()
    other = lastmove(*UIR3, "--vertices", 5, "--keep", "planar", "--checkpoint", "saved", status=2)
    assert "another run" in other.err
    (tmp_path / "saved").write_bytes(content[: len(content) // 2])
    assert lastmove(*UIR3, "--vertices", 5, "--checkpoint", "saved").out == whole


def test_a_gadget_carries_its_written_games(lastmove, save, tmp_path):
    rules = save(GEOGRAPHY, "walk.game")
    flags = ("--vertices", 1, "--count", 4, "--json")
    there = save(lastmove("gadget", "find", "--from", "dir", "--to", rules, *flags).out, "there")
    back = save(lastmove("gadget", "find", "--from", rules, "--to", "dir", *flags).out, "back")
    (tmp_path / rules).unlink()
    walk = lastmove("reduce", "--gadget", there, "cycle:4", "--start", 0).out
    assert json.loads(walk)["rules"] == GEOGRAPHY
    assert lastmove("reduce", "--gadget", back, stdin=walk).result["game"] == "dir"
    assert lastmove("check", "--gadget", back, "--count", 6, "--json").result["wrong"] == 0
    assert "From the port 0" in lastmove("gadget", "explain", there).out


def test_edge_geography_takes_either_direction(lastmove, save):
    games = ("--from", "edge-geography", "--to", "edge-geography", "--from-directed")
    flags = ("gadget", "find", *games, "--replace", "arc", "--vertices", 2, "--count", 4, "--json")
    assert lastmove(*flags, status=1).out == ""
    found = lastmove(*flags, "--to-directed").result
    assert (found["from_directed"], found["directed"], found["edges"]) == (True, True, [[0, 1]])
    assert lastmove("check", "--gadget", save(found), "--json").result["wrong"] == 0


def test_check_refutes_a_gadget_that_passes_the_smallest_tests(lastmove, root):
    impostor = ("check", "--gadget", root / "examples/gadgets/uif-impostor.json", "--json")
    assert lastmove(*impostor, "--exhaustive", "--vertices", 2).result["wrong"] == 0
    assert lastmove(*impostor, status=1).result["counterexample"]["game"] == "dir"


def test_a_gadget_follows_a_chain_and_takes_a_game_before_its_input(lastmove, save, root):
    star = save(STAR)
    made = lastmove("reduce", "qbf-to-dir", "--gadget", star, root / "examples/formula.qdimacs")
    assert made.result["meta"]["reductions"] == ["qbf-to-dir", "gadget"]
    assert lastmove("solve", "--json", stdin=made.out).result["winner"] == "first"
    path = lastmove("reduce", "--gadget", star, "dir", "path:3", "--start", 0).result
    assert (path["vertices"], path["heights"]) == (12, [1, 2, 3, 1] * 3)


def test_explain_gives_text_json_and_a_picture(lastmove, save, tmp_path):
    labelled = save(STAR | {"labels": ["<in>", "out", "mid", "leaf"]})
    assert "From the entry <in>" in lastmove("gadget", "explain", labelled, "-o", "tree.svg").out
    texts = [each.text for each in ElementTree.parse(tmp_path / "tree.svg").iter()]
    assert "From the entry <in>" in texts
    entry, way_out = lastmove("gadget", "explain", "dir-to-uir3", "--json").result["ports"]
    assert entry["forces"]["second"] == [["the exit b with first to move"]]
    assert (way_out["winner"], way_out["tree"][0]["move"]) == ("first", "r")


def test_the_other_token_waits_while_a_gadget_is_explained(lastmove, save):
    path = STAR | {"from": "upr", "game": "upr", "heights": [1, 1, 1, 1]}
    entry, _ = lastmove("gadget", "explain", save(path), "--json").result["ports"]
    assert entry["forces"]["first"] == [["the exit 1 with second to move"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no gadget"),
        ('{\n"replaces": vertex}', "gadget.json:2: this is not JSON"),
        (json.dumps(STAR) + "\n" + json.dumps(STAR), "take one line"),
        (json.dumps(STAR)[:-1] + ',"ports":[1,0]}', "repeated"),
        (json.dumps(STAR | {"ports": [0, "b"]}, indent=0)[:-1] + "}", ":27: 'ports' has"),
        (STAR | {"version": 2}, "version 1, not 2"),
        (STAR | {"height": 3}, "did you mean 'heights'"),
        (STAR | {"ports": [0, 4]}, "port 4"),
        (STAR | {"edges": [[0, 4]]}, "4"),
        (STAR | {"heights": [1, 2]}, "heights"),
        (STAR | {"heights": [0, 2, 3, 1]}, "deleted vertex"),
        (STAR | {"replaces": "arc"}, "one height"),
        (STAR | {"game": "node-kayles"}, "tokens"),
        (STAR | {"game": "edge-geography"}, "no heights"),
        (STAR | {"directed": True}, "undirected"),
        (STAR | {"labels": ["a", "a", "b", "c"]}, "'a'"),
        (STAR | {"vertices": 10**6}, "limit"),
        ({"game": "dir", "vertices": 1, "edges": []}, "no gadget"),
    ],
)
def test_a_bad_gadget_is_refused_with_its_file(lastmove, save, content, message):
    error = lastmove("gadget", "explain", save(content), status=2).err
    assert "gadget.json" in error
    assert message in error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gadget", "subcommand"),
        ("gadget find --from dir --to uir", "--vertices"),
        ("gadget find --from dir --to uir --vertices 17", "1 to 16"),
        ("gadget find --from qbf --to uir --vertices 3", "tokens"),
        ("gadget find --from dir --to upr --vertices 3 --replace arc", "more tokens"),
        ("gadget find --from dir --to uir --vertices 3 --replace edge", "'arc'"),
        ("gadget find --from dir --to uir --vertices 3 --keep cubic", "degree=N"),
        ("gadget find --from dir --to uir --vertices 3 --min-height 3 --max-height 2", "3 to 2"),
        ("gadget find --from dir --to uir --vertices 16 --max-height 9", "choices"),
        ("gadget find --from dir --to uir --vertices 3 --smalest", "--smallest"),
        ("gadget explain qbf-to-dir", "not the substitution"),
        ("gadget explain dir-to-uif -o tree.gif", ".svg"),
        ("reduce --gadget gadget.json path:3 --start 0 --line", "no proof"),
        ("reduce --gadget gadget.json path:3 --start 0 --misere", "normal play"),
        ("reduce --gadget gadget.json path:3 --start 0 -o gadget.json", "gadget.json"),
        ("reduce qbf-to-dirr --gadget gadget.json path:3", "did you mean"),
        ("check qbf-to-dif --gadget gadget.json", "makes dif"),
    ],
)
def test_bad_usage_is_refused(lastmove, save, arguments, message):
    save(STAR)
    assert message in lastmove(*arguments.split(), status=2).err

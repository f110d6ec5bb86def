import json
import resource
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

SAVING = ["--checkpoint", "run.lmc", "--checkpoint-every", "5ms"]
RUNS = {
    "solve": "solve node-kayles graphs.g6 --nimber --json",
    "solve-moves": "solve gp-avoidance graphs.g6 --moves --line --largest --json",
    "starts": "solve upf grid:2x4 king:3x3 --start all --json",
    "census": "census node-kayles graphs.g6 --nimber --json",
    "census-only": "census gp-avoidance graphs.g6 --only first",
    "census-starts": "census uif graphs.g6 --starts every --only first",
    "table": "table node-kayles grid:2..4x1..6 --nimber --to csv",
}

SAMPLES = Path(__file__).parents[1] / "data" / "checkpoint-runs"
SAMPLE_RUNS = dict(
    line.split("\t") for line in (SAMPLES / "commands.tsv").read_text().splitlines()[1:]
)


@pytest.fixture
def saved(tmp_path, geng, lastmove):
    large = lastmove("convert", "king:4x5", "--to", "graph6").out
    (tmp_path / "graphs.g6").write_text(geng(5) + large + geng("-c", 6))
    return tmp_path / "run.lmc"


def content_of(path):
    return path.read_bytes() if path.exists() else b""


def values(ran):
    """The output without what depends on timing."""
    if not ran.out.startswith("{"):
        return ran.out
    keys = ("name", "tokens", "winner", "nimber", "moves", "largest", "total", "first", "nimbers")
    return [[result.get(key) for key in keys] for result in ran.results]


@pytest.mark.parametrize("name", RUNS)
def test_a_finished_run_is_replayed_exactly(lastmove, saved, name):
    first = lastmove(*RUNS[name].split(), *SAVING)
    again = lastmove(*RUNS[name].split(), *SAVING, "--threads", 1)
    assert values(first) == values(lastmove(*RUNS[name].split()))
    assert values(again) == values(first)
    if first.out.startswith("{"):
        assert [each.get("nodes") for each in again.results] == [
            each.get("nodes") for each in first.results
        ]


@pytest.mark.parametrize("name", RUNS)
def test_a_cut_or_damaged_file_gives_the_same_answers(lastmove, saved, name):
    command = [*RUNS[name].split(), *SAVING]
    expected = values(lastmove(*command))
    whole = saved.read_bytes()
    for at in (0, 7, 21, 30, len(whole) // 2, len(whole) * 9 // 10, len(whole) - 1):
        saved.write_bytes(whole[:at])
        assert values(lastmove(*command)) == expected, at
    at = len(whole) * 3 // 4
    saved.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
    ran = lastmove(*command)
    assert (values(ran), "damaged" in ran.err) == (expected, True)


@pytest.mark.parametrize(
    "command",
    [
        "census gp-avoidance many.g6 --only first --threads 1",
        "table node-kayles regular:36,3,1..12 --nimber --to csv",
        "solve node-kayles queens:12 --nimber --json",
    ],
)
def test_killed_runs_end_with_the_same_answers(lastmove, program, geng, saved, tmp_path, command):
    (tmp_path / "many.g6").write_text(geng("-c", 9))
    expected = values(lastmove(*command.split()))
    for _ in range(3):
        before = content_of(saved)
        with subprocess.Popen(
            [program, *command.split(), *SAVING], cwd=tmp_path, stdout=subprocess.DEVNULL
        ) as process:
            while process.poll() is None and before == content_of(saved):
                time.sleep(0.001)
            process.kill()
    assert values(lastmove(*command.split(), *SAVING)) == expected


def test_a_full_disk_costs_only_the_saves(lastmove, program, saved, tmp_path):
    command = [*RUNS["solve-moves"].split(), *SAVING]
    expected = lastmove(*command)
    saved.write_bytes(before := saved.read_bytes()[:1500])
    done = subprocess.run(
        [program, *command],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        check=True,
    )
    assert "is not saved" in done.stderr
    assert len(done.stdout.splitlines()) == len(expected.results)
    assert saved.read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} == {"graphs.g6", "run.lmc"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("solve node-kayles queens:6", "solve node-kayles queens:7"),
        ("solve node-kayles queens:6", "solve node-kayles queens:6 --misere"),
        ("solve node-kayles queens:6", "solve node-kayles queens:6 --after 0"),
        ("solve node-kayles queens:6", "solve node-kayles queens:6 --nimber"),
        ("solve node-kayles queens:6", "census node-kayles queens:6"),
        ("solve uir path:4 --start 0", "solve uir path:4 --start 0 --heights 2"),
        ("solve node-kayles short.g6", "solve node-kayles short.g6 --after 0"),
        ("solve node-kayles short.g6", "solve node-kayles short.g6 --chosen 0"),
        ("solve node-kayles short.g6 --after 0", "solve node-kayles short.g6"),
        ("census gp-avoidance short.g6", "census gp-avoidance short.g6 --chosen 0"),
        ("census edge-geography short.g6", "census edge-geography short.g6 --start 0"),
        ("solve upr path:4 --start 0,2", "solve upr path:4 --start 0,2 --mover 1"),
        ("table node-kayles path:3..5", "table node-kayles path:3..5 --after 0"),
        ("solve durak 6S/7H --trump S", "solve durak 6S/7H --trump H"),
        ("solve durak 6S/7H --trump S", "solve durak 6S/7H --trump S --attack-only"),
        ("census node-kayles graphs.g6", "census node-kayles other.g6"),
        ("census node-kayles graphs.g6", "census node-kayles short.g6"),
        ("table node-kayles path:1..5", "table node-kayles path:1..4 --to csv"),
    ],
)
def test_a_checkpoint_of_another_run_is_refused_by_name(lastmove, geng, saved, first, second):
    (saved.parent / "other.g6").write_text(geng(6))
    (saved.parent / "short.g6").write_text(geng(5))
    lastmove(*first.split(), *SAVING)
    before = saved.read_bytes()
    ran = lastmove(*second.split(), *SAVING[:2], status=2)
    if second.endswith("csv"):
        assert ran.out == ""
    assert f"another run, '{first}'" in ran.err
    assert saved.read_bytes() == before


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"lastmove checkpoint 3\nwhatever", "version 3"), (b"my thesis\n", "not a checkpoint")],
)
def test_other_files_are_left_alone(lastmove, saved, content, message):
    saved.write_bytes(content)
    assert message in lastmove("solve", "node-kayles", "path:3", *SAVING, status=2).err
    assert saved.read_bytes() == content


def test_what_ended_unknown_is_tried_again(lastmove, saved):
    command = ["solve", "node-kayles", "path:3", "queens:12", "--json", *SAVING]
    first = lastmove(*command, "--time", "1ms", status=3).results
    again = lastmove(*command).results
    assert [first[1]["winner"], again[1]["winner"]] == ["unknown", "second"]


def test_version_1_opens_whole(lastmove, root, tmp_path):
    """The sample was written by this command. Its stored times show that nothing is redone."""
    sample = root / "tests" / "data" / "checkpoint-v1"
    shutil.copytree(sample, tmp_path, dirs_exist_ok=True)
    flags = ["--nimber", "--json", "--checkpoint", "run.lmc"]
    ran = lastmove("solve", "node-kayles", "graphs.g6", "queens:7", *flags)
    assert (ran.out, ran.err) == ((sample / "answers.jsonl").read_text(), "")


def test_a_run_over_several_graph6_files_resumes(lastmove, geng, tmp_path):
    (tmp_path / "a.g6").write_text(geng(4))
    (tmp_path / "b.g6").write_text(geng(5))
    command = ["solve", "node-kayles", "a.g6", "b.g6", *SAVING]
    assert lastmove(*command).out == lastmove(*command).out != ""


@pytest.mark.parametrize("version", ["v1", "v2"])
@pytest.mark.parametrize("name", SAMPLE_RUNS)
def test_a_stored_run_resumes_its_own_command(lastmove, tmp_path, version, name):
    """Release 0.1.0 wrote v1. The stored times show that nothing is redone, before or after the
    file is saved anew."""
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    command = shlex.split(SAMPLE_RUNS[name])
    seconds = json.loads((SAMPLES / version / "seconds.json").read_text())[name]
    fresh = lastmove(*command)
    for _ in range(2):
        ran = lastmove(*command, "--checkpoint", f"{version}/{name}.lmc")
        assert (values(ran), ran.err) == (values(fresh), fresh.err)
        assert [each.get("seconds") for each in ran.results] == seconds


@pytest.mark.parametrize("version", ["v1", "v2"])
@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("lines", "--after 0"),
        ("lines", "--chosen 0"),
        ("lines", "--misere"),
        ("census", "--after 0"),
        ("misere", "--chosen 0"),
        ("chosen", "--after 1"),
        ("arcs", "--heights 2"),
        ("deal", "--transfer"),
        ("deal", "--heights 1,2"),
        ("formula", "--after 1"),
        ("table", "--chosen 0"),
    ],
)
def test_a_stored_run_is_not_replayed_under_other_rules(lastmove, tmp_path, version, name, rule):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    file = f"{version}/{name}.lmc"
    command = shlex.split(f"{SAMPLE_RUNS[name]} {rule} --checkpoint {file}")
    assert lastmove(*command, status=2).out == ""
    assert (tmp_path / file).read_bytes() == (SAMPLES / file).read_bytes()


def test_the_name_of_a_position_is_no_part_of_it(lastmove, saved):
    def solved(name):
        position = {"game": "node-kayles", "vertices": 1, "edges": [], "name": name}
        stdin = json.dumps(position | {"meta": {"by": name}})
        return lastmove("solve", "-", "--json", *SAVING, stdin=stdin).result

    assert [solved("one")["name"], solved("two")["name"]] == ["one", "two"]


def test_a_checkpoint_serves_one_run_at_a_time(lastmove, program, saved):
    command = ["solve", "node-kayles", "queens:20", "--threads", "1", "--memory", "32M", *SAVING]
    with subprocess.Popen([program, *command], cwd=saved.parent) as first:
        try:
            # Each save puts a new file in place, which must be locked in its turn.
            for _ in range(2):
                before = content_of(saved)
                while first.poll() is None and before == content_of(saved):
                    time.sleep(0.01)
                assert "another run is using" in lastmove(*command, "--time", "1ms", status=2).err
        finally:
            first.kill()
    assert first.returncode == -signal.SIGKILL
    lastmove(*command, "--time", "1ms", status=3)


def test_a_run_that_saves_nothing_leaves_no_file(lastmove, saved):
    lastmove("solve", "node-kayles", "missing.g6", *SAVING, status=2)
    assert not saved.exists()

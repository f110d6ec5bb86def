"""No command costs the user a file."""

import os
import re
import signal
import subprocess
import time

import pytest

FORMULA = "p cnf 1 1\ne 1 0\n1 0\n"
WRITERS = [
    "convert path:3 --to g6 -o",
    "reduce node-kayles-to-clique-forming path:3 -o",
    "draw node-kayles grid:2x2 --to svg -o",
    "table node-kayles path:1..3 -o",
    "solve node-kayles path:3 --proof",
    "solve node-kayles path:3 --checkpoint",
]


@pytest.fixture
def shell(program, tmp_path):
    """Runs a line of bash in a folder with a few files, and returns the finished process."""
    for name in ("g", "x.steps"):
        (tmp_path / name).write_text("Bg\n")
    (tmp_path / "f").write_text(FORMULA)
    (tmp_path / "words").write_text("Oslo\nOttawa\n")
    (tmp_path / "link").symlink_to("g")
    (tmp_path / "dangling").symlink_to("new")
    (tmp_path / "here").symlink_to(".")
    environment = os.environ | {"PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}"}
    return lambda line: subprocess.run(
        ["bash", "-c", line],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=environment,
        timeout=300,
        check=False,
    )


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "reduce qbf-to-dif f -o f",
        "reduce qbf-to-dif -o f < f",
        "draw node-kayles g --to svg -o g",
        "draw node-kayles g --to svg -o link",
        "draw node-kayles link --to svg -o here/g",
        "draw --words words --to svg -o words",
        "convert g --to dot -o g",
        "convert path:2 g --to g6 -o ./g",
        "convert g --to g6 >> g",
        "census node-kayles g --only first >> g",
        "solve node-kayles - --proof g < g",
        "solve node-kayles /dev/stdin --proof g < g",
        "solve node-kayles x.steps --checkpoint x --proof x.proof",
        "solve node-kayles path:3 --checkpoint new --proof new.steps",
        "solve node-kayles path:3 --proof g >> g",
        "table node-kayles path:1..3 -o new --checkpoint new",
        "table node-kayles path:1..3 -o dangling --checkpoint here/new",
    ],
)
def test_no_file_of_a_run_takes_the_place_of_another(shell, tmp_path, line):
    before = files_in(tmp_path)
    done = shell("lastmove " + line)
    assert (done.returncode, "would replace" in done.stderr) == (2, True), done.stderr
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("is_a_proof", [False, True])
def test_a_file_that_is_named_like_the_steps_is_kept(shell, tmp_path, is_a_proof):
    if is_a_proof:
        assert shell("lastmove solve node-kayles path:4 --proof x.steps").returncode == 0
    before = files_in(tmp_path)
    done = shell("lastmove solve node-kayles path:3 --checkpoint x --proof p")
    assert (done.returncode, "x.steps" in done.stderr) == (2, True)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(
    "line",
    [
        "{write} /dev/stdout >> g; echo end >> g",
        "{write} /dev/stderr 2>> g; echo end >> g",
        "{write} /dev/fd/7 7>> g; echo end >> g",
        "(echo Bg; {write} /dev/stdout; echo end) > g",
    ],
)
def test_an_open_descriptor_is_written_where_it_stands(shell, tmp_path, line):
    shell(line.format(write="lastmove convert path:2 --to g6 -o"))
    assert (tmp_path / "g").read_text() == "Bg\nA_\nend\n"


def test_a_link_is_written_through(shell, tmp_path):
    shell("for name in link dangling; do lastmove convert path:2 --to g6 -o $name; done")
    assert [(tmp_path / name).read_text() for name in ("g", "new")] == ["A_\n", "A_\n"]
    assert all((tmp_path / name).is_symlink() for name in ("link", "dangling"))


@pytest.mark.parametrize("writer", WRITERS)
def test_a_read_only_file_is_kept(shell, tmp_path, writer):
    assert shell(f"lastmove {writer} new && chmod a-w new").returncode == 0
    before = (tmp_path / "new").stat()
    done = shell(f"lastmove {writer} new")
    assert (done.returncode, "read-only" in done.stderr) == (2, True)
    assert os.path.samestat((tmp_path / "new").stat(), before)


@pytest.mark.parametrize(
    "line",
    [
        "convert - --to g6 -o g",
        "convert - -o g.g6.gz",
        "reduce node-kayles-to-clique-forming - -o g",
        "table node-kayles cycle:3..4 --after 9 -o g",
    ],
)
def test_output_with_nothing_in_it_replaces_nothing(shell, tmp_path, line):
    shell("gzip < g > g.g6.gz")
    before = files_in(tmp_path)
    done = shell("lastmove " + line)
    assert (done.returncode, "left as it was" in done.stderr) == (2, True), done.stderr
    assert files_in(tmp_path) == before


def test_an_empty_stream_may_make_a_new_file(shell, tmp_path):
    assert shell("lastmove convert - --to g6 -o new").returncode == 0
    assert (tmp_path / "new").read_text() == ""


def test_an_interrupted_table_replaces_nothing(program, tmp_path):
    (tmp_path / "old").write_text("a whole table\n")
    command = [program, "table", "node-kayles", "queens:1..30", "-o", "old", "--checkpoint", "c"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        while process.poll() is None and not (tmp_path / "c").exists():
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
    assert (process.returncode, (tmp_path / "old").read_text()) == (3, "a whole table\n")


def test_the_folder_is_synced_after_the_rename(shell, tmp_path):
    done = shell("strace -y -e trace=fsync,/^rename lastmove convert path:2 --to g6 -o g")
    folder = re.escape(str(tmp_path.resolve()))
    assert re.search(rf"^fsync.*\nrename.*\nfsync\(\d+<{folder}>\)", done.stderr, re.M), done.stderr

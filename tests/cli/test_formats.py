import gzip
import json
import subprocess

import pytest

TOWNS = 'Source;Target\r\n"New York";Köln\r\nKöln;a-b\r\n'


def test_names_are_used_in_options_and_answers(lastmove, tmp_path):
    (tmp_path / "towns.csv").write_text(TOWNS, encoding="utf-16")
    solve = ["solve", "uir", "towns.csv", "--json", "--line"]
    assert lastmove(*solve, "--start", '"New York"').result["line"] == ["Köln", '"a-b"']
    after = lastmove(*solve, "--start", '["a-b"]', "--after", "Köln").result
    assert after["move"] == '"New York"'


def test_heights_come_from_an_attribute(lastmove):
    graph = "graph { a [h=1]; b [h=2]; a -- b }"
    flags = ["--start", "a", "--heights-attribute", "h", "--to", "json"]
    assert lastmove("convert", "uir", "-", *flags, stdin=graph).result["heights"] == [1, 2]


def test_what_is_ignored_is_said_once_on_standard_error(lastmove):
    ran = lastmove("solve", "node-kayles", "-", "--json", stdin=":CoN\n" * 3)
    assert len(ran.results) == 3
    assert ran.err.count("ignores loops") == 1


def test_convert_goes_by_the_names_of_files(lastmove, tmp_path):
    lastmove("convert", "path:3", "-o", "path.col.gz")
    assert gzip.decompress((tmp_path / "path.col.gz").read_bytes()) == b"p edge 3 2\ne 1 2\ne 2 3\n"
    assert lastmove("convert", "path.col.gz", "--to", "g6").out == "Bg\n"


def test_convert_tells_what_a_format_loses(lastmove):
    assert "no names" in lastmove("convert", "-", "--to", "graph6", stdin=TOWNS).err
    assert "one position" in lastmove("convert", "path:2", "path:3", "--to", "csv", status=2).err


@pytest.mark.parametrize("flags", [[], ["--json"], ["--after", "x"], ["--chosen", "\x1b[2K"]])
def test_names_cannot_steer_a_terminal(lastmove, flags):
    position = {"name": "\x1b]0;x\x07", "vertices": 2, "edges": [], "labels": ["\x1b[2J", "\x9b1m"]}
    solve = ["solve", "node-kayles", "-", "--moves", "--line", *flags]
    ran = lastmove(*solve, stdin=json.dumps(position), status=None)
    assert "u001b" in ran.out + ran.err or "no vertex" in ran.err
    assert not {"\x1b", "\x07", "\x9b"} & set(ran.out + ran.err)


@pytest.mark.parametrize("line", ["Bg", '{"vertices":3,"edges":[[0,1],[1,2]]}', "path:3"])
def test_a_stream_is_answered_line_by_line(program, line):
    command = [program, "solve", "node-kayles", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        for _ in range(2):
            print(line, file=run.stdin, flush=True)
            assert json.loads(run.stdout.readline())["move"] == "1"


def test_each_family_is_listed_once(lastmove):
    lines = lastmove("list", "families").out.splitlines()
    assert len(lines) == len(set(lines)) > 25


def test_reduce_packs_what_is_named_gz(lastmove, root, tmp_path):
    reduce = ["reduce", "qbf-to-dif", root / "examples" / "formula.qdimacs"]
    lastmove(*reduce, "-o", "r.json.gz")
    assert gzip.decompress((tmp_path / "r.json.gz").read_bytes()).decode() == lastmove(*reduce).out


def test_dot_keeps_to_the_limit_on_memory(lastmove):
    group = "{" + " ".join(map(str, range(900))) + "}"
    solve = ["solve", "node-kayles", "-", "--memory", "32M"]
    ran = lastmove(*solve, stdin=f"graph{{{group}--{group}}}", status=None)
    assert ran.status != 0
    assert "memory" in ran.out + ran.err

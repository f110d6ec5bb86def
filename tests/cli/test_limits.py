"""A limit stops each stage. How closely it is kept is measured by `bench/run resources`."""

import json
import resource
import signal
import subprocess

import pytest

DENSE = "regular:9000,4400,1"
LONG_PATH = "".join(f"{vertex} {vertex + 1}\n" for vertex in range(1_000_000))


def proof_of(position, *steps):
    return "\n".join(["lastmove-proof 1", json.dumps(position), "winner first", *steps, ""])


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        (f"node-kayles {DENSE} --time 20ms", "time"),
        (f"node-kayles {DENSE} --time 20ms --proof p", "time"),
        (f"uir {DENSE} --start 0 --time 20ms", "time"),
        (f"uir {DENSE} --start all --time 20ms", "time"),
        ("uir complete:3000 --start 0 --memory 32M", "memory"),
        ("trail-trap multipartite:300,300 --memory 64M", "memory"),
    ],
)
def test_building_and_setting_up_end_unknown(lastmove, command, limit):
    result = lastmove("solve", *command.split(), "--json", status=3).result
    assert (result["winner"], result["limit"]) == ("unknown", limit)


def test_a_run_goes_on_after_a_position_that_is_too_large_to_set_up(lastmove):
    inputs = ["complete:3000", "path:2"]
    ran = lastmove("solve", "uir", *inputs, "--start", 0, "--memory", "32M", "--json", status=3)
    assert [result["winner"] for result in ran.results] == ["unknown", "first"]


@pytest.mark.parametrize(
    "command",
    ["solve node-kayles -", "draw node-kayles -", "reduce node-kayles-to-clique-forming -"],
)
def test_reading_keeps_to_the_memory(lastmove, command):
    ran = lastmove(*command.split(), "--memory", "16M", stdin=LONG_PATH, status=3)
    assert "memory limit" in ran.err


def test_a_reduction_keeps_to_the_memory(lastmove, tmp_path):
    command = ["reduce", "node-kayles-to-clique-forming", "empty:4000", "-o", "out.json"]
    assert "memory limit" in lastmove(*command, "--memory", "32M", status=3).err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("position", "option", "limit"),
    [
        ({"game": "gp-achievement", "vertices": 20000, "chosen": [*range(3000)]}, "50ms", "time"),
        ({"game": "clique-forming", "vertices": 4000}, "16M", "memory"),
    ],
)
def test_verify_stops_in_the_position_and_in_a_step(lastmove, position, option, limit):
    proof = proof_of(position | {"edges": []}, "items")
    result = lastmove("verify", "-", "--json", f"--{limit}", option, stdin=proof, status=3).result
    assert (result["limit"], result["steps"]) == (limit, 0)


def test_cadical_keeps_to_the_memory(lastmove):
    holes = 30
    pigeons = [range(1 + holes * each, 1 + holes * (each + 1)) for each in range(holes + 1)]
    clauses = [list(places) for places in pigeons]
    for hole in zip(*pigeons, strict=True):
        clauses += [[-one, -other] for one in hole for other in hole if one < other]
    lines = [f"p cnf {holes * (holes + 1)} {len(clauses)}"]
    lines += [" ".join(map(str, [*clause, 0])) for clause in clauses]
    ran = lastmove("solve", "-", "--json", "--memory", "20M", stdin="\n".join(lines), status=3)
    assert ran.result["limit"] == "memory"


def test_one_ctrl_c_ends_a_wait_for_input(program):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([program, "solve", "node-kayles"], **pipes) as process:
        process.stdin.write(b"Bg\n")
        process.stdin.flush()
        assert b"wins" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 3


@pytest.mark.parametrize("command", ["census node-kayles", "check qbf-to-dir --count 20"])
def test_a_run_goes_on_without_the_threads_that_cannot_start(program, geng, command):
    def leave_no_room_for_a_stack():
        resource.setrlimit(resource.RLIMIT_STACK, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    def output(**how):
        words = [program, *command.split(), "--threads", "2"]
        return subprocess.check_output(words, input=geng(6), text=True, **how)

    assert output(preexec_fn=leave_no_room_for_a_stack) == output()

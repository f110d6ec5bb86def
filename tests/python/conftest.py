"""The tests import the package that the ordinary build lays out beside the program."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("LASTMOVE", ROOT / "build" / "lastmove")).resolve()
PACKAGES = PROGRAM.parent / "python"
sys.path.insert(0, str(PACKAGES))


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(PACKAGES))


@pytest.fixture(autouse=True)
def with_ctrl_c():
    """A shell starts a background job with the signal ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def checkout():
    return ROOT


@pytest.fixture(scope="session")
def command():
    """Runs the program with --json, and returns the objects that it prints."""

    def run(*arguments, stdin=""):
        done = subprocess.run(
            [PROGRAM, *arguments, "--json"], input=stdin, capture_output=True, text=True, check=True
        )
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run

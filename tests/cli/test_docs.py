"""Runs the `console` blocks of the docs and the examples in each command's help.

In a block, a line that starts with "$ " is a command. The lines below it must appear in its
output, in order; "..." stands for anything. The blocks of a page share one folder, in which
each `game` block is saved under its game's name.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def commands_in(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S):
        for part in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.M)[1:]:
            command, *shown = part.splitlines()
            yield command, [line for line in shown if line.strip() not in ("", "...")]


@pytest.fixture
def shell(program, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    environment = os.environ | {"PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}"}
    return lambda command: subprocess.run(
        ["bash", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=tmp_path,
        env=environment,
        text=True,
        timeout=300,
        check=False,
    )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(commands_in(page))], ids=lambda page: page.stem
)
def test_commands_print_what_the_page_shows(page, shell, tmp_path):
    for rules, name in re.findall(r"^```game\n(game (\S+).*?)^```", page.read_text(), re.M | re.S):
        (tmp_path / f"{name}.game").write_text(rules)
    for command, shown in commands_in(page):
        done = shell(command)
        assert done.returncode in ((0, 1, 2, 3) if shown else (0,)), f"{command}\n{done.stdout}"
        printed = iter(done.stdout.splitlines())
        for line in shown:
            pattern = ".*".join(map(re.escape, line.rstrip().split("...")))
            found = any(re.fullmatch(pattern, each.rstrip()) for each in printed)
            assert found, f"$ {command}\ndoes not print\n{line}\nbut\n{done.stdout[:3000]}"


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_in(target), f"{file}#{anchor}"


def test_the_citation_is_of_this_version(lastmove):
    version = lastmove("--version").out.split()[-1]
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text()


@pytest.mark.parametrize(
    "command",
    [
        "solve",
        "census",
        "table",
        "reduce",
        "check",
        "gadget",
        "verify",
        "draw",
        "play",
        "convert",
        "list",
        "rules",
    ],
)
def test_help_examples_run(command, lastmove, shell):
    if command == "verify":
        lastmove("solve", "node-kayles", "queens:6", "--proof", "queens.proof")
    examples = lastmove(command, "--help").out.split("Examples:\n")[1].strip().splitlines()
    assert examples
    for example in examples:
        done = shell("set -o pipefail; " + example)
        assert done.returncode == 0, f"{example}\n{done.stdout}"

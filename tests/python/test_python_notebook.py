"""Runs the tutorial's notebook in a Jupyter kernel."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from traitlets.config import Config


@pytest.fixture
def notebook(checkout):
    return nbformat.read(checkout / "docs" / "tutorial.ipynb", as_version=4)


def test_the_notebook_has_the_tutorials_steps(notebook, checkout):
    def steps(text):
        return re.findall(r"^## .*", text, re.M)

    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert steps(prose) == steps((checkout / "docs" / "tutorial.md").read_text()) != []


def test_the_notebook_gives_the_tutorials_answers(notebook, tmp_path, monkeypatch):
    # A kernel or a profile of the user's must not stand in for this environment's.
    for name in ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path))
    no_ports = Config({"KernelManager": {"transport": "ipc"}})
    NotebookClient(notebook, config=no_ports, timeout=300, startup_timeout=300).execute()

    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    path, kite, grids, snort, check, play, proof = (cell.outputs for cell in cells)
    assert re.search("first player wins with 2.*<img", path[-1].data["text/html"], re.S)
    assert kite[-1].data["text/plain"] == "'second'"
    assert "<svg" in grids[-1].data["image/svg+xml"]
    assert snort[-1].data["text/plain"] == "{3: 'first', 4: 'second', 5: 'first', 6: 'second'}"
    assert "checked=100, first=50, second=50, wrong=0" in check[-1].data["text/plain"]
    assert "first wins inside the gadget" in "".join(output.text for output in play)
    assert re.search("valid=True.*winner='first'", proof[-1].data["text/plain"])

import ast
import doctest
import inspect
import re
import runpy
import sys
from pathlib import Path

import pytest

import lastmove
import lastmove.cluster

EXAMPLES = {
    "nimber_sequence": [
        "1 1 2 0 3 1 1 0 3 3 2 2 4 0 5 2 2 3 3 0 ...",
        "The values seem to repeat with period 34 from n = 52 on.",
    ],
    "refute_a_conjecture": ["False: 5 vertices, .*"],
    "mend_a_reduction": ["Wrong on .*", "Mended: 0 wrong of 200"],
    "analyse_a_gadget": ["A draw with the heights", "1 2 1 0 1", "1 1 0 0 1", "0 0 0 0 1"],
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples(name, checkout, capsys):
    runpy.run_path(checkout / "examples" / "python" / f"{name}.py")
    assert re.fullmatch("\n".join(EXAMPLES[name]), capsys.readouterr().out.strip())


@pytest.mark.parametrize("name", ["python.md", "reductions/gadgets.md", "values.md"])
def test_the_manual(name, checkout):
    page = (checkout / "docs" / name).read_text()
    blocks = "\n".join(re.findall(r"^```pycon\n(.*?)^```", page, re.M | re.S))
    test = doctest.DocTestParser().get_doctest(blocks, {}, name, None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert failed == 0 < tried


def test_docstrings():
    modules = [module for name, module in sys.modules.items() if name.startswith("lastmove._")]
    outcomes = [doctest.testmod(module) for module in modules if module is not lastmove._core]
    assert sum(failed for failed, _ in outcomes) == 0 < sum(tried for _, tried in outcomes)


@pytest.mark.parametrize("package", [lastmove, lastmove.cluster])
def test_every_public_name_is_documented(package, checkout):
    pages = [
        (checkout / "docs" / page).read_text() for page in ("python.md", "cluster.md", "values.md")
    ]
    for name in package.__all__:
        assert inspect.getdoc(getattr(package, name)), name
        assert any(re.search(rf"[`.]{name}\b", page) for page in pages), name


def test_the_stub_lists_what_is_bound():
    def declared(body):
        targets = [getattr(node, "targets", [getattr(node, "target", node)])[0] for node in body]
        return public(getattr(node, "name", getattr(node, "id", "_")) for node in targets)

    def public(names):
        return {name for name in names if not name.startswith("_")}

    stub = ast.parse(Path(lastmove.__file__).with_name("_core.pyi").read_text())
    assert declared(stub.body) == public(vars(lastmove._core))
    for node in stub.body:
        if isinstance(node, ast.ClassDef):
            assert declared(node.body) == public(vars(getattr(lastmove._core, node.name)))

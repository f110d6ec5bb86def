import pickle

import pytest

import lastmove

UIR3 = {"vertices": 4, "max_height": 3, "count": 10}


def test_a_found_gadget_reduces_checks_explains_and_is_stored(tmp_path):
    found = lastmove.find_gadgets("dir", "uir", keep=["bipartite", "degree=3"], **UIR3)
    (star,) = found.passed
    assert sorted(star.to_dict()["heights"]) == [1, 1, 2, 3]
    assert found.complete
    assert "Passing is not proof" in str(found)

    made = lastmove.reduce(star, "cycle:3", tokens=[0])
    assert (made.game, len(made.to_networkx())) == ("uir", 12)
    assert lastmove.check(["qbf-to-dir", star], count=4)
    assert star.explain().ports[1]["winner"] == "first"
    assert lastmove.draw(star).count(b"<svg") == 1

    star.save(tmp_path / "star.json")
    assert lastmove.Gadget.load(tmp_path / "star.json") == star
    assert pickle.loads(pickle.dumps(star)) == lastmove.Gadget(star.to_dict())


def test_a_search_resumes_from_its_checkpoint(tmp_path):
    search = UIR3 | {"checkpoint": tmp_path / "saved"}
    whole = lastmove.find_gadgets("dir", "uir", **search)
    assert lastmove.find_gadgets("dir", "uir", time=1e-6, **search) == whole
    assert not lastmove.find_gadgets("dir", "uir", time=1e-6, **UIR3).complete


def test_an_exception_from_progress_ends_the_search():
    def stop(progress):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lastmove.find_gadgets("dir", "uif", vertices=12, progress=stop)


def test_a_written_game_is_a_source():
    walk = lastmove.Game(
        "game walk directed\ntoken T\nset gone\nmove w in N(T) - gone - T do gone += T; T = w"
    )
    (gadget,) = lastmove.find_gadgets(walk, "dir", vertices=1, count=2).passed
    assert lastmove.reduce(gadget, "path:3", tokens=[0]).game == "dir"
    assert lastmove.check(gadget, count=4)


def test_a_function_follows_a_chain():
    games = set()

    def last_step(position):
        games.add(position.game)
        return lastmove.reduce("dir-to-uir3", position)

    assert lastmove.check(["qbf-to-dir", last_step], count=4, variables=2, clauses=2)
    assert games == {"dir"}


def test_check_reports_the_depth_of_its_sources():
    assert lastmove.check("dir-to-uir3", count=20, vertices=12).depth.least > 2
    assert lastmove.check("qbf-to-dir", count=2).depth is None


def test_mistakes_are_named():
    gadget = lastmove.Gadget.load("dir-to-uif")
    with pytest.raises(lastmove.InputError, match="after all its names"):
        lastmove.reduce([gadget, "unstack"], "path:2", tokens=[0])
    with pytest.raises(lastmove.InputError, match="lacks the key"):
        lastmove.Gadget({"replaces": "arc"})
    with pytest.raises(TypeError, match="max_height"):
        lastmove.find_gadgets("dir", "uir", vertices=3, max_heigth=3)

"""A search for gadgets, split by the smaller graphs that its graphs are grown from."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from .. import _core
from .._errors import RunError
from .._gadgets import FAMILY_KEYS, GadgetFamily, GadgetSearch, find_options, plain_family
from .._registry import Game
from .._settings import RULE_KEYS, Limits, options_of, refuse_unknown, reporter, whole
from ._shards import Cluster, Runner, game_in, portable_game
from ._store import Json

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Keywords(GadgetFamily, Cluster, total=False):
    pass


def _sift(question: Json, limits: Limits) -> Json:
    games = game_in(question["source"]), game_in(question["target"])
    options = find_options(*games, question["vertices"], question["family"])
    options.least_vertices = question["vertices"]
    options.part, options.parts = question["part"]
    options.limits = options_of(limits)
    found, _ = _core.find_gadgets(options, b"", 0, reporter(limits))
    size = found.sizes[0] if found.sizes else _core.SizeResult()
    return {
        "complete": not found.limit and not size.undecided,
        "limit": found.limit,
        "tests": found.tests,
        "cut": size.cut,
        "candidates": size.candidates,
        "passed": [gadget.json() for gadget in size.passed],
        "undecided": [gadget.json() for gadget in size.undecided],
    }


def _merged(vertices: int, answers: list[Json]) -> _core.SizeResult:
    finished = [answer for answer in answers if not answer["limit"]]
    if len({answer["cut"] for answer in finished}) > 1:
        raise RunError(
            "the shards come from different versions of nauty, so they may overlap; give all "
            "workers one build, and use a new store"
        )
    size = _core.SizeResult()
    size.vertices, size.pieces, size.pieces_done = vertices, len(answers), len(finished)
    size.candidates = sum(answer["candidates"] for answer in answers)
    size.passed, size.undecided = (
        [_core.parse_gadget(gadget) for answer in answers for gadget in answer[key]]
        for key in ("passed", "undecided")
    )
    size.sort()
    return size


def find_gadgets(
    source: str | Game,
    target: str | Game,
    /,
    *,
    vertices: int,
    shards: int | None = None,
    **keywords: Unpack[_Keywords],
) -> GadgetSearch:
    """As `lastmove.find_gadgets`, but `time` is for each shard.

    `shards` is their count for each number of vertices: by default 1 up to 5 vertices, and four
    times as many for each further vertex, up to 1,024.
    """
    refuse_unknown(keywords, FAMILY_KEYS | (Cluster.__annotations__.keys() - RULE_KEYS))
    given = cast(dict[str, Any], keywords)
    runner = Runner(cast(Cluster, {key: given[key] for key in given.keys() - FAMILY_KEYS}))
    family = plain_family(keywords)
    found = _core.FindResult(find_options(source, target, vertices, family))
    shared: Json = {
        "kind": "gadgets",
        "source": portable_game(source),
        "target": portable_game(target),
        "family": family,
    }
    sizes = range(2 if family["replace"] == "arc" else 1, vertices + 1)
    questions: list[Json] = []
    for size in sizes:
        parts = (
            4 ** min(5, max(0, size - 5)) if shards is None else whole("shards", shards, 1, 10**6)
        )
        questions += [shared | {"vertices": size, "part": [at, parts]} for at in range(parts)]

    answers = runner.run(shared["target"]["game"], _sift, questions)
    found.sizes = [
        _merged(size, [answers[at] for at in answers if questions[at]["vertices"] == size])
        for size in sizes
    ]
    found.tests = max(answer["tests"] for answer in answers.values())
    found.limit = max(answer["limit"] for answer in answers.values())
    return GadgetSearch._of(found)

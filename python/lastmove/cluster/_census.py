"""A census, split by the res/mod classes of geng."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any, Literal

from .. import _batch, _geng
from .._batch import COUNTED, WINNERS, Census, Only
from .._errors import InputError, RunError
from .._geng import Geng
from .._registry import Game
from .._settings import Limits, flag, turned_on, whole
from ._shards import Cluster, Runner, game_in, portable_game, portable_rules
from ._store import Json

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _count(question: Json, limits: Limits) -> Json:
    graphs = Geng((question["vertices"],), question["options"], tuple(question["part"]))
    counted = _batch.census(
        game_in(question), graphs, **question["wanted"], **question["rules"], **limits
    )
    return {
        "complete": counted.unknown == 0,
        "geng": _geng.version(),
        "counts": {winner: getattr(counted, winner) for winner in WINNERS},
        **{name: [list(pair) for pair in getattr(counted, name).items()] for name in COUNTED},
        "kept": counted.kept,
    }


def _default_shards(vertices: int) -> int:
    """It goes by the graphs alone, so that a rerun on another cluster finds the same shards."""
    return 1 << min(12, max(0, 3 * (vertices - 8)))


def census(
    game: str | Game,
    graphs: Geng,
    /,
    *,
    shards: int | None = None,
    nimber: bool = False,
    outcome: bool = False,
    value: bool = False,
    length: bool = False,
    only: Only = None,
    starts: Literal["all", "some", "every"] | None = None,
    **settings: Unpack[Cluster],
) -> Census:
    """As `lastmove.census`, of the graphs of `lastmove.geng`, which each worker generates itself.

    `shards` is the count of classes for each number of vertices: by default 8 for 9 vertices, 64
    for 10, 512 for 11 and 4,096 from 12 on.
    """
    runner = Runner(settings)
    if not isinstance(graphs, Geng):
        raise InputError("a cluster counts generated graphs, such as lastmove.geng(10, '-c')")
    if graphs.part != (0, 1):
        raise InputError("a cluster splits the graphs itself, so it takes them whole, with no part")
    shared: Json = {
        "kind": "census",
        **portable_game(game),
        "options": graphs.options,
        "rules": portable_rules(game, runner.rules),
        "wanted": {"nimber": flag("nimber", nimber), "only": only, "starts": starts}
        | turned_on(outcome=outcome, value=value, length=length),
        "theory": runner.theory,
    }
    # A mistake shows here, before a cluster is started or waited for.
    _batch.census(game, [], **shared["wanted"], **shared["rules"])
    questions: list[Json] = []
    for vertices in graphs.vertices:
        parts = _default_shards(vertices) if shards is None else whole("shards", shards, 1, 10**6)
        questions += [shared | {"vertices": vertices, "part": [at, parts]} for at in range(parts)]

    answers = runner.run(shared["game"], _count, questions)
    counts: Counter[str] = Counter()
    others: dict[str, Counter[Any]] = {name: Counter() for name in COUNTED}
    kept: list[str] = []
    versions: dict[int, str] = {}
    for index, question in enumerate(questions):
        answer = answers[index]
        if (known := versions.setdefault(question["vertices"], answer["geng"])) != answer["geng"]:
            raise RunError(
                f"the shards come from {known} and from {answer['geng']}, whose classes may "
                "overlap; give all workers one geng, and use a new store"
            )
        counts.update(answer["counts"])
        for name, counter in others.items():
            counter.update(dict(answer.get(name, ())))
        kept += answer["kept"]
    first, second, draw, unknown = (counts[winner] for winner in WINNERS)
    merged: Any = {name: dict(sorted(counter.items())) for name, counter in others.items()}
    return Census(first, second, draw, unknown, kept=kept, **merged)

"""A table, split by cell."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from .. import _batch, _table
from .._errors import InputError
from .._position import restore
from .._registry import Game, game_named
from .._result import result_from
from .._results import Results
from .._settings import Limits, turned_on
from .._table import Table
from ._shards import Cluster, Runner, game_in, portable_game, portable_rules
from ._store import Json

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _solve_cell(question: Json, limits: Limits) -> Json:
    results = _table.table(
        game_in(question),
        question["family"],
        skip_errors=True,
        **question["wanted"],
        **question["rules"],
        **limits,
    ).results
    return {
        "complete": not results.errors and all(result.limit is None for result in results),
        "results": [[result.to_dict(), *result.position._portable()] for result in results],
        "errors": [error.cause for error in results.errors],
    }


def table(
    game: str | Game,
    family: str,
    /,
    *,
    nimber: bool = False,
    largest: bool = False,
    outcome: bool = False,
    value: bool = False,
    length: bool = False,
    mean: bool = False,
    temperature: bool = False,
    atomic_weight: bool = False,
    starts: Literal["all"] | None = None,
    skip_errors: bool = False,
    **settings: Unpack[Cluster],
) -> Table:
    """As `lastmove.table`. Tables share their cells, so a wider one solves only those it adds."""
    runner = Runner(settings)
    played = game_named(game)
    family = _table.with_ranges(family, played, runner.rules)
    shown = turned_on(
        largest=largest,
        nimber=nimber,
        outcome=outcome,
        value=value,
        length=length,
        mean=mean,
        temperature=temperature,
        atomic_weight=atomic_weight,
    )
    wanted = {"nimber": False, "largest": False} | _table.asked_for(shown)
    shared: Json = {
        "kind": "cell",
        **portable_game(game),
        "rules": portable_rules(game, runner.rules),
        "wanted": wanted | {"starts": starts},
        "theory": runner.theory,
    }
    # A mistake shows here, before a cluster is started or waited for.
    _batch.solve_many(game, [], **shared["wanted"], **shared["rules"])
    # The last cells are mostly the hardest, and are best begun first.
    members = _table.members_of(family)
    questions = [shared | {"family": member} for member in reversed(members)]

    answers = runner.run(played.name, _solve_cell, questions)
    results, cells, errors = [], [], []
    for cell, member in enumerate(members):
        answer = answers[len(members) - 1 - cell]
        errors += [InputError(cause, member) for cause in answer["errors"]]
        for record, *position in answer["results"]:
            results.append(result_from(record, restore(*position)))
            cells.append(cell)
    if errors and not skip_errors:
        raise errors[0]
    return Table(family, _table.quantity_of(played, shown), Results(results, errors), cells)

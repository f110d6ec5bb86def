"""Tests a reduction on many positions."""

from __future__ import annotations

import os
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, cast

from . import _core, _sources
from ._errors import InputError
from ._formula import FORMULA_GAME
from ._gadgets import Gadget
from ._position import Position, read
from ._reduce import Chain, construction_of, links_of, source_games, source_position
from ._registry import Game, game_named
from ._settings import LIMIT_KEYS, Limits, Rules, flag, options_of, refuse_unknown, reporter, whole
from ._sources import Source
from ._stream import items_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

Reduction = Callable[[Position], Source]


class Depth(NamedTuple):
    """The lengths of the sources' games, if the winner hurries and the loser delays.

    Unless `exact`, some are only lower bounds.
    """

    least: int
    mean: float
    most: int
    exact: bool


@dataclass(frozen=True)
class Check:
    """What `check` found. It is true if some positions were checked, and all of them agreed.

    Attributes:
        first, second: The source positions by winner.
        wrong: Those on which the winners differ, a promise is broken or the function failed.
        unknown: Those with a side that was not solved within the limits.
        counterexample: A wrong source position, shrunk as far as single steps go; or None.
        reason: What is wrong with it.
        undecided: The first hundred unknown positions.
        depth: That of graphs or deals that were drawn at random; else None.
    """

    checked: int
    first: int
    second: int
    wrong: int
    unknown: int
    counterexample: Position | None
    reason: str | None
    undecided: list[Position] = field(repr=False)
    depth: Depth | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.checked > 0 and self.wrong == 0 and self.unknown == 0


def _guarded(function: Reduction) -> Callable[[_core.Position], _core.Position | str]:
    """A failure becomes a reason, so that the position that causes it is shrunk and shown."""

    def call(source: _core.Position) -> _core.Position | str:
        try:
            return Position(function(Position._of(source)))._playable()
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = os.path.dirname(__file__) + os.sep
            places = [frame for frame in frames if not frame.filename.startswith(own)]
            place = f" ({places[-1].filename}:{places[-1].lineno})" if places else ""
            reason = f"{type(error).__name__}: {error}{place}"
            return reason.encode(errors="backslashreplace").decode()

    return call


def _given(
    positions: Source, games: Sequence[str | Game], rules: Rules
) -> Iterator[_core.Position]:
    for item in items_of(positions):
        held: Iterable[Source] = [item]
        if _sources.is_text(item):
            held = read(games[0] if len(games) == 1 else None, item)
        for each in held:
            position = source_position(games, each, rules) if games else Position(each, **rules)
            yield position._playable()


def check(
    reduction: Chain | Reduction | Iterable[str | Gadget | Reduction],
    positions: Source = None,
    /,
    *,
    source: str | Game | None = None,
    flips: bool = False,
    count: int | None = None,
    seed: int = 1,
    exhaustive: bool = False,
    misere: bool = False,
    variables: int | None = None,
    clauses: int | None = None,
    vertices: int | None = None,
    height: int | None = None,
    cards: int | None = None,
    as_printed: bool = False,
    lengths: str = "",
    expand: bool = False,
    distinct: bool = False,
    **limits: Unpack[Limits],
) -> Check:
    """Solves source positions and their reductions, each on its own, and compares the winners.

    >>> check("qbf-to-dir", count=20).wrong
    0

    Args:
        reduction: Names or a Gadget as for `reduce`, a function from a Position to a Position, or a
            list of the former that ends with a function. The function runs on the calling thread,
            and an exception from it counts as a wrong answer.
        positions: The source positions. By default they are drawn at random.
        source: The source game, or "sat". A function needs it, unless the positions name it.
        flips: The function means to swap the winners, or to negate the score.
        count, seed: How many positions to draw, 100 by default, and which.
        exhaustive: Take all positions up to the size.
        misere: The source positions are misère.
        variables, clauses, vertices, height, cards: Their size.

    The other keywords are those of `reduce`, and `Limits`.
    """
    refuse_unknown(limits, LIMIT_KEYS)
    options = _core.CheckOptions()
    options.limits = options_of(limits)
    options.seed = whole("seed", seed, 0, 2**64 - 1)
    options.exhaustive = flag("exhaustive", exhaustive)
    if source == "sat":
        options.game = "sat"
    elif source is not None:
        options.set_game(game_named(source))
    sizes = {"variables": variables, "clauses": clauses, "vertices": vertices}
    for name, size in (sizes | {"height": height, "cards": cards, "count": count}).items():
        if size is not None:
            setattr(options, name, whole(name, size, 1, 2**31 - 1))

    links = [reduction] if callable(reduction) else links_of(reduction)
    function = cast(Reduction, links.pop()) if links and callable(links[-1]) else None
    chain, construction = construction_of(links, as_printed, lengths, expand, distinct)
    games: Sequence[str | Game] = [FORMULA_GAME if source == "sat" else source] if source else []
    if flips and function is None:
        raise InputError("flips is for a function; a built-in reduction knows whether it does")
    if links or function is None:
        games = games or source_games(chain, construction)
    elif as_printed or lengths or expand or distinct:
        raise InputError("as_printed, lengths, expand and distinct are for built-in reductions")
    elif source is None and positions is None:
        raise InputError("name the game that the function takes, as in source='qbf'")

    if positions is None:
        options.misere = flag("misere", misere)
    else:
        options.positions = given = list(_given(positions, games, {"misere": misere}))
        if not given:
            raise InputError("there is no position to check")

    if function is None:
        found = _core.check_chain(chain, construction, options, reporter(limits))
    else:
        own = _guarded(function), flag("flips", flips)
        found = _core.check_function(chain, construction, *own, options, reporter(limits))
    worst = found.counterexample
    return Check(
        *(found.checked, found.first, found.second, found.wrong, found.unknown),
        Position._of(worst.position) if worst else None,
        worst.reason if worst else None,
        [Position._of(each.position) for each in found.undecided],
        Depth(*found.depth) if found.depth else None,
    )

"""The built-in reductions."""

from __future__ import annotations

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from . import _core, _graphs, _sources
from ._errors import InputError
from ._gadgets import Gadget
from ._notation import Move
from ._position import Player, Position, Winner
from ._registry import Game, game_named
from ._settings import Rules, Settings, flag, options_of, reporter, settled, split, text
from ._sources import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack

Chain = str | Gadget | Iterable[str | Gadget]


def links_of(chain: object) -> list[object]:
    return [chain] if isinstance(chain, str) or not isinstance(chain, Iterable) else list(chain)


def construction_of(
    chain: object, as_printed: bool, lengths: str, expand: bool, distinct: bool
) -> tuple[str, _core.ReduceOptions]:
    """The names with commas between them, and the options, which hold any gadget after those."""
    construction = _core.ReduceOptions()
    links = links_of(chain)
    if links and isinstance(last := links[-1], Gadget):
        construction.set_gadget(last._core)
        links.pop()
    if any(isinstance(link, Gadget) for link in links):
        raise InputError("a chain has one gadget, after all its names")
    construction.as_printed = flag("as_printed", as_printed)
    construction.lengths = text("lengths", lengths)
    construction.expand = flag("expand", expand)
    construction.distinct = flag("distinct", distinct)
    return ",".join(text("a reduction's name", link) for link in links), construction


def source_games(chain: str, construction: _core.ReduceOptions) -> list[str | Game]:
    games = _core.source_games(chain, construction)
    return [Game(rules) if rules else name for name, rules in games]


def source_position(games: Sequence[str | Game], source: Source, rules: Rules) -> Position:
    """A graph that names no game is read for the first of these that it fits."""
    if len(games) == 1:
        return Position(games[0], source, **rules)
    rules = settled(rules)
    if isinstance(source, io.IOBase):
        source = _sources.content_of(source)
    elif isinstance(source, Iterator):
        source = list(source)
    if _graphs.is_sage(source):
        source = _graphs.from_sage(source)
    is_position = isinstance(source, Position)
    bare = source._start if is_position else _sources.one_position(source, None, rules)[0]
    fitting = [game for game in games if not bare.directed or game_named(game).takes_arcs]
    return Position(bare.game or (fitting or games)[0], source, **rules)


def reduce(
    names: Chain,
    source: Source,
    /,
    *,
    as_printed: bool = False,
    lengths: str = "",
    expand: bool = False,
    **rules: Unpack[Rules],
) -> Position:
    """Runs one of the `reductions`, or several one after another. The last may be a `Gadget`.

    >>> reduce("qbf-to-dif", "p cnf 2 1\\ne 1 0\\na 2 0\\n1 2 2 0").game
    'dif'

    In the result, `meta["flips"]` says whether the winners are swapped, and each node's "role"
    names its gadget. The rules are those of the source, but `distinct` is for the result.

    Args:
        as_printed: Build a paper's faulty original.
        lengths: Edge geography: "compact" or "paper", and changes such as "paper,L=2S".
        expand: Edge geography: write each path out in full.
    """
    distinct = rules.pop("distinct", False)
    chain, construction = construction_of(names, as_printed, lengths, expand, distinct)
    position = source_position(source_games(chain, construction), source, rules)
    return Position._of(_core.reduce(chain, position._whole, construction))


class Step(NamedTuple):
    """A move on a reduced position, and what it stands for.

    `literal` is set if the move makes it true, and `clause`, from 1, if the move is about it.
    """

    move: Move
    player: Player
    meaning: str
    role: str
    literal: int | None
    clause: int | None


@dataclass(frozen=True)
class Explanation:
    """A whole game on a reduced position. With `abridged`, a step may stand for a whole path."""

    position: Position
    winner: Winner
    steps: list[Step]
    abridged: bool
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text.rstrip()


def explain(
    names: Chain,
    source: Source,
    /,
    *,
    opening: str | Iterable[Move] = (),
    as_printed: bool = False,
    lengths: str = "",
    expand: bool = False,
    **settings: Unpack[Settings],
) -> Explanation:
    """Reduces, and plays the result as the proof does, after any `opening` moves on it.

    The keywords are those of `reduce`, and `Limits` for the search of the source.
    """
    rules, limits = split(settings)
    distinct = rules.pop("distinct", False)
    chain, construction = construction_of(names, as_printed, lengths, expand, distinct)
    start = source_position(source_games(chain, construction), source, rules)._whole
    spelt: list[str] = []
    if opening:
        spelt = Position._of(_core.reduce(chain, start, construction))._follow("opening", opening)[
            0
        ]
    core, line, described = _core.explain(
        chain, start, construction, spelt, options_of(limits), reporter(limits)
    )
    position, record = Position._of(core), json.loads(line)
    steps = [
        Step(
            position._notation.decode(step["move"]),
            *(step.get(key) for key in Step._fields[1:]),
        )
        for step in record["steps"]
    ]
    return Explanation(position, record["winner"], steps, record["line"] is None, described)

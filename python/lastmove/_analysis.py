"""Looking back at a game, and at durak hands."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._notation import Move
from ._position import NOTHING, Player, Position, Winner, position_of
from ._settings import Rules, Settings, options_of, reporter, split
from ._sources import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ReviewedMove(NamedTuple):
    """A move and who wins after it. If it changed the result, `better` would have held it."""

    move: Move
    player: Player
    winner: Winner | None
    better: Move | None


@dataclass(frozen=True)
class Review:
    """Who wins before a line of play, and after each move. `limit` is as in `Result`.

    In a game for a score, `scores` has that of best play before the line, and after each move.
    """

    winner: Winner | None
    moves: list[ReviewedMove]
    limit: str | None
    scores: list[int | None] | None = None


def review(
    game: Source,
    source: Source = NOTHING,
    /,
    *,
    line: str | Iterable[Move],
    **settings: Unpack[Settings],
) -> Review:
    """Replays a line of any game, as moves or as typed, and finds each mistake in it.

    >>> review("node-kayles", "path:3", line=[0, 2]).moves[0].better
    1
    """
    rules, limits = split(settings)
    position = position_of(game, source, rules)
    spelt = json.dumps(position._follow("line", line)[0])
    record = json.loads(_core.review(position._whole, spelt, options_of(limits), reporter(limits)))
    decode = position._notation.decode
    moves = [
        ReviewedMove(
            decode(each["move"]),
            each["player"],
            each["winner"],
            None if each["better"] is None else decode(each["better"]),
        )
        for each in record["review"]
    ]
    scores = [each.get("score") for each in (record, *record["review"])]
    has_scores = position.score is not None
    return Review(record["winner"], moves, record.get("limit"), scores if has_scores else None)


def explain_hands(deal: Source, /, **rules: Unpack[Rules]) -> dict[str, Any]:
    """The weaknesses and strong suits of two durak hands, and whether they decide the game.

    It is the object "explain" of `lastmove solve durak --explain --json`, and takes no search.
    """
    position = Position(deal if isinstance(deal, Position) else Position("durak", deal), **rules)
    facts: dict[str, Any] = json.loads(_core.explain_hands(position._playable()))
    return facts

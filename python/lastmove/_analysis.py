"""Looking back at a game, and at durak hands."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._notation import Move
from ._position import NOTHING, Player, Position, Winner, position_of
from ._settings import Rules, Settings, options_of, reporter, split, text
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

    At a limit, the first `unjudged` moves are not judged.

    In a game for a score, `scores` has that of best play before the line, and after each move.
    """

    winner: Winner | None
    moves: list[ReviewedMove]
    limit: str | None
    scores: list[int | None] | None = None
    unjudged: int = 0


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
    return Review(
        record["winner"],
        moves,
        record.get("limit"),
        scores if has_scores else None,
        record.get("unjudged", 0),
    )


class MoveCounts(NamedTuple):
    """In how many arrangements a move wins, draws and loses with open cards."""

    won: int
    drawn: int
    lost: int


@dataclass(frozen=True)
class Arrangements:
    """`moves` counts `solved` of the `total` arrangements, which is all unless `limit` is set."""

    to_move: Player
    unseen: list[str]
    total: int
    solved: int
    moves: dict[str, MoveCounts]
    limit: str | None


def count_arrangements(
    deal: Source,
    /,
    *,
    unseen: str | Iterable[str] = "",
    discarded: str | Iterable[str] = "",
    **settings: Unpack[Settings],
) -> Arrangements:
    """Solves a durak deal for each way to fill in its "?" cards, and counts each move's results.

    A "?" is any of the `unseen` cards, or else any card of the pack that is not named or
    `discarded`. The counts are results with open cards, not chances of winning with hidden ones.

    >>> count_arrangements("6H 9H / ? / 6S", unseen="7H 10H").moves["9H"]
    MoveCounts(won=1, drawn=0, lost=1)
    """
    rules, limits = split(settings)
    # Whether a move is legal depends on the arrangement, so the engine has to follow the line.
    after = rules.pop("after", None) or ""
    whole = _core.Position(_deal_of(deal, rules)._playable())
    whole.after += whole.split_moves(_typed("after", after))
    among, gone = _typed("unseen", unseen), _typed("discarded", discarded)
    found = _core.count_arrangements(whole, among, gone, options_of(limits), reporter(limits))
    record = json.loads(found)
    return Arrangements(
        record["to_move"],
        record["unseen"],
        record["arrangements"],
        record["solved"],
        {
            each["move"]: MoveCounts(each["won"], each["drawn"], each["lost"])
            for each in record["with_open_cards"]
        },
        record.get("limit"),
    )


def _typed(name: str, words: object) -> str:
    if isinstance(words, str) or not isinstance(words, Iterable):
        return text(name, words)
    return " ".join(text(name, word) for word in words)


def _deal_of(deal: Source, rules: Rules) -> Position:
    return Position(deal if isinstance(deal, Position) else Position("durak", deal), **rules)


def explain_hands(deal: Source, /, **rules: Unpack[Rules]) -> dict[str, Any]:
    """The weaknesses and strong suits of two durak hands, and whether they decide the game.

    It is the object "explain" of `lastmove solve durak --explain --json`, and takes no search.
    """
    facts: dict[str, Any] = json.loads(_core.explain_hands(_deal_of(deal, rules)._playable()))
    return facts

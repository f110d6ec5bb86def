"""The answer for one position."""

from __future__ import annotations

import base64
import html
import json
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from . import _core
from ._notation import Move, Node, Notation
from ._pictures import notebook_picture
from ._position import Player, Position, Winner, winner_of
from ._value import Outcome, Value, value_of


class _MoveValue(NamedTuple):
    move: Move
    winner: Winner | None
    nimber: int | None


class MoveValue(_MoveValue):
    """A move, and the winner and nimber of the position after it.

    In a game for a score, the attribute `score` has that of best play after the move. The
    attributes `value` and `length` are set if those were asked for.
    """

    score: int | None = None
    value: Value | None = None
    length: int | None = None

    def __repr__(self) -> str:
        if self.score is None:
            return super().__repr__()
        return f"MoveValue(move={self.move!r}, score={self.score})"


class Result:
    """What a search found. What was not asked for, or not reached within the limits, is None."""

    __slots__ = ("_core", "_notation", "_position")

    def __init__(
        self,
        core: _core.Result,
        position: Position | Callable[[], Position],
        notation: Notation | None = None,
    ) -> None:
        # A batch makes a position only when it is needed, which costs more than solving it did.
        self._core = core
        self._position = position
        self._notation = notation

    def _decode(self, spelt: str) -> Move:
        return (self._notation or self.position._notation).decode(spelt)

    @property
    def position(self) -> Position:
        """The position that was solved."""
        if not isinstance(self._position, Position):
            self._position = self._position()
        return self._position

    @property
    def name(self) -> str:
        """That of the position."""
        return self._core.name

    @property
    def game(self) -> str:
        """That of the position."""
        return self._core.game

    @property
    def winner(self) -> Winner | None:
        """One of "first", "second", "draw" and "unknown"; or None if there is a `score`.

        "first" moved first, before `after`.
        """
        return winner_of(self._core.winner)

    @property
    def score(self) -> int | None:
        """In a game for a score, that of best play."""
        return self._core.score

    @property
    def to_move(self) -> Player:
        """Whose turn it is after the position's moves."""
        return self._core.to_move or "first"

    @property
    def nimber(self) -> int | None:
        """The Sprague-Grundy value, or in misère play the misère nimber."""
        return self._core.nimber

    @property
    def side(self) -> Literal["Left", "Right"] | None:
        """In a partizan game, the side that wins."""
        left = _core.left_player(self.position._start)
        if left is None or self.winner not in ("first", "second"):
            return None
        return "Left" if self.winner == left else "Right"

    @property
    def outcome(self) -> Outcome | None:
        """Who wins: "L" or "R" whoever starts, "N" the player who starts, or "P" the other."""
        return self._core.outcome

    @property
    def value(self) -> Value | None:
        """The canonical form."""
        return value_of(self._core.value)

    @property
    def length(self) -> int | None:
        """The moves left when the winner hurries and the loser delays. A draw has none."""
        return self._core.length

    @property
    def move(self) -> Move | None:
        """A best move, or None if the player to move loses or has no move."""
        spelt = self._core.move
        return None if spelt is None else self._decode(spelt)

    @property
    def moves(self) -> list[MoveValue] | None:
        """The value of every legal move."""
        rows = self._core.moves
        if rows is None:
            return None
        values = []
        for move, winner, nimber, score, value, length in rows:
            values.append(MoveValue(self._decode(move), winner_of(winner), nimber))
            values[-1].score, values[-1].value, values[-1].length = score, value_of(value), length
        return values

    @property
    def line(self) -> list[Move] | None:
        """Best play to the end."""
        line = self._core.line
        return None if line is None else [self._decode(move) for move in line]

    @property
    def largest(self) -> int | None:
        """Placement games: the size of a largest legal set."""
        return self._core.largest

    @property
    def tokens(self) -> list[Node]:
        """Geography: where the tokens stand."""
        return self.position.tokens

    @property
    def method(self) -> str:
        """The theory that gave the answer, or "search"."""
        return self._core.method

    @property
    def limit(self) -> str | None:
        """Why some answer is missing: "time" or "memory"."""
        return self._core.limit or None

    @property
    def nodes(self) -> int:
        """How many states were searched."""
        return self._core.nodes

    @property
    def seconds(self) -> float:
        """How long the search took."""
        return self._core.seconds

    def to_dict(self) -> dict[str, Any]:
        """What `lastmove solve --json` prints, with moves in the game's notation."""
        record: dict[str, Any] = json.loads(self._core.json())
        return record

    def __reduce__(self) -> tuple[Any, ...]:
        return result_from, (self.to_dict(), self.position, self.value)

    def __str__(self) -> str:
        return self._core.text(self.position._whole).rstrip()

    def __repr__(self) -> str:
        keys = (
            "winner",
            "score",
            "nimber",
            "outcome",
            "value",
            "length",
            "move",
            "largest",
            "limit",
            "method",
        )
        shown = [f"{key}={value!r}" for key in keys if (value := getattr(self, key)) is not None]
        return f"<Result {' '.join(shown)}>"

    def _repr_html_(self) -> str | None:
        """The verdict goes with the picture, which marks nothing if the player to move loses."""
        picture = notebook_picture(self.position._whole, [self._core])
        if picture is None:
            return None
        source = "data:image/svg+xml;base64," + base64.b64encode(picture.encode()).decode()
        return f'<pre>{html.escape(str(self))}</pre><img alt="The position" src="{source}"/>'


_DERIVED = ("version", "mean", "temperature", "stops", "atomic_weight", "value_omitted")


def _value_in(record: Mapping[str, Any]) -> _core.Value | None:
    return _core.Value.read(record["value"]) if "value" in record else None


def result_from(
    record: Mapping[str, Any], position: Position, whole: Value | None = None
) -> Result:
    """The inverse of `Result.to_dict`, which leaves out a value that is too long."""
    core = _core.Result()
    if whole is not None:
        core.value = whole._core
    for key, value in record.items():
        if key == "moves":
            core.moves = [
                (
                    each["move"],
                    each["winner"] or "none",
                    each.get("nimber"),
                    each.get("score"),
                    _value_in(each),
                    each.get("length"),
                )
                for each in value
            ]
        elif key == "winner":
            core.winner = value or "none"
        elif key == "value":
            core.value = core.value or _value_in(record)
        elif key not in _DERIVED and value is not None:
            setattr(core, key, value)
    return Result(core, position)


def started_as(position: Position, result: _core.Result) -> Position:
    """The position with the tokens of a result that is for one of its starts."""
    if not result.tokens:
        return position
    core = _core.Position(position._whole)
    core.build_family()
    core.set_numbers("tokens", result.tokens)
    return Position._of(core, position._naming)

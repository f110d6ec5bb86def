"""One position, split by its first moves."""

from __future__ import annotations

import itertools
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .. import _core, _solve
from .._errors import LimitError
from .._position import NOTHING, Player, Position, Winner, position_of, restore
from .._result import Result, result_from
from .._settings import Limits, flag, options_of, whole
from .._sources import Source
from ._shards import Cluster, Runner
from ._store import Json

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MOST_SHARDS = 100_000
# Past this, nauty may take longer over the leaves than merging them would save.
_MOST_VERTICES_FOR_SYMMETRY = 512


def _solve_leaf(question: Json, limits: Limits) -> Json:
    position = restore(*question["position"])
    result = _solve.solve(position, nimber=question["nimber"], **limits)
    return {"complete": result.limit is None, "result": result.to_dict()}


@dataclass(frozen=True)
class Value:
    winner: Winner | None
    nimber: int | None = None
    score: int | None = None


@dataclass(eq=False)
class Branch:
    """A state with its moves; or else with the index of its shard, or with its value if it ends."""

    mover: Player
    moves: dict[str, Branch] = field(default_factory=dict)
    shard: int | None = None
    value: Value | None = None


class Tree:
    """The states up to some moves deep. Those that are the same game are one branch."""

    def __init__(self, root: Position, depth: int, nimber: bool, moves: bool) -> None:
        self.leaves: list[Position] = []
        self._nimber = nimber
        self._maximiser = scoring[1] if (scoring := root._state.scoring()) else None
        self._wants_all_moves = moves
        self._known: dict[tuple[int, bytes, int | None], Branch] = {}
        self._board = root._built
        is_small = len(root.nodes) <= _MOST_VERTICES_FOR_SYMMETRY
        self._by_symmetry = is_small and bool(
            (game := self._board.game) and game.merges_by_symmetry
        )
        self.root = self._grow(root, depth)

    def _key(self, position: Position) -> bytes:
        if not self._by_symmetry:
            return position.key
        return self._board.canonical_form(position._state)

    def _grow(self, position: Position, depth: int) -> Branch:
        key = (depth, self._key(position), position.score)
        if key in self._known:
            return self._known[key]
        branch = self._known[key] = Branch(position.to_move)
        if not position._state.moves():
            # With no move the nimber is 0, or in misère play 1.
            nimber = int(position.winner == position.to_move) if self._nimber else None
            branch.value = Value(position.winner, nimber, position.score)
        elif depth == 0:
            if len(self.leaves) == _MOST_SHARDS:
                raise LimitError(f"this depth makes over {_MOST_SHARDS:,} shards")
            branch.shard = len(self.leaves)
            self.leaves.append(position)
        else:
            for move in position._state.moves():
                state = position._state.clone()
                state.play(move)
                branch.moves[move] = self._grow(position._successor([move], state), depth - 1)
        return branch

    def needed(self, answers: Mapping[int, Json]) -> set[int]:
        """Settles what the answers settle, and returns the shards that may still change a value."""
        open_shards: dict[Branch, set[int]] = {}

        def visit(branch: Branch, in_full: bool = False) -> set[int]:
            if branch.value is not None and not in_full:
                return set()
            if branch not in open_shards:
                open_shards[branch] = self._settle(branch, answers, visit, in_full)
            return open_shards[branch]

        return visit(self.root, self._wants_all_moves)

    def _settle(
        self,
        branch: Branch,
        answers: Mapping[int, Json],
        visit: Callable[[Branch], set[int]],
        in_full: bool,
    ) -> set[int]:
        if branch.shard is not None:
            if branch.shard not in answers:
                return {branch.shard}
            result = answers[branch.shard]["result"]
            branch.value = Value(result["winner"], result.get("nimber"), result.get("score"))
            return set()
        waiting: set[int] = set().union(*map(visit, branch.moves.values()))
        values = [child.value for child in branch.moves.values() if child.value]
        won = any(value.winner == branch.mover for value in values)
        if waiting and (self._nimber or in_full or not won):
            return waiting
        branch.value = branch.value or self._combined(branch.mover, values)
        return set()

    def _combined(self, mover: Player, values: list[Value]) -> Value:
        winners = {value.winner for value in values}
        if self._maximiser and "unknown" not in winners:
            scores = [value.score for value in values if value.score is not None]
            return Value(None, score=max(scores) if mover == self._maximiser else min(scores))
        # An unknown move may win, so without a known win it leaves the whole unknown.
        order: list[Winner] = [mover, "unknown", "draw", "second" if mover == "first" else "first"]
        winner = next(each for each in order if each in winners)
        nimbers = {value.nimber for value in values}
        if not self._nimber or None in nimbers:
            return Value(winner)
        return Value(winner, next(least for least in itertools.count() if least not in nimbers))


def solve(
    game: Source,
    source: Source = NOTHING,
    /,
    *,
    depth: int = 1,
    nimber: bool = False,
    moves: bool = False,
    **settings: Unpack[Cluster],
) -> Result:
    """As `lastmove.solve`, with a shard for each position that is `depth` moves on.

    Shards that can no longer matter are stopped. Workers share no table, so together they search
    more nodes than one machine would. `time` is per shard.
    """
    started = time.perf_counter()
    runner = Runner(settings)
    position = position_of(game, source, runner.rules)
    nimber, moves = flag("nimber", nimber), flag("moves", moves)
    _core.check_options(position._whole, options_of({}, nimber=nimber))
    tree = Tree(position, whole("depth", depth, 1, 20), nimber, moves)
    shared = {"kind": "position", "nimber": nimber, "theory": runner.theory}
    questions = [shared | {"position": list(leaf._portable())} for leaf in tree.leaves]

    answers = runner.run(position.game or "", _solve_leaf, questions, tree.needed)
    root = tree.root
    assert root.value is not None
    values = {move: child.value for move, child in root.moves.items() if child.value}
    best = [
        move
        for move, value in values.items()
        if (value.winner, value.score) == (root.value.winner, root.value.score)
    ]
    has_a_best = best and root.value.winner in (root.mover, "draw", None)
    found = [answer["result"] for answer in answers.values()]
    record: Json = {
        "name": position.name,
        "game": position.game,
        "winner": root.value.winner,
        "to_move": root.mover if position.after else None,
        "nimber": root.value.nimber,
        "score": root.value.score,
        "move": best[0] if has_a_best else None,
        "nodes": sum(result["nodes"] for result in found),
        "seconds": time.perf_counter() - started,
    }
    if moves:
        record["moves"] = [{"move": move, **vars(value)} for move, value in values.items()]
    asked = [root.value, *(values.values() if moves else ())]
    if any(each.winner == "unknown" or (nimber and each.nimber is None) for each in asked):
        record["limit"] = next(result["limit"] for result in found if "limit" in result)
    return result_from(record, position)

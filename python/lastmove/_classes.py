"""Games that are given as a Python class with `moves`, `play` and `key`."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Any

from . import _core, _graphs
from ._errors import InputError
from ._notation import Move, Naming


def has_rules(thing: object) -> bool:
    """Whether it is such a class, or an object of one."""
    kind = thing if isinstance(thing, type) else type(thing)
    return all(callable(getattr(kind, name, None)) for name in ("moves", "play", "key"))


def _spelling(key: object) -> str:
    """The same text for equal keys, in whatever order a set holds its items, and for no others."""
    if type(key) is int or key is None or isinstance(key, str | bytes | float):
        return repr(key)
    if isinstance(key, tuple | list):
        items = ",".join(map(_spelling, key))
        return f"[{items}]" if isinstance(key, list) else f"({items})"
    if isinstance(key, Set):
        return f"{{{','.join(sorted(map(_spelling, key)))}}}"
    if isinstance(key, Mapping):
        return "dict" + _spelling(key.items())
    if isinstance(key, numbers.Integral):
        return str(int(key))
    raise InputError(
        "key() gives numbers and texts, or tuples, lists, sets and dicts of those, "
        f"not a value of type {type(key).__name__}"
    )


class _State:
    """One of the user's states, as the engine calls it. A move is spelt as its `repr`."""

    def __init__(self, state: Any, seen: dict[str, Move]) -> None:
        self._state = state
        self._seen = seen
        self._moves: dict[str, Move] | None = None

    def moves(self) -> dict[str, Move]:
        if self._moves is None:
            moves: dict[str, Move] = {}
            for move in self._state.moves():
                if (known := moves.setdefault(repr(move), move)) is not move and known != move:
                    raise InputError(f"two different moves have the repr {move!r}")
            self._seen.update(moves)
            self._moves = moves
        return self._moves

    def play(self, spelt: str) -> _State | None:
        """None if the move is not legal."""
        if spelt not in self.moves():
            return None
        after = self._state.play(self.moves()[spelt])
        if after is self._state or not has_rules(after):
            raise InputError("play() returns the state after the move, and leaves its own as it is")
        return _State(after, self._seen)

    def key(self) -> bytes:
        return _spelling(self._state.key()).encode()


@dataclass(frozen=True)
class ClassRules:
    first_state: Callable[[_core.Position, Naming], object]
    naming: Naming = field(default_factory=Naming)
    seen: dict[str, Move] = field(default_factory=dict)
    """Each move by its spelling, so that results give the user's own objects back."""

    def start(self, board: _core.Position) -> _State:
        return _State(self.first_state(board, self.naming), self.seen)


def game_of(thing: Any) -> _core.Game:
    """A class is called with each graph. An object is itself the start, on no board."""
    is_class = isinstance(thing, type)

    def first_state(board: _core.Position, naming: Naming) -> object:
        nodes = naming.nodes or board.labels or range(board.vertices)
        return thing(_graphs.to_networkx(board, nodes, naming, False)) if is_class else thing

    name = (thing if is_class else type(thing)).__name__
    return _core.class_game(
        name, getattr(thing, "impartial", None) is True, ClassRules(first_state)
    )


def with_naming(game: _core.Game, naming: Naming) -> _core.Game:
    """The same game, but a class gets its graph with the user's own nodes."""
    rules = _core.class_rules(game)
    if rules is None or naming.nodes is None:
        return game
    return _core.class_game(game.name, game.impartial, replace(rules, naming=naming, seen={}))


def fit_threads(game: _core.Game | None, options: _core.Options) -> None:
    """Python code runs on one thread at a time, so by default it gets only one."""
    if _core.class_rules(game) is not None:
        options.threads = options.threads or 1

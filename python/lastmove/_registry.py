"""The names that the engine knows, and the games that users write."""

from __future__ import annotations

import functools
from typing import Any

from . import _core
from ._errors import InputError
from ._settings import Path, file_name, text


class Game:
    """A game in the rule language. It stands wherever a game's name does.

    >>> Game("game pick\\nset S\\nmove v in V - S do S += v").name
    'pick'
    """

    def __init__(self, rules: str, /) -> None:
        self._core = _core.written_game(text("rules", rules))

    @classmethod
    def load(cls, path: Path, /) -> Game:
        """The game of a `.game` file."""
        game = cls.__new__(cls)
        game._core = _core.load_game(file_name("path", path))
        return game

    @property
    def name(self) -> str:
        """As its first statement gives it."""
        return self._core.name

    @property
    def rules(self) -> str:
        """Its text."""
        return self._core.rules

    def __eq__(self, other: object) -> bool:
        return self.rules == other.rules if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.rules,)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


def games() -> dict[str, str]:
    """Each game's name, with a line about it."""
    return _core.games()


def families() -> dict[str, str]:
    """How each family of graphs or deals is written, with a line about it."""
    return _core.families()


def formats() -> dict[str, str]:
    """Each file format's name, with a line about it."""
    return _core.formats()


def reductions() -> dict[str, str]:
    """Each reduction's name, with its games, status and source."""
    return _core.reductions()


_lookup = functools.cache(_core.game_named)


def game_named(name: object) -> _core.Game:
    if isinstance(name, Game):
        return name._core
    if not isinstance(name, str):
        raise InputError(f"the game comes first, by its name, and not a {type(name).__name__}")
    return _lookup(name.encode(errors="backslashreplace").decode())

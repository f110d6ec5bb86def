"""A state of any game."""

from __future__ import annotations

import io
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from . import _classes, _core, _graphs, _sources
from ._errors import InputError, moved
from ._notation import Move, Naming, Node, Notation
from ._pictures import notebook_picture
from ._registry import Game, game_named
from ._settings import Path, Rules, file_name, settled, text
from ._setup import moves_in, settings_in, setup_of
from ._sources import Source
from ._value import Value

if TYPE_CHECKING:
    import networkx as nx
    from typing_extensions import Unpack

Player = Literal["first", "second"]
Winner = Literal["first", "second", "draw", "unknown"]

NOTHING: Any = type("Nothing", (), {"__repr__": lambda _: "..."})()


def winner_of(name: Winner | Literal["none"]) -> Winner | None:
    return None if name == "none" else name


def game_from(given: object) -> _core.Game:
    """By its name, from a `Game`, or from a class with `moves`, `play` and `key`."""
    if isinstance(given, str):
        return game_named(given)
    if isinstance(given, _core.Game):
        return given
    is_class = isinstance(given, type) and _classes.has_rules(given)
    return _classes.game_of(given) if is_class else game_named(given)


def game_and_source(first: Source, second: Source) -> tuple[_core.Game | None, Source]:
    """The game may be left out, or be None, if the source names it."""
    if first is None and second is not NOTHING:
        first, second = second, NOTHING
    if second is not NOTHING:
        return game_from(first), second
    if isinstance(first, type | Game):
        name = first.name if isinstance(first, Game) else first.__name__
        raise InputError(f"{name} needs something to be played on, as a second argument")
    if _classes.has_rules(first):
        return _classes.game_of(first), {"vertices": 0, "edges": []}
    if isinstance(first, str) and first in _core.games():
        raise InputError(f"{first} needs something to be played on, as a second argument")
    return None, first


class Position:
    """A game's start and the moves played since. It never changes: `play` gives a new one.

    >>> start = Position("node-kayles", [("a", "b"), ("b", "c")])
    >>> start.play("a").moves()
    ['c']

    The source is a NetworkX graph, an edge list, a NumPy matrix, graph6, a family, two durak hands,
    a file, a file's content, a position's JSON as a dict, a `Value`, or another Position. The game
    may be left out if the source names it. The keywords are those of `Rules`.
    """

    # `play` shares the start, so that a step costs only what the move changes.
    _start: _core.Position
    _naming: Naming
    _played: tuple[str, ...] = ()

    def __init__(self, game: Source, source: Source = NOTHING, /, **rules: Unpack[Rules]) -> None:
        rules = settled(rules)
        game, source = game_and_source(game, source)
        if _graphs.is_sage(source):
            source = _graphs.from_sage(source)
        elif isinstance(source, io.IOBase):
            source = _sources.content_of(source)
        if isinstance(source, Value):
            source = Position._of(source._core.position())
        if isinstance(source, Position):
            self._copy(source, game, rules)
        else:
            self._start, self._naming = _sources.one_position(source, game, rules)
        # A position's own rules win over those of the library.
        if game and not ((own := self._start.game) and own.rules):
            self._start.game = _classes.with_naming(game, self._naming)
        self._apply(rules, source)

    def _copy(self, other: Position, game: _core.Game | None, rules: Rules) -> None:
        if game and other.game not in (None, game.name):
            raise InputError(f"this is a position of {other.game}, not of {game.name}")
        if game and (own := other._start.game) and own.rules != game.rules:
            raise InputError(f"this position has other rules than the given {game.name}")
        for key in ("directed", *_sources.FILE_KEYS):
            if key in rules:
                raise InputError(f"{key} is for reading a source, not for a Position")
        self._start, self._naming = _core.Position(other._whole), other._naming

    def _apply(self, given: Rules, graph: Source = None) -> None:
        """A text for a number on each vertex names an attribute: of `graph`, or else of a file."""
        if not given:
            self._start.check()
            return
        rules = given.copy()
        after = rules.pop("after", None)
        by_vertex = {
            name: self._by_vertex(setting, value, graph)
            for name, value in settings_in(rules).items()
            if (setting := self._notation.setting(name)).kind == "number_per_vertex"
        }
        if by_vertex:
            rules["settings"] = {**given.get("settings", {}), **by_vertex}
        if rules:
            setup_of(rules, self._notation).apply(self._start)
        self.__dict__.pop("_built", None)
        self._start.check()
        if after is not None:
            self._start.after += self._follow("after", after)[0]

    def _by_vertex(self, setting: _core.Setting, value: Any, graph: Source) -> Any:
        name, usual = setting.name, setting.usual
        if isinstance(value, str) and graph is not None and not _sources.is_text(graph):
            if not _graphs.is_networkx(graph):
                raise InputError(f"a {type(graph).__name__} has no attribute {value!r}")
            if not any(value in data for data in graph.nodes.values()):
                raise InputError(f"no node has the attribute {value!r}")
            value = {node: data[value] for node, data in graph.nodes.items() if value in data}
        if isinstance(value, Mapping):
            known = set(self.nodes)
            for node in value:
                if node not in known:
                    raise InputError(f"{name}: there is no node {node!r}")
            if usual is None and (lacking := [node for node in self.nodes if node not in value]):
                raise InputError(
                    f"{name} needs a number for every node, and {lacking[0]!r} has none"
                )
            return [value.get(node, usual) for node in self.nodes]
        if isinstance(value, Iterable) and not isinstance(value, str):
            value = list(value)
            if len(value) != len(self.nodes):
                raise InputError(f"there are {len(value)} {name} for {len(self.nodes)} nodes")
        return value

    def _follow(self, name: str, line: str | Iterable[Move]) -> tuple[list[str], _core.State]:
        """The line in the engine's spelling, and the state at its end."""
        state = self._playable().start()
        typed = isinstance(line, str)
        moves = self._start.split_moves(text(name, line)) if typed else moves_in(name, line)
        spelt = []
        for number, move in enumerate(moves, 1):
            try:
                spelt.append(state.play(move if typed else self._notation.encode(move, state)))
            except InputError as error:
                raise InputError(f"move {number}, {move!r}: {error.cause}") from None
        return spelt, state

    @classmethod
    def _of(cls, core: _core.Position, naming: Naming | None = None) -> Position:
        position = cls.__new__(cls)
        position._start, position._naming = core, naming or Naming()
        return position

    def _playable(self) -> _core.Position:
        self._require_game()
        return self._whole

    def _require_game(self) -> None:
        if not self._start.game:
            raise InputError("the graph has no game; name one, as the first argument")

    @property
    def _whole(self) -> _core.Position:
        if not self._played:
            return self._start
        whole = _core.Position(self._start)
        whole.after += self._played
        return whole

    @cached_property
    def _built(self) -> _core.Position:
        """The start, with the graph of its family."""
        if not self._start.family:
            return self._start
        built = _core.Position(self._start)
        built.build_family()
        return built

    @cached_property
    def _notation(self) -> Notation:
        return Notation(self._start.game, self._start, self._naming)

    @cached_property
    def _state(self) -> _core.State:
        return self._playable().start()

    @property
    def game(self) -> str | None:
        """None for a bare graph."""
        return game.name if (game := self._start.game) else None

    @property
    def name(self) -> str:
        """Its family, its graph6 line or the name that it came with; else empty."""
        return self._start.name

    @property
    def misere(self) -> bool:
        """Whether the player with no move wins."""
        return self._start.misere or bool((game := self._start.game) and game.fixes_misere)

    @property
    def meta(self) -> dict[str, Any]:
        """What it carries unread. From `reduce`: "reductions", "flips" and "added"."""
        meta: dict[str, Any] = json.loads(self._start.meta or "{}")
        return meta

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """In the order of a list of heights: by number if they are 0 to n-1, else as given."""
        return self._naming.nodes or tuple(self._built.labels or range(self._built.vertices))

    @property
    def prefix(self) -> list[tuple[Literal["e", "a"], int]]:
        """A formula's quantifiers, outermost first, with an "e" for each free variable."""
        bound = [(kind, variable) for kind, variable in self._formula()["prefix"]]
        free = {abs(literal) for clause in self.clauses for literal in clause}
        free -= {variable for _, variable in bound}
        return [("e", variable) for variable in sorted(free)] + bound

    @property
    def clauses(self) -> list[list[int]]:
        """A formula's clauses, as lists of signed variables."""
        clauses: list[list[int]] = self._formula()["clauses"]
        return clauses

    def _formula(self) -> dict[str, Any]:
        if not (game := self._start.game) or not game.on_formula:
            raise AttributeError(f"{self.game or 'a graph'} has no formula")
        return self.to_dict()

    @property
    def after(self) -> list[Move]:
        """The moves played so far."""
        if not self._start.after:
            return [self._notation.decode(move) for move in self._played]
        # Moves that were read may be in any spelling.
        start = _core.Position(self._start)
        start.after = []
        state = start.start()
        return [self._notation.decode(state.play(move)) for move in self._whole.after]

    @property
    def to_move(self) -> Player:
        """Whose turn it is. "first" is the player who was to move before any move was played."""
        return self._state.to_move()

    @property
    def winner(self) -> Winner | None:
        """Who has won, with no search. None while there is a move, and in a game for a score."""
        return None if self._state.moves() else winner_of(self._state.result())

    @property
    def score(self) -> int | None:
        """In a game for a score, the points so far."""
        return scoring[0] if (scoring := self._state.scoring()) else None

    @property
    def tokens(self) -> list[Node]:
        """Where the tokens stand now."""
        if (game := self._start.game) and game.rules:
            return [self.nodes[int(at)] for at in self._state.tokens()]
        if not self._start.after and not self._played:
            return [self.nodes[vertex] for vertex in self._start.numbers("tokens")]
        places = [self.nodes[at] if isinstance(at, int) else at for at in self._state.tokens()]
        return places[::-1] if any(self._start.numbers("mover")) else places

    @property
    def heights(self) -> dict[Node, int]:
        """Vertex geography: the height of each node now. A deleted node has 0."""
        if not (game := self._start.game) or not game.has_heights or game.rules:
            return {}
        moved_yet = self._start.after or self._played
        heights = self._state.vertex_numbers() if moved_yet else self._start.numbers("heights")
        return dict(zip(self.nodes, heights or [1] * len(self.nodes), strict=True))

    @property
    def key(self) -> bytes:
        """Of the positions that follow from one start, those with equal keys have one future."""
        return self._state.key()

    def moves(self) -> list[Move]:
        """Every legal move, by the plain rules."""
        return [self._notation.decode(move) for move in self._state.moves()]

    def play(self, *moves: Move) -> Position:
        """The position after these moves. An InputError says why one is illegal."""
        state = self._state.clone()
        spelt = [state.play(self._notation.encode(move, state)) for move in moves]
        return self._successor(spelt, state)

    def _successor(self, spelt: Iterable[str], state: _core.State) -> Position:
        successor = Position._of(self._start, self._naming)
        successor.__dict__.update(self.__dict__, _played=(*self._played, *spelt), _state=state)
        return successor

    def to_networkx(self) -> nx.Graph:
        """The graph at the start, as a multigraph if parallel edges count and it has some.

        Nodes may have a "role" and a "height", and edges a "word" and, for a path, its "slides".
        """
        game = self._start.game
        if game and not game.on_graph:
            raise InputError(f"{game.name} is not played on a graph")
        multigraph = game is None or game.multigraph
        return _graphs.to_networkx(self._built, self.nodes, self._naming, multigraph)

    def to_dict(self) -> dict[str, Any]:
        """Its JSON object, in which vertices are numbers and nodes are "labels"."""
        record: dict[str, Any] = json.loads(self.to_text())
        return record

    def to_text(self, format: str = "json") -> str:
        """The content of a file in one of the `formats`."""
        return self._whole.write(text("format", format))

    def save(self, path: Path, format: str | None = None) -> None:
        """Writes a file, by default in the format that its name stands for, or else as JSON."""
        name = file_name("path", path)
        _core.save(name, self.to_text(format or _core.format_of_file(name)).encode())

    def _portable(self) -> tuple[str, str]:
        return self._whole.json_without_family(), self._start.family

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (*self._portable(), self._naming)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        starts = (self._start, other._start)
        if any(_core.class_rules(each.game) or _core.is_boardless(each) for each in starts):
            return self._start is other._start and self._played == other._played
        return self.to_text() == other.to_text() and self.nodes == other.nodes

    def __hash__(self) -> int:
        return hash((self.game, self.name, *self._start.after, *self._played))

    def __repr__(self) -> str:
        start = self._start
        if start.game and (not start.game.on_graph or _core.is_boardless(start)):
            board = self.name or self.to_text().strip()
        else:
            board = start.family or f"{start.vertices} vertices, {start.edge_count} edges"
        after = " ".join([*start.after, *self._played])
        described = f"{self.game or 'graph'}: {board}" + (f" after {after}" if after else "")
        return f"<Position {described if len(described) < 200 else described[:200] + '...'}>"

    def _repr_svg_(self) -> str | None:
        return notebook_picture(self._whole)


def restore(record: str, family: str, naming: Naming | None = None) -> Position:
    """The inverse of `Position._portable`."""
    options = _core.ReadOptions()
    options.format = "json"
    core = _core.text_input(record.encode(), options).next()
    assert core is not None
    if family:
        core.family = family
    return Position._of(core, naming)


def position_of(game: Source, source: Source, rules: Rules) -> Position:
    """One that has a game."""
    is_ready = isinstance(game, Position) and source is NOTHING and not rules
    position: Position = game if is_ready else Position(game, source, **rules)
    position._require_game()
    return position


def read(game: Source, source: Source = NOTHING, /, **rules: Unpack[Rules]) -> Iterator[Position]:
    """The positions of a file, a file's content or a family of deals, one at a time.

    With no game, graphs come as positions whose `game` is None.
    """
    rules = settled(rules)
    game, source = game_and_source(game, source)
    if not _sources.is_text(source):
        raise InputError(f"read takes a file or a text, not a {type(source).__name__}")
    return _read(_sources.open_text(source, game, rules), rules)


def _read(opened: _core.Input, rules: Rules) -> Iterator[Position]:
    for core in _sources.positions_in(opened):
        position = Position._of(core)
        try:
            position._apply(rules)
        except InputError as error:
            raise moved(error, opened.name(), opened.line()) from None
        yield position


def sum_of(*parts: Source) -> Position:
    """The positions side by side: a move is a move in one of them. Left starts.

    >>> sum_of(Position("snort", "path:1"), "value:1").moves()
    ['1:0', '2:0']

    A part is a Position, a `Value`, or any source that names its game.
    """
    return Position._of(_core.sum_of([Position(part)._playable() for part in parts]))

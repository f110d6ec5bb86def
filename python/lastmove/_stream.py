"""Feeds any mix of sources to the engine's stream, which solves them in order."""

from __future__ import annotations

import bisect
import contextlib
import functools
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from . import _classes, _core, _graphs, _sources
from ._errors import InputError, moved, warn
from ._geng import Geng
from ._notation import Notation
from ._position import Position, Winner
from ._result import Result, started_as
from ._results import Columns, Results
from ._settings import Limits, Path, Rules, file_name, one_of, reporter, seconds
from ._setup import setup_of
from ._sources import Source
from ._value import Value

_MOST_WAITING = 1024


def is_one_source(source: Source) -> bool:
    is_graph = _graphs.is_networkx(source) or _graphs.is_matrix(source) or _graphs.is_sage(source)
    return (
        is_graph
        or _classes.has_rules(source)
        or _sources.is_text(source)
        or isinstance(source, Position | Mapping | Value)
    )


def items_of(sources: Source) -> Iterator[Source]:
    if is_one_source(sources):
        return iter([sources])
    if not isinstance(sources, Iterable):
        raise InputError(f"{sources!r} is not a source of positions, nor a list of them")
    return map(_sources.whole_line, sources) if isinstance(sources, io.IOBase) else iter(sources)


def starts_named(name: object, rules: Rules, *choices: str) -> _core.Starts:
    one_of("starts", name, None, *choices)
    if name is not None and "tokens" in rules:
        raise InputError("starts takes the place of tokens")
    return _core.Starts[str(name or "given")]


class Stream:
    def __init__(
        self,
        game: _core.Game | None,
        rules: Rules,
        limits: Limits,
        options: _core.Options,
        starts: _core.Starts,
        *,
        detail: _core.Detail = _core.Detail.everything,
        only: Sequence[str] = (),
        skip_errors: bool = False,
    ) -> None:
        self.game = game
        self.rules = rules
        _classes.fit_threads(game, options)
        self.core = _core.Stream(game, options, starts, detail, only, bool(skip_errors))
        self.errors: list[InputError] = []
        self._progress = reporter(limits)
        self._skips_errors = skip_errors
        self._keeps_positions = detail == _core.Detail.everything
        self._items = 0
        self._waiting: list[tuple[int, Position]] = []
        # For each feed: its first row, and the positions if they were made here.
        self._first_rows: list[int] = []
        self._given: list[list[Position] | None] = []

    @functools.cached_property
    def _setup(self) -> _core.Setup:
        """For positions that the engine reads itself."""
        if not self.game and not isinstance(self.rules.get("after", ""), str):
            raise InputError("name the game, or give `after` as a typed line")
        return setup_of(self.rules, Notation(self.game))

    @functools.cached_property
    def _graph6(self) -> _core.ReadOptions:
        rules = self.rules.copy()
        rules["format"] = rules.get("format") or "graph6"
        return _sources.read_options(self.game, rules)

    @contextlib.contextmanager
    def saving(self, checkpoint: Path | None, every: float | str) -> Iterator[None]:
        period = seconds("checkpoint_every", every)
        if checkpoint is None:
            yield
            return
        shared: Any = {key: self.rules.get(key, False) for key in ("misere", "distinct")}
        setup = setup_of(shared, Notation(self.game))
        self.core.use_checkpoint(file_name("checkpoint", checkpoint), period, setup)
        try:
            warn(self.core.take_warnings())
            yield
        except InputError:
            # The input may be another than the checkpoint's, which then stays as it is.
            raise
        except BaseException:
            self.core.finish(False)
            raise
        else:
            self.core.finish(True)
        finally:
            self.core.close_checkpoint()
        warn(self.core.take_warnings())

    def solve(self, sources: Source) -> None:
        # Options that fit no position are then an error even if there is none.
        self._feed(_core.list_input([]), _core.Setup())
        if isinstance(sources, Geng):
            with contextlib.closing(sources._blocks()) as blocks:
                for block in blocks:
                    self._solve_lines(_core.text_input(block, self._graph6), block.count(b"\n"))
        elif _sources.is_text(sources):
            self.solve_input(_sources.open_text(sources, self.game, self.rules))
        else:
            self._solve_items(items_of(sources))

    def solve_input(self, opened: _core.Input) -> None:
        self.errors += self._feed(opened, self._setup)

    def solve_positions(self, positions: list[Position]) -> None:
        """They have their rules already. The line of each result is its position's number."""
        opened = _core.list_input([position._whole for position in positions])
        self.errors += self._feed(opened, _core.Setup(), positions)

    def _solve_items(self, items: Iterator[Source]) -> None:
        # Items are converted as they come, since a generator may change what it gave before.
        while True:
            lines, count, other = _core.take_graph6(items, self._graph6)
            if not lines and not other:
                break
            if lines:
                self._solve_waiting()
                self._solve_lines(lines, count)
            for item in other:
                self._add(item)
        self._solve_waiting()

    def _add(self, item: Source) -> None:
        self._items += 1
        if isinstance(item, str) and item.isspace() and item.endswith("\n"):
            return
        try:
            if _sources.is_file(item):
                opened = _sources.open_text(item, self.game, self.rules)
            else:
                self._waiting.append((self._items, Position(self.game, item, **self.rules)))
                opened = None
        except InputError as error:
            self._fail(moved(error, line=self._items))
            return
        if opened or len(self._waiting) >= _MOST_WAITING:
            self._solve_waiting()
        if opened:
            self.solve_input(opened)

    def _fail(self, error: InputError) -> None:
        if not self._skips_errors:
            raise error from None
        self.errors.append(error)

    def _solve_lines(self, lines: _core.Input, count: int) -> None:
        numbers = range(self._items + 1, self._items + count + 1)
        self._items += count
        self._feed_items(lines, self._setup, numbers)

    def _solve_waiting(self) -> None:
        if not self._waiting:
            return
        numbers = [number for number, _ in self._waiting]
        positions = [position for _, position in self._waiting]
        self._waiting = []
        opened = _core.list_input([position._whole for position in positions])
        self._feed_items(opened, _core.Setup(), numbers, positions)

    def _feed_items(
        self,
        opened: _core.Input,
        setup: _core.Setup,
        numbers: range | list[int],
        positions: list[Position] | None = None,
    ) -> None:
        """Errors are placed by the items' numbers in the whole batch."""

        def placed(error: InputError) -> InputError:
            is_an_item = not error.file and 0 < error.line <= len(numbers)
            return moved(error, line=numbers[error.line - 1]) if is_an_item else error

        try:
            self.errors += map(placed, self._feed(opened, setup, positions))
        except InputError as error:
            raise placed(error) from None

    def _feed(
        self, opened: _core.Input, setup: _core.Setup, positions: list[Position] | None = None
    ) -> list[InputError]:
        if self._keeps_positions:
            self._first_rows.append(len(self.core))
            self._given.append(positions)
        self.core.feed(opened, setup, self._progress)
        warn([*opened.take_warnings(), *self.core.take_warnings()])
        return self.core.take_errors()

    def position_at(self, row: int) -> Position:
        result = self.core.result_at(row)
        given = self._given[bisect.bisect_right(self._first_rows, row) - 1]
        if given is not None:
            return started_as(given[self.core.line_at(row) - 1], result)
        core = self.core.position_at(row)
        if core is None:
            return Position(self.game, result.name, **self.rules)
        return started_as(Position._of(core), result)


class StreamResults(Results):
    """Results that stay in the engine, packed, until they are looked at."""

    def __init__(self, stream: Stream) -> None:
        super().__init__(errors=stream.errors)
        self._stream = stream
        self._numbered = Notation(stream.game) if stream.core.all_tiny() else None

    def __len__(self) -> int:
        return len(self._stream.core)

    def _at(self, index: int) -> Result:
        position = functools.partial(self._stream.position_at, index)
        return Result(self._stream.core.result_at(index), position, self._numbered)

    def __iter__(self) -> Iterator[Result]:
        return map(self._at, range(len(self)))

    @property
    def winners(self) -> list[Winner | None]:
        return self._stream.core.winners()

    @property
    def nimbers(self) -> list[int | None]:
        return self._stream.core.nimbers()

    def _columns(self) -> Columns:
        if self._numbered is None:
            return super()._columns()
        names, moves, nodes, times = self._stream.core.tiny_columns()
        decoded = {move: self._numbered.decode(move) for move in set(moves) if move}
        return {
            "name": names,
            "game": [game.name if (game := self._stream.game) else ""] * len(self),
            "winner": self.winners,
            "nimber": self.nimbers,
            "move": list(map(decoded.get, moves)),
            "method": ["search"] * len(self),
            "nodes": nodes,
            "seconds": times,
        }

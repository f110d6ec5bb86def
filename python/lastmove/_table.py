"""Values over the ranges of a family."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product, takewhile
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _core, _sources
from ._errors import Error, InputError, moved, warn
from ._pictures import MOST_NOTEBOOK_ITEMS
from ._position import Position, game_from, read
from ._registry import Game
from ._results import Results, import_pandas
from ._settings import Path, Rules, Settings, one_of, options_of, split, text, turned_on
from ._sources import Source
from ._stream import Stream, StreamResults, starts_named
from ._value import Value

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack


class Period(NamedTuple):
    """From `start` on, each value comes again `length` places later."""

    start: int
    length: int


def period(values: Iterable[object]) -> Period | None:
    """A guess at the period of a sequence, with `start` as an index; it proves nothing.

    It is None unless the periodic tail is a third of the sequence, and two periods and four more
    values long.
    """
    found = _core.guess_period([ascii(str(value)) for value in values])
    return None if found is None else Period(*found)


class Table(Mapping[Any, Any]):
    """Maps a parameter, or a pair of them, to its winner, score or other quantity.

    A value is "unknown" at a limit. A cell with several positions has a text of the first player's
    wins, draws and losses, such as "5/0/1". `results` has the `Result` of every position.
    """

    def __init__(
        self,
        family: str,
        quantity: str,
        results: Results,
        cells: Sequence[int],
        names: Sequence[str] = (),
    ) -> None:
        self.family = family
        self.quantity = quantity
        self.results = results
        self._cells = cells
        self._names = names
        self._core = _core.Table(family, quantity, names)
        for cell, result in zip(cells, results, strict=True):
            self._core.add(cell, result.position._whole, result._core)
        self._values: dict[Any, object] = {}
        for cell, (_, parameters) in enumerate(self._core.cells()):
            if value := self._core.value(cell):
                key = parameters[0] if len(parameters) == 1 else tuple(parameters)
                self._values[key] = self._read(value)

    def _read(self, cell: str) -> object:
        is_plain = re.fullmatch(r"unknown|none|\d+/\d+/\d+.*|.*\.\.\..*", cell)
        if self.quantity in ("value", "atomic_weight") and not is_plain:
            return Value(cell)
        if self.quantity in ("mean", "temperature") and not is_plain:
            return Fraction(cell)
        return int(cell) if cell.removeprefix("-").isdigit() else cell

    def __getitem__(self, key: Any) -> Any:
        return self._values[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def period(self) -> Period | None:
        """As the function `period`, for a table with one range. `start` is a parameter."""
        keys = list(self)
        if not all(isinstance(key, int) for key in keys):
            raise InputError("a period is for a table with one range")
        every = [parameters[0] for _, parameters in self._core.cells()]
        every = every[every.index(keys[0]) :] if keys else []
        found = period(
            takewhile("unknown".__ne__, (str(self.get(key, "unknown")) for key in every))
        )
        if found is None:
            return None
        return Period(every[found.start], every[found.length] - every[0])

    def to_text(self, format: Literal["text", "csv", "latex", "bfile"] = "text") -> str:
        """As `lastmove table --to FORMAT` prints it."""
        one_of("format", format, "text", "csv", "latex", "bfile")
        if format != "bfile":
            written: str = getattr(self._core, format)()
            return written
        if self._core.ranges() != 1:
            raise InputError("a b-file is one sequence, so it needs exactly one range")
        written, early_end = self._core.bfile()
        warn([early_end] if early_end else [])
        return written

    def to_pandas(self) -> pd.DataFrame:
        """The values, with the first range down the index and any second along the columns."""
        pandas = import_pandas()
        if self._core.ranges() < 2:
            return pandas.DataFrame({self.quantity: list(self.values())}, index=list(self))
        rows: dict[int, dict[int, Any]] = {}
        for (row, column), value in self.items():
            rows.setdefault(row, {})[column] = value
        return pandas.DataFrame.from_dict(rows, orient="index").sort_index(axis=1).convert_dtypes()

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.family, self.quantity, self.results, self._cells, self._names)

    def __repr__(self) -> str:
        return self.to_text().rstrip()

    def _repr_svg_(self) -> str | None:
        fits = self._core.ranges() == 2 and len(self) <= MOST_NOTEBOOK_ITEMS
        try:
            return _core.heat_map(self._core, "svg", _core.Look()).decode() if fits else None
        except Error:
            return None


def _typed_range(name: str, values: object) -> str:
    if not isinstance(values, range) or not values or values.step < 1 or values.start < 0:
        raise InputError(f"a range of {name} counts up, from 0 or more")
    return f"{values[0]}..{values[-1]}" + (f"..{values.step}" if values.step > 1 else "")


def with_ranges(family: str, game: _core.Game, rules: Rules) -> str:
    """Moves each range of a number, or of heights, from the settings to the end of the family."""
    family = text("family", family)
    settings = dict(rules.get("settings", {}))
    if isinstance(rules.get("heights"), range):
        settings["heights"] = rules.pop("heights")
    for name, value in list(settings.items()):
        if isinstance(value, range) and _core.setting_named(game, name).kind.startswith("number"):
            family += f" {name}={_typed_range(name, settings.pop(name))}"
            rules["settings"] = settings
    return family


def members_of(family: str) -> list[str]:
    """The family of each cell."""
    if not re.search("[:(]", text("family", family)):
        raise InputError(f"a table is of a family, such as 'grid:3x1..20', not of {family!r}")
    return [member for member, _ in _core.Table(text("family", family), "winner", ()).cells()]


def table(
    game: str | Game | type,
    family: Source,
    /,
    *ranges: range,
    nimber: bool = False,
    largest: bool = False,
    outcome: bool = False,
    value: bool = False,
    length: bool = False,
    mean: bool = False,
    temperature: bool = False,
    atomic_weight: bool = False,
    starts: Literal["all"] | None = None,
    skip_errors: bool = False,
    checkpoint: Path | None = None,
    checkpoint_every: float | str = 60,
    **settings: Unpack[Settings],
) -> Table:
    """Solves a family in which one or two whole numbers are ranges.

    >>> dict(table("node-kayles", "path:1..4", nimber=True))
    {1: 1, 2: 1, 3: 2, 4: 0}

    A range may also be that of a setting, as in `settings={"k": range(2, 5)}`. In place of the
    family there may be a function, followed by the range of each of its one or two arguments; or a
    file, whose positions are numbered from 1.

    The values are winners or scores, unless a flag such as `nimber` or `value` is set. With
    `skip_errors` a cell that is no valid position is left out. The other keywords are those of
    `solve_many`.
    """
    rules, limits = split(settings)
    played = game_from(game)
    if ranges and not callable(family):
        raise InputError("ranges follow a function; a family has its own, as in 'path:1..20'")
    is_family = not callable(family) and not _sources.is_file(family)
    if is_family:
        family = with_ranges(family, played, rules)
    shown = turned_on(
        largest=largest,
        nimber=nimber,
        outcome=outcome,
        value=value,
        length=length,
        mean=mean,
        temperature=temperature,
        atomic_weight=atomic_weight,
    )
    options = options_of(limits, **asked_for(shown))
    chosen = starts_named(starts, rules, "all")
    stream = Stream(played, rules, limits, options, chosen, skip_errors=skip_errors)
    names: list[str] = []
    if callable(family):
        positions = [Position(played, family(*each), **rules) for each in product(*ranges)]
        name = re.sub(r"\W", "", getattr(family, "__name__", "f"))
        family = f"{name}({','.join(_typed_range(name, each) for each in ranges)})"
    elif not is_family:
        positions = list(read(played, family, **rules))
        if not positions:
            raise InputError("there is no position in it", os.fsdecode(family))
        family, names = os.fsdecode(family), [position.name for position in positions]
    members = [] if names else members_of(family)

    def placed(error: InputError) -> InputError:
        return moved(error, members[error.line - 1]) if error.file == family and members else error

    try:
        with stream.saving(checkpoint, checkpoint_every):
            if is_family:
                stream.solve_input(_core.table_input(family, _sources.read_options(played, rules)))
            else:
                stream.solve_positions(positions)
    except InputError as error:
        raise placed(error) from None
    stream.errors = [placed(error) for error in stream.errors]
    cells = [stream.core.line_at(row) - 1 for row in range(len(stream.core))]
    return Table(family, quantity_of(played, shown), StreamResults(stream), cells, names)


def asked_for(shown: Iterable[str]) -> dict[str, bool]:
    """The flags of `solve` that give these quantities."""
    from_value = ("mean", "temperature", "atomic_weight")
    return {"value" if name in from_value else name: True for name in shown}


def quantity_of(game: _core.Game, shown: Iterable[str]) -> str:
    return next(iter(shown), "score" if game.for_score else "winner")

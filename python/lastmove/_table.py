"""Values over the ranges of a family."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _core, _sources
from ._errors import Error, InputError, moved, warn
from ._pictures import MOST_NOTEBOOK_ITEMS
from ._position import game_from
from ._registry import Game
from ._results import Results, import_pandas
from ._settings import Path, Rules, Settings, one_of, options_of, split, text, turned_on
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

    def __init__(self, family: str, quantity: str, results: Results, cells: Sequence[int]) -> None:
        self.family = family
        self.quantity = quantity
        self.results = results
        self._cells = cells
        self._core = _core.Table(family, quantity)
        for cell, result in zip(cells, results, strict=True):
            self._core.add(cell, result._core)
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
        known = 0
        while self.get(keys[0] + known if keys else None, "unknown") != "unknown":
            known += 1
        found = period(self[key] for key in keys[:known])
        return None if found is None else Period(keys[found.start], found.length)

    def to_text(self, format: Literal["text", "csv", "latex", "bfile"] = "text") -> str:
        """As `lastmove table --to FORMAT` prints it."""
        one_of("format", format, "text", "csv", "latex", "bfile")
        if format != "bfile":
            written: str = getattr(self._core, format)()
            return written
        if self.family.count("..") != 1:
            raise InputError("a b-file is one sequence, so it needs exactly one range")
        written, early_end = self._core.bfile()
        warn([early_end] if early_end else [])
        return written

    def to_pandas(self) -> pd.DataFrame:
        """The values, with the first range down the index and any second along the columns."""
        pandas = import_pandas()
        if self.family.count("..") < 2:
            return pandas.DataFrame({self.quantity: list(self.values())}, index=list(self))
        rows: dict[int, dict[int, Any]] = {}
        for (row, column), value in self.items():
            rows.setdefault(row, {})[column] = value
        return pandas.DataFrame.from_dict(rows, orient="index").sort_index(axis=1).convert_dtypes()

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.family, self.quantity, self.results, self._cells)

    def __repr__(self) -> str:
        return self.to_text().rstrip()

    def _repr_svg_(self) -> str | None:
        fits = self.family.count("..") == 2 and len(self) <= MOST_NOTEBOOK_ITEMS
        try:
            return _core.heat_map(self._core, "svg").decode() if fits else None
        except Error:
            return None


def with_ranges(family: str, game: _core.Game, rules: Rules) -> str:
    """Moves each range of a number from the settings to the end of the family."""
    family = text("family", family)
    settings = dict(rules.get("settings", {}))
    for name, value in rules.get("settings", {}).items():
        if isinstance(value, range) and _core.setting_named(game, name).kind == "number":
            if not value or value.step != 1 or value.start < 0:
                raise InputError(f"a range of {name} counts up by 1, from 0 or more")
            family += f" {name}={value[0]}..{value[-1]}"
            del settings[name]
            rules["settings"] = settings
    return family


def members_of(family: str) -> list[str]:
    """The family of each cell."""
    if ":" not in text("family", family):
        raise InputError(f"a table is of a family, such as 'grid:3x1..20', not of {family!r}")
    return [member for member, _ in _core.Table(text("family", family), "winner").cells()]


def table(
    game: str | Game | type,
    family: str,
    /,
    *,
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

    A range may also be that of a setting, as in `settings={"k": range(2, 5)}`.

    The values are winners or scores, unless a flag such as `nimber` or `value` is set. With
    `skip_errors` a cell that is no valid position is left out. The other keywords are those of
    `solve_many`.
    """
    rules, limits = split(settings)
    played = game_from(game)
    family = with_ranges(family, played, rules)
    members = members_of(family)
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

    def placed(error: InputError) -> InputError:
        return moved(error, members[error.line - 1]) if error.file == family else error

    try:
        with stream.saving(checkpoint, checkpoint_every):
            stream.solve_input(_core.table_input(family, _sources.read_options(played, rules)))
    except InputError as error:
        raise placed(error) from None
    stream.errors = [placed(error) for error in stream.errors]
    cells = [stream.core.line_at(row) - 1 for row in range(len(stream.core))]
    return Table(family, quantity_of(played, shown), StreamResults(stream), cells)


def asked_for(shown: Iterable[str]) -> dict[str, bool]:
    """The flags of `solve` that give these quantities."""
    from_value = ("mean", "temperature", "atomic_weight")
    return {"value" if name in from_value else name: True for name in shown}


def quantity_of(game: _core.Game, shown: Iterable[str]) -> str:
    return next(iter(shown), "score" if game.for_score else "winner")

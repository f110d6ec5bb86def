"""The answers for many positions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

from . import _core
from ._errors import Error, InputError, RunError
from ._pictures import notebook_picture
from ._position import Winner
from ._result import Result

if TYPE_CHECKING:
    import pandas as pd

Columns = dict[str, list[Any]]

_VALUES = ("score", "nimber", "outcome", "value", "length", "largest")
_OPTIONAL = ("tokens", *_VALUES, "moves", "line", "limit")
_ORDER = (
    *("name", "game", "tokens", "winner", *_VALUES, "move", "moves", "line"),
    *("method", "limit", "nodes", "seconds"),
)


def import_pandas() -> Any:
    try:
        import pandas
    except ImportError as error:
        raise RunError("this needs pandas; run: pip install pandas") from error
    return pandas


class Results(Sequence[Result]):
    """A sequence of `Result`, in the order of the input.

    `errors` holds what `skip_errors` passed over.
    """

    def __init__(self, results: Sequence[Result] = (), errors: Sequence[InputError] = ()) -> None:
        self._results = results
        self.errors = list(errors)

    def __len__(self) -> int:
        return len(self._results)

    def _at(self, index: int) -> Result:
        return self._results[index]

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> Results: ...
    def __getitem__(self, index: int | slice) -> Result | Results:
        if isinstance(index, slice):
            return Results([self._at(each) for each in range(len(self))[index]])
        return self._at(range(len(self))[index])

    @property
    def winners(self) -> list[Winner | None]:
        """That of each result. For a large batch this is much quicker than a loop."""
        return [result.winner for result in self]

    @property
    def nimbers(self) -> list[int | None]:
        """That of each result."""
        return [result.nimber for result in self]

    def _columns(self) -> Columns:
        results = list(self)
        return {key: [getattr(result, key) for result in results] for key in _ORDER}

    def to_pandas(self) -> pd.DataFrame:
        """A row for each result, and a column for each thing that some result has."""
        pandas = import_pandas()
        columns = self._columns()
        if "tokens" in columns:
            columns["tokens"] = [tuple(tokens) or None for tokens in columns["tokens"]]
        # Left to itself, pandas turns whole numbers into floats where one is missing.
        kinds = {"move": object, **dict.fromkeys(("score", "nimber", "length", "largest"), "Int64")}
        return pandas.DataFrame(
            {
                key: pandas.Series(columns[key], dtype=kinds.get(key))
                for key in _ORDER
                if key not in _OPTIONAL or any(each is not None for each in columns.get(key, ()))
            }
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Results, (list(self), self.errors)

    def __repr__(self) -> str:
        winners = [winner or "with a score" for winner in self.winners]
        counts = [f"{winners.count(each)} {each}" for each in sorted(set(winners))]
        return f"<Results: {', '.join(counts) or 'none'}>"

    def _board(self) -> _core.Position:
        """The graph whose starts these are, with no tokens."""
        boards = set()
        for result in self:
            board = _core.Position(result.position._whole)
            board.set_numbers("tokens", [])
            boards.add(board.json_without_family() if result._core.tokens else None)
            if len(boards) > 1 or None in boards:
                break
        if len(boards) != 1 or None in boards:
            raise InputError("results make one picture only if they are the starts of one graph")
        return board

    def _repr_svg_(self) -> str | None:
        try:
            return notebook_picture(self._board(), [result._core for result in self])
        except Error:
            return None

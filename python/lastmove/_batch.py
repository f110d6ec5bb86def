"""Solving and counting many positions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from . import _core
from ._errors import InputError
from ._position import NOTHING, game_and_source
from ._results import Results, import_pandas
from ._settings import Path, Settings, one_of, options_of, split, text
from ._sources import Source
from ._stream import Stream, StreamResults, starts_named

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

WINNERS = ("first", "second", "draw", "unknown")
COUNTED = ("nimbers", "scores", "outcomes", "values", "lengths")
Only = str | int | Sequence[str] | None


def conditions_of(only: Only) -> list[str]:
    if type(only) is int:
        return [str(only)]
    if isinstance(only, list | tuple):
        return [condition for each in only for condition in conditions_of(each)]
    if not (isinstance(only, str) and "=" in only):
        one_of("only", only, None, *WINNERS)
    return [] if only is None else [text("only", only)]


@dataclass(frozen=True)
class Census:
    """How many positions each player wins.

    Attributes:
        nimbers: The count of each nimber, if they were asked for.
        kept: With `only`, the positions that meet it, as graph6 or JSON.
        errors: What `skip_errors` passed over.
        scores: The count of each score, in a game for a score.
        outcomes: The count of each outcome class, if they were asked for.
        values: The same for canonical forms, by their notation.
        lengths: The same for the lengths of best play.
    """

    first: int
    second: int
    draw: int
    unknown: int
    nimbers: dict[int, int] = field(default_factory=dict)
    kept: list[str] = field(default_factory=list, repr=False)
    errors: list[InputError] = field(default_factory=list, repr=False, compare=False)
    scores: dict[int, int] = field(default_factory=dict)
    outcomes: dict[str, int] = field(default_factory=dict)
    values: dict[str, int] = field(default_factory=dict)
    lengths: dict[int, int] = field(default_factory=dict)

    @property
    def total(self) -> int:
        """How many positions were counted."""
        return self.first + self.second + self.draw + self.unknown + sum(self.scores.values())

    def to_pandas(self) -> pd.DataFrame:
        """One row, with a column for each count."""
        counts = {key: getattr(self, key) for key in ("total", *WINNERS)}
        for name in COUNTED:
            counts |= {f"{name[:-1]} {key}": count for key, count in getattr(self, name).items()}
        return import_pandas().DataFrame([counts])


def solve_many(
    game: Source,
    sources: Source = NOTHING,
    /,
    *,
    nimber: bool = False,
    moves: bool = False,
    line: bool = False,
    largest: bool = False,
    outcome: bool = False,
    value: bool = False,
    length: bool = False,
    starts: Literal["all"] | None = None,
    skip_errors: bool = False,
    checkpoint: Path | None = None,
    checkpoint_every: float | str = 60,
    **settings: Unpack[Settings],
) -> Results:
    """Solves each position of a file, of `geng`, or of an iterable of sources, on all cores.

    >>> solve_many("node-kayles", ["Ch", "Cl", "path:5"], nimber=True).nimbers
    [0, 0, 3]

    Args:
        starts: "all" gives a result for each start vertex, or each ordered pair of them.
        skip_errors: Go on after a bad position, and list it in the results' `errors`.

    The other keywords are those of `solve`. `time` is per position.
    """
    rules, limits = split(settings)
    game, sources = game_and_source(game, sources)
    options = options_of(
        limits,
        nimber=nimber,
        moves=moves,
        line=line,
        largest=largest,
        outcome=outcome,
        value=value,
        length=length,
    )
    chosen = starts_named(starts, rules, "all")
    stream = Stream(game, rules, limits, options, chosen, skip_errors=skip_errors)
    with stream.saving(checkpoint, checkpoint_every):
        stream.solve(sources)
    return StreamResults(stream)


def census(
    game: Source,
    sources: Source = NOTHING,
    /,
    *,
    nimber: bool = False,
    outcome: bool = False,
    value: bool = False,
    length: bool = False,
    only: Only = None,
    starts: Literal["all", "some", "every"] | None = None,
    skip_errors: bool = False,
    checkpoint: Path | None = None,
    checkpoint_every: float | str = 60,
    **settings: Unpack[Settings],
) -> Census:
    """Counts the winners or scores of many positions, in constant memory.

    >>> census("node-kayles", ["Ch", "Cl", "path:5"]).second
    2

    Args:
        nimber: Count the nimbers too.
        outcome: Count the outcome classes too. `value` and `length` do the same for theirs.
        only: Keep, in `Census.kept`, the positions with this winner or score, or that meet a
            condition such as "nimber=5" or "value=^*", or all of a list of conditions.
        starts: A graph counts as "first" if the first player wins from "some" start, or from
            "every" start. With "all", each start counts as a position.

    The sources and the other keywords are those of `solve_many`.
    """
    rules, limits = split(settings)
    game, sources = game_and_source(game, sources)
    if nimber and starts in ("some", "every"):
        raise InputError(f"starts={starts!r} gives a graph a winner, but no nimber")
    stream = Stream(
        game,
        rules,
        limits,
        options_of(limits, nimber=nimber, outcome=outcome, value=value, length=length),
        starts_named(starts, rules, "all", "some", "every"),
        detail=_core.Detail.counts if only is None else _core.Detail.lines,
        only=conditions_of(only),
        skip_errors=skip_errors,
    )
    with stream.saving(checkpoint, checkpoint_every):
        stream.solve(sources)
    counts, others = stream.core.counts(), stream.core.other_counts()
    nimbers = {value: count for value, count in enumerate(stream.core.nimber_counts()) if count}
    first, second, draw, unknown = (counts[winner] for winner in WINNERS)
    return Census(
        first,
        second,
        draw,
        unknown,
        nimbers,
        stream.core.kept,
        stream.errors,
        stream.core.score_counts(),
        others.get("outcome", {}),
        others.get("value", {}),
        {int(moves): count for moves, count in others.get("length", {}).items() if moves != "none"},
    )

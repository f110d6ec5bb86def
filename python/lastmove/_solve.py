"""Solving one position."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _classes, _core, _sources
from ._errors import InputError, moved, warn
from ._position import NOTHING, position_of
from ._result import Result
from ._settings import (
    Path,
    Settings,
    file_name,
    options_of,
    reporter,
    seconds,
    split,
)
from ._sources import Source
from ._stream import Stream

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    game: Source,
    source: Source = NOTHING,
    /,
    *,
    nimber: bool = False,
    moves: bool = False,
    line: bool = False,
    largest: bool = False,
    outcome: bool = False,
    value: bool = False,
    length: bool = False,
    proof: Path | None = None,
    checkpoint: Path | None = None,
    checkpoint_every: float | str = 60,
    **settings: Unpack[Settings],
) -> Result:
    """Who wins, and with which move.

    >>> solve("upr", [("a", "x"), ("x", "y"), ("b", "y")], tokens=["a", "b"], time=60).winner
    'second'

    The game and source are as for `Position`, and the other keywords are `Rules` and `Limits`.
    The call gives up the GIL, and Ctrl-C stops it.

    Args:
        nimber: Find the nimber too. For impartial games, in either play.
        moves: Find the value of every move.
        line: Find best play to the end.
        largest: Find the size of a largest legal set. For placement games.
        outcome: Find the outcome class. For games with no draw.
        value: Find the canonical form, as a `Value`. For normal play.
        length: Find how many moves best play lasts, which `line` then follows.
        proof: A file to write a proof to, for `verify`. At a limit none is written.
        checkpoint: A file in which to save the search, and from which to resume it.
        checkpoint_every: The time between saves.
    """
    rules, limits = split(settings)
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
    _core.set_reading_limits(options)
    try:
        position = position_of(game, source, rules)
    finally:
        _core.set_reading_limits(None)
    _classes.fit_threads(position._start.game, options)
    if proof is not None:
        path = file_name("proof", proof)
        saved = b"" if checkpoint is None else file_name("checkpoint", checkpoint)
        given = game if source is NOTHING else source
        _core.require_separate(_sources.path_of(given), saved, path, b"")
        period = seconds("checkpoint_every", checkpoint_every)
        core, warnings = _core.prove(
            position._whole, options, path, saved, period, reporter(limits)
        )
        warn(warnings)
        return Result(core, position)
    if checkpoint is None:
        return Result(_core.solve(position._whole, options, reporter(limits)), position)
    stream = Stream(position._start.game, {}, limits, options, _core.Starts.given)
    try:
        with stream.saving(checkpoint, checkpoint_every):
            stream.solve(position)
    except InputError as error:
        raise (error if error.file else moved(error)) from None
    return Result(stream.core.result_at(0), position)

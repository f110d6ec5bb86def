"""Pictures of the engine's own positions and results."""

from __future__ import annotations

from collections.abc import Sequence

from . import _core
from ._errors import Error

# A notebook shows a value unasked, so that must not wait for a long layout.
MOST_NOTEBOOK_ITEMS = 2000


def picture(
    position: _core.Position, results: Sequence[_core.Result], format: str, look: _core.Look
) -> bytes:
    if _core.is_boardless(position) and not (results and results[0].value):
        options = _core.Options()
        options.value = True
        results = [_core.solve(position, options, None)]
    if len(results) == 1 and results[0].moves is None and not results[0].tokens:
        results = [_with_best_move(results[0])]
    return _core.draw(position, results, format, look)


def _with_best_move(result: _core.Result) -> _core.Result:
    """A result without the value of every move still knows that of its own."""
    marked = _core.Result(result)
    if marked.move is not None:
        marked.moves = [(marked.move, marked.winner, None, marked.score, None, None)]
    return marked


def notebook_picture(position: _core.Position, results: Sequence[_core.Result] = ()) -> str | None:
    """None makes the notebook show the text instead."""
    try:
        fits = position.size() <= MOST_NOTEBOOK_ITEMS
        return picture(position, results, "svg", _core.Look()).decode() if fits else None
    except Error:
        return None

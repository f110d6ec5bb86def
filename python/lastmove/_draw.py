"""Pictures, in files and in notebooks."""

from __future__ import annotations

from typing import Literal

from . import _core
from ._errors import Error, InputError
from ._position import Position
from ._result import Result
from ._results import Results
from ._settings import Path, file_name, one_of
from ._sources import Source, path_of
from ._table import Table

# A notebook shows a value unasked, so that must not wait for a long layout.
_MOST_NOTEBOOK_ITEMS = 2000


def _board_of(results: Results) -> Position:
    boards = set()
    for result in results:
        board = _core.Position(result.position._whole)
        board.tokens = []
        boards.add(board.json_without_family() if result._core.tokens else None)
        if len(boards) > 1 or None in boards:
            break
    if len(boards) != 1 or None in boards:
        raise InputError("results make one picture only if they are the starts of one graph")
    return Position._of(board)


def _subject_of(subject: Source) -> tuple[Position, list[Result]]:
    if isinstance(subject, Results):
        return _board_of(subject), list(subject)
    if isinstance(subject, Result):
        return subject.position, [subject]
    return Position(subject), []


def _picture(position: Position, results: list[Result], format: str) -> bytes:
    cores = [result._core for result in results]
    if len(cores) == 1 and cores[0].moves is None and not cores[0].tokens:
        cores = [_with_best_move(results[0])]
    return _core.draw(position._whole, cores, format)


def _with_best_move(result: Result) -> _core.Result:
    """A result without the value of every move still knows that of its own."""
    marked = _core.Result(result._core)
    if marked.move is not None:
        marked.moves = [(marked.move, marked.winner, None)]
    return marked


def draw(
    subject: Source,
    path: Path | None = None,
    /,
    *,
    format: Literal["svg", "png", "pdf", "tikz"] | None = None,
) -> bytes:
    """A picture, as the content of a file, which is also written to any `path`.

    The subject is a Position or any source of one; a Result, whose moves are marked by value; the
    Results of `starts="all"`; or a Table, as a heat map. The format goes by the path, or is SVG.
    Graphs that are no boards need Graphviz, and PNG and PDF need rsvg-convert.
    """
    one_of("format", format, None, "svg", "png", "pdf", "tikz")
    name = None if path is None else file_name("path", path)
    chosen = format or ("svg" if name is None else _core.picture_format_of(name))
    if not chosen:
        raise InputError(f"{path!s} does not end in .svg, .png, .pdf, .tex or .tikz; give format")
    _core.require_separate(path_of(subject), b"", b"", name or b"")
    if isinstance(subject, Table):
        content = _core.heat_map(subject._core, chosen)
    else:
        content = _picture(*_subject_of(subject), chosen)
    if name is not None:
        _core.save(name, content)
    return content


def notebook_picture(subject: Position | Result | Results | Table) -> str | None:
    """None makes the notebook show the text instead."""
    try:
        if isinstance(subject, Table):
            fits = subject.family.count("..") == 2 and len(subject) <= _MOST_NOTEBOOK_ITEMS
            return draw(subject).decode() if fits else None
        position, results = _subject_of(subject)
        if position._start.size() > _MOST_NOTEBOOK_ITEMS:
            return None
        return _picture(position, results, "svg").decode()
    except Error:
        return None

"""Pictures, in files and in notebooks."""

from __future__ import annotations

from typing import Literal

from . import _core
from ._errors import InputError
from ._gadgets import Gadget
from ._pictures import picture
from ._position import Position
from ._result import Result
from ._results import Results
from ._settings import Path, file_name, flag, one_of, text
from ._sources import Source, path_of
from ._table import Table
from ._value import Thermograph, Value


def _subject_of(subject: Source) -> tuple[_core.Position, list[_core.Result]]:
    if isinstance(subject, Results):
        return subject._board(), [result._core for result in subject]
    if isinstance(subject, Result):
        return subject.position._whole, [subject._core]
    return Position(subject)._whole, []


def draw(
    subject: Source,
    path: Path | None = None,
    /,
    *,
    format: Literal["svg", "png", "pdf", "tikz"] | None = None,
    width: str | None = None,
    legend: bool = True,
    math_labels: bool = False,
) -> bytes:
    """A picture, as the content of a file, which is also written to any `path`.

    The subject is a Position or any source of one; a Result, whose moves are marked by value; the
    Results of `starts="all"`; a Table, as a heat map; a Value, as its thermograph; or a Gadget, as
    the trees of its own game. The format goes by the path, or is SVG.
    Graphs that are no boards need Graphviz, and PNG and PDF need rsvg-convert.

    Args:
        width: Such as "12cm". A wider picture shrinks to it.
        math_labels: Set names such as v_1 as mathematics.
    """
    one_of("format", format, None, "svg", "png", "pdf", "tikz")
    look = _core.Look()
    look.legend, look.math_labels = flag("legend", legend), flag("math_labels", math_labels)
    if width is not None:
        look.set_width(text("width", width))
    name = None if path is None else file_name("path", path)
    chosen = format or ("svg" if name is None else _core.picture_format_of(name))
    if not chosen:
        raise InputError(f"{path!s} does not end in .svg, .png, .pdf, .tex or .tikz; give format")
    _core.require_separate(path_of(subject), b"", b"", name or b"")
    if isinstance(subject, Value | Thermograph):
        content = _core.thermograph(
            (subject if isinstance(subject, Value) else subject.value)._core, chosen, look
        )
    elif isinstance(subject, Table):
        content = _core.heat_map(subject._core, chosen, look)
    elif isinstance(subject, Gadget):
        content = _core.draw_gadget(subject._core, chosen, look)
    else:
        content = picture(*_subject_of(subject), chosen, look)
    if name is not None:
        _core.save(name, content)
    return content

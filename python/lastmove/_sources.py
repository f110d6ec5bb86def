"""Opens whatever may be given as the source of positions."""

from __future__ import annotations

import json
import numbers
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from . import _core, _graphs
from ._errors import InputError, moved, warn
from ._notation import Naming
from ._settings import Rules, flag, text

# A Position, a NetworkX or Sage graph, an edge list, a NumPy matrix, a position's dict, a path, or
# a text: a family, graph6, two hands, a file's name or a file's content.
Source = Any

_FILE_FLAGS = (
    "keep_accents",
    "header",
    "merge_reversed",
    "merge_names",
    "count_weights",
    "split_edges",
    "ignore_counts",
)
# The keywords that say how to read a file.
FILE_KEYS = ("format", "encoding", "names", "columns", *_FILE_FLAGS)


def is_text(source: Source) -> bool:
    return isinstance(source, (str, bytes)) or hasattr(source, "__fspath__")


def is_file(source: Source) -> bool:
    return isinstance(source, os.PathLike) or (is_text(source) and os.path.exists(source))


def path_of(source: Source) -> bytes:
    """A path to the file that the source names or has open, or b"" if there is none."""
    if is_text(source):
        return os.fsencode(source) if is_file(source) else b""
    try:
        return b"/dev/fd/%d" % source.fileno()
    except (AttributeError, OSError, ValueError):
        return b""


def whole_line(line: Source) -> Source:
    """A line of an open file. One of sparse6 that is cut short would be another graph."""
    data = line.encode(errors="replace") if isinstance(line, str) else line
    if re.fullmatch(rb"(>>sparse6<<)?[:;][?-~]*", data):
        raise InputError("the last sparse6 line has no line end, so it may be cut short")
    return line


def content_of(file: Any) -> bytes:
    """What is left of an open file. The line end marks it as content, and not a name."""
    content = file.read()
    data = content.encode(errors="surrogateescape") if isinstance(content, str) else content
    return bytes(data) if b"\n" in data else whole_line(bytes(data)) + b"\n"


def read_options(game: _core.Game | None, rules: Rules) -> _core.ReadOptions:
    options = _core.ReadOptions()
    options.game = game
    options.format = text("format", rules.get("format", ""))
    options.encoding = text("encoding", rules.get("encoding", ""))
    options.names_attribute = text("names", rules.get("names", ""))
    options.directed = flag("directed", rules.get("directed", False))
    for key, value in rules.items():
        if key in _FILE_FLAGS:
            setattr(options, key, flag(key, value))
    columns = rules.get("columns", ())
    if isinstance(columns, str) or not isinstance(columns, Iterable):
        columns = [columns]
    options.columns = [text("columns", str(column)) for column in columns]
    if isinstance(heights := rules.get("heights"), str):
        options.heights_attribute = text("heights", heights)
    return options


def open_text(source: Source, game: _core.Game | None, rules: Rules) -> _core.Input:
    options = read_options(game, rules)
    try:
        data = os.fsencode(source)
    except UnicodeError as error:
        raise InputError(f"the source is not valid text: {error}") from None
    if isinstance(source, os.PathLike):
        if not os.path.exists(data):
            raise InputError(f"there is no file {os.fspath(source)!r}")
        # A path is a file even if it is named like a family.
        return _core.open_input(data if b"/" in data else b"./" + data, options)
    if not options.format and _core.is_graph6(data):
        options.format = "graph6"
    if _core.is_graph6(data) and options.format in ("graph6", "sparse6", "g6", "s6"):
        return _core.text_input(data + b"\n", options)
    if b"\n" in data or re.match(rb'\s*\{\s*"', data):
        return _core.text_input(data, options)
    if data == b"-":
        raise InputError("'-' is for the command line; pass sys.stdin, or sys.stdin.read()")
    if options.format and not is_file(data):
        looks_like_file = re.fullmatch(rb"\S*\.\w+|\S*/\S*", data)
        if not looks_like_file:
            return _core.text_input(data, options)
    try:
        return _core.open_input(data, options)
    except InputError as error:
        if not re.fullmatch(rb"&?[?-~]+", data.strip()) or is_file(data):
            raise
        raise InputError(f"{error.cause} (nor has it the length of a graph6 line)") from None


def positions_in(opened: _core.Input) -> Iterator[_core.Position]:
    while True:
        position = opened.next()
        warn(opened.take_warnings())
        if position is None:
            return
        yield position


def _plain(value: object) -> object:
    if isinstance(value, numbers.Integral):
        return int(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise InputError(f"a position cannot hold {value!r}")


def from_record(record: Mapping[str, Any], game: _core.Game | None) -> _core.Position:
    options = _core.ReadOptions()
    options.game = game
    options.format = "json"
    try:
        line = json.dumps(dict(record), default=_plain, allow_nan=False)
        (position,) = positions_in(_core.text_input(line.encode(), options))
    except InputError as error:
        raise moved(error) from None
    except (TypeError, ValueError) as error:
        raise InputError(f"the position is not JSON: {error}") from None
    return position


def one_position(
    source: Source, game: _core.Game | None, rules: Rules
) -> tuple[_core.Position, Naming]:
    """Of the rules, only those about reading count."""
    if is_text(source):
        found = positions_in(open_text(source, game, rules))
        position = next(found, None)
        if position is None:
            raise InputError("the source holds no position")
        if next(found, None) is not None:
            raise InputError("the source holds several positions; use solve_many or read")
        return position, Naming()
    for key in rules:
        if key in FILE_KEYS:
            raise InputError(f"{key} is for files, not for a {type(source).__name__}")
    directed = flag("directed", rules["directed"]) if "directed" in rules else None
    record: _graphs.Record | _core.Position
    if _graphs.is_networkx(source):
        record, naming = _graphs.from_networkx(source, directed)
    elif _graphs.is_matrix(source):
        record, naming = (
            _graphs.from_matrix(source, directed, not game or game.multigraph),
            Naming(),
        )
    elif isinstance(source, Mapping):
        record = dict(source) if directed is None else {"directed": directed, **source}
        return from_record(record, game), Naming()
    elif isinstance(source, Iterable):
        arcs = bool(game and game.directed) if directed is None else directed
        record, naming = _graphs.from_edge_list(source, arcs)
    else:
        raise InputError(f"{source!r} is not a graph, a position, a family or a file")
    if game and not game.on_graph:
        hint = "; see lastmove.qbf" if game.on_formula else ""
        raise InputError(f"{game.name} is not played on a graph{hint}")
    return record if isinstance(record, _core.Position) else from_record(record, game), naming

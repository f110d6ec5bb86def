"""Rules given as keywords, in the form that the engine puts into each position."""

from __future__ import annotations

import json
import numbers
from collections.abc import Iterable, Mapping
from typing import Any

from . import _core
from ._errors import InputError
from ._notation import Notation
from ._settings import SETTING_KEYS, Rules, flag, text, whole


def _items(setting: _core.Setting, given: object, things: str) -> list[Any]:
    name = setting.name
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        hint = "; solve_many takes starts='all'" if given == "all" else f", such as [{given!r}]"
        raise InputError(f"{name} is a list of {things}{hint}")
    if setting.kind == "vertex_list" and isinstance(given, set | frozenset) and len(given) > 1:
        raise InputError(f"{name} is a list, not a set: the first belongs to the first player")
    return list(given)


def _numbers(setting: _core.Setting, given: object) -> list[int]:
    if isinstance(given, Mapping):
        raise InputError(f"{setting.name} by node are for one position; give a list, by vertex")
    listed = list(given) if isinstance(given, Iterable) else [given]
    return [whole(f"each of {setting.name}", each, setting.least, setting.most) for each in listed]


def _typed(setting: _core.Setting, value: object, notation: Notation) -> str:
    """As the command line would take it."""
    name = setting.name
    match setting.kind:
        case "flag":
            return "on" if flag(name, value) else "off"
        case "number":
            return str(whole(name, value, setting.least, setting.most))
        case "vertex_set" | "vertex_list":
            return json.dumps([notation.label(node) for node in _items(setting, value, "nodes")])
        case "edge_set":
            return json.dumps([notation.edge(edge) for edge in _items(setting, value, "edges")])
        case "number_per_vertex":
            return json.dumps(_numbers(setting, value))
        case "text_per_edge":
            texts = _items(setting, value, "texts")
            return json.dumps([json.dumps(text(name, each)) for each in texts])
    is_plain = value is None or isinstance(value, numbers.Integral)
    return text(name, str(value).lower() if is_plain else value)


def settings_in(rules: Rules) -> dict[str, Any]:
    """Those that have a keyword of their own, and the others."""
    own = {key: value for key, value in rules.items() if key in SETTING_KEYS}
    return own | dict(rules.get("settings", {}))


def setup_of(rules: Rules, notation: Notation) -> _core.Setup:
    """Heights that name an attribute are left to the reader."""
    setup = _core.Setup()
    setup.misere = flag("misere", rules.get("misere", False))
    setup.settings = {
        name: _typed(notation.setting(name), value, notation)
        for name, value in settings_in(rules).items()
        if not (name == "heights" and isinstance(value, str))
    }
    if isinstance(after := rules.get("after", ""), str):
        setup.after = text("after", after)
    elif moves := moves_in("after", after):
        setup.after = json.dumps([notation.encode(move) for move in moves])
    return setup


def moves_in(name: str, line: object) -> list[Any]:
    if not isinstance(line, Iterable):
        raise InputError(f"{name} is a list of moves, such as [{line!r}], or a typed line")
    return list(line)

"""The keyword arguments that many functions share, and their checks."""

from __future__ import annotations

import difflib
import math
import numbers
import os
import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypedDict, cast

from . import _core
from ._errors import InputError

Path = str | os.PathLike[str]


class Progress(NamedTuple):
    """How far a call has come: the nodes of its current search, and the positions answered."""

    seconds: float
    nodes: int
    positions: int


class Rules(TypedDict, total=False):
    """The keywords that complete a position, and those that say how to read its source."""

    misere: bool
    tokens: Iterable[Hashable]
    chosen: Iterable[Hashable]
    heights: int | Iterable[int] | Mapping[Any, int] | str
    mover: int
    distinct: bool
    after: str | Iterable[Hashable]
    trump: str | int | None
    threshold: int | None
    cap: bool
    transfer: bool
    hand: int
    first_five: bool
    pack: int
    settings: Mapping[str, Any]
    directed: bool
    format: str
    encoding: str
    names: str
    keep_accents: bool
    header: bool
    columns: str | int | Iterable[str | int]
    merge_reversed: bool
    merge_names: bool
    count_weights: bool
    split_edges: bool
    ignore_counts: bool


class Limits(TypedDict, total=False):
    """The keywords that bound a search. At a limit the winner is "unknown"."""

    time: float | str | None
    memory: int | str | None
    threads: int | None
    theory: bool
    progress: Callable[[Progress], object] | None


class Settings(Rules, Limits, total=False):
    """`Rules` and `Limits` together."""


# The settings that games declare with an option of their own. `Rules` only gives them their types.
SETTING_KEYS = {
    each.name: each
    for each in _core.standard_settings()
    if each.option and each.name.isidentifier()
}
RULE_KEYS = frozenset([*Rules.__annotations__, *SETTING_KEYS])
LIMIT_KEYS = frozenset(Limits.__annotations__)
_ALL_KEYS = RULE_KEYS | LIMIT_KEYS

_SECONDS = {"": 1, "ms": 1e-3, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}
_BYTES = {"": 1, "b": 1} | {
    prefix + suffix: 1024**power
    for power, prefix in enumerate("kmgt", 1)
    for suffix in ("", "b", "ib")
}


def refuse_unknown(given: Iterable[str], known: Collection[str]) -> None:
    for key in given:
        if key not in known:
            near = ["tokens"] if key == "start" else difflib.get_close_matches(key, known, 1)
            hint = f"; did you mean {near[0]!r}?" if near and near[0] in known else ""
            raise TypeError(f"unexpected keyword argument {key!r}{hint}")


def _reusable(given: Mapping[str, Any]) -> dict[str, Any]:
    """None leaves a keyword out, unless it is a typed value, as in `trump=None`."""
    return {
        key: list(value) if isinstance(value, Iterator) else value
        for key, value in given.items()
        if value is not None or (key in SETTING_KEYS and SETTING_KEYS[key].kind == "text")
    }


def settled(rules: Mapping[str, Any]) -> Rules:
    """Checks the keywords. Iterators become lists, so that the rules can be applied again."""
    if not rules:
        return {}
    refuse_unknown(rules, RULE_KEYS)
    given = dict(rules)
    named = given.pop("settings", None)
    if not isinstance(named, Mapping | None):
        raise InputError(f"settings is a dict from names to values, not {named!r}")
    others: dict[str, Any] = {}
    for name, value in (named or {}).items():
        if text("a setting's name", name) in SETTING_KEYS and given.get(name) is not None:
            raise InputError(f"the setting {name!r} is given twice")
        (given if name in SETTING_KEYS else others)[name] = value
    given = _reusable(given) | ({"settings": _reusable(others)} if others else {})
    return cast(Rules, given)


def split(settings: Settings) -> tuple[Rules, Limits]:
    if not settings:
        return {}, {}
    refuse_unknown(settings, _ALL_KEYS)
    rules = {key: value for key, value in settings.items() if key in RULE_KEYS}
    limits = {key: value for key, value in settings.items() if key in LIMIT_KEYS}
    return settled(rules), cast(Limits, limits)


def whole(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, numbers.Integral) and least <= int(value) <= most:
        return int(value)
    raise InputError(f"{name} is a whole number from {least} to {most}, not {value!r}")


def flag(name: str, value: object) -> bool:
    """A text such as "false" would otherwise count as true."""
    if isinstance(value, (int, numbers.Number)) or type(value).__name__.startswith("bool"):
        return bool(value)
    raise InputError(f"{name} is True or False, not {value!r}")


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} is a text, not {value!r}")
    return value.encode(errors="backslashreplace").decode()


def one_of(name: str, value: object, *choices: str | None) -> None:
    if value not in choices:
        raise InputError(f"{name} is one of {', '.join(map(repr, choices))}, not {value!r}")


def file_name(name: str, value: object) -> bytes:
    """To the engine "" and "-" are the standard streams, which are not ours to use."""
    path = os.fsencode(value) if isinstance(value, str | bytes | os.PathLike) else b""
    if path in (b"", b"-") or b"\0" in path:
        raise InputError(f"{name} is the name of a file, not {value!r}")
    return path


def _amount(name: str, value: object, units: Mapping[str, float], examples: str) -> float:
    amount = math.nan
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        amount = float(value)
    elif isinstance(value, str):
        match = re.fullmatch(r"(\d+\.?\d*|\.\d+) *([a-z]*)", value.strip().lower())
        if match and match[2] in units:
            amount = float(match[1]) * units[match[2]]
    if not 0 < amount <= 1e18:
        raise InputError(f"{name} is an amount above 0, such as {examples}, not {value!r}")
    return amount


def seconds(name: str, value: object) -> float:
    return _amount(name, value, _SECONDS, "60, '500ms' or '2h'")


def turned_on(**flags: bool) -> dict[str, bool]:
    return {name: True for name, value in flags.items() if flag(name, value)}


def options_of(limits: Limits, **wanted: bool) -> _core.Options:
    """`wanted` are flags of `solve`, such as nimber and moves."""
    options = _core.Options()
    for name, value in wanted.items():
        if value is not False:
            setattr(options, name, flag(name, value))
    if not limits:
        return options
    options.theory = flag("theory", limits.get("theory", True))
    if (threads := limits.get("threads")) is not None:
        options.threads = whole("threads", threads, 1, 4096)
    if (time := limits.get("time")) is not None and time != math.inf:
        options.time = seconds("time", time)
    if (memory := limits.get("memory")) is not None:
        options.memory = int(_amount("memory", memory, _BYTES, "2**30 or '4G'"))
        if options.memory < 1 << 16:
            raise InputError(f"memory={memory!r} is under 64K; is a unit missing?")
    return options


def reporter(limits: Limits) -> Callable[[float, int, int], object] | None:
    progress = limits.get("progress")
    if progress is None:
        return None
    if not callable(progress):
        raise InputError(f"progress is a function, not {progress!r}")
    return lambda *so_far: progress(Progress(*so_far))

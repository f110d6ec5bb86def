"""Reductions that are one small graph, and the search for them."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _core
from ._errors import InputError, warn
from ._registry import Game, game_named
from ._settings import (
    LIMIT_KEYS,
    Limits,
    Path,
    file_name,
    flag,
    options_of,
    refuse_unknown,
    reporter,
    seconds,
    text,
    whole,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Gadget:
    """A small graph, a copy of which replaces each vertex or each arc of a position.

    It is made from its JSON, as a text or a dict. `reduce` and `check` take it in place of a name.

    >>> Gadget.load("dir-to-uir3").to_dict()["heights"]
    [1, 3, 2, 1, 1, 1]
    """

    def __init__(self, data: str | Mapping[str, Any], /) -> None:
        if isinstance(data, Mapping):
            try:
                data = json.dumps(dict(data), default=lambda value: value.tolist())
            except (AttributeError, TypeError, ValueError) as error:
                raise InputError(f"a gadget holds only what JSON can: {error}") from None
        self._core = _core.parse_gadget(text("a gadget", data))

    @classmethod
    def _of(cls, core: _core.Gadget) -> Gadget:
        gadget = cls.__new__(cls)
        gadget._core = core
        return gadget

    @classmethod
    def load(cls, path: Path, /) -> Gadget:
        """The gadget of a file, or of a built-in reduction such as "dir-to-uif"."""
        return cls._of(_core.gadget_named(file_name("path", path)))

    def save(self, path: Path, /) -> None:
        """Writes the file that `load` and `--gadget` read."""
        _core.save(file_name("path", path), self.to_json().encode() + b"\n")

    def to_json(self) -> str:
        """One line."""
        return self._core.json()

    def to_dict(self) -> dict[str, Any]:
        """The keys of its JSON."""
        data: dict[str, Any] = json.loads(self.to_json())
        return data

    def explain(self) -> GadgetExplanation:
        """Its own game from each port. `draw(gadget)` is a picture of the trees of play."""
        record, described = _core.explain_gadget(self._core)
        return GadgetExplanation(json.loads(record)["ports"], described)

    def __eq__(self, other: object) -> bool:
        return self.to_json() == other.to_json() if isinstance(other, Gadget) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[Any, ...]:
        return Gadget, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<Gadget of {self._core.text()}>"


@dataclass(frozen=True)
class GadgetExplanation:
    """`ports` has a dict for each port, as in `lastmove gadget explain --json`."""

    ports: list[dict[str, Any]]
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text.rstrip()


@dataclass(frozen=True)
class GadgetSearch:
    """What `find_gadgets` found. As a text, it says what was ruled out.

    Attributes:
        passed: The gadgets that passed every test, smallest first. Passing is not proof.
        undecided: Those that failed no test, but had one that was not solved within the limits.
        candidates: For each number of vertices, how many were tried.
        tests: How many tests each gadget in `passed` has passed.
        complete: False if a limit ended the search.
    """

    passed: list[Gadget]
    undecided: list[Gadget]
    candidates: dict[int, int]
    tests: int
    complete: bool
    _text: str = field(repr=False)

    @classmethod
    def _of(cls, found: _core.FindResult) -> GadgetSearch:
        sizes = found.sizes
        return cls(
            [Gadget._of(gadget) for size in sizes for gadget in size.passed],
            [Gadget._of(gadget) for size in sizes for gadget in size.undecided],
            {size.vertices: size.candidates for size in sizes},
            found.tests,
            not found.limit,
            found.text(),
        )

    def __str__(self) -> str:
        return self._text.rstrip()


class GadgetFamily(TypedDict, total=False):
    """The keywords that say which gadgets are tried, and on what.

    Attributes:
        replace: What a copy replaces; "vertex" by default.
        min_height, max_height: Try all heights in this range, which starts at 1 by default.
        keep: Any of "bipartite", "planar" and "degree=N", as a list or with commas between them.
        source_directed, target_directed: For edge geography: it is played on digraphs.
        count, seed: How many random tests follow all the smallest, 500 by default, and which.
    """

    replace: Literal["vertex", "arc"]
    min_height: int | None
    max_height: int | None
    keep: str | Iterable[str]
    source_directed: bool
    target_directed: bool
    count: int | None
    seed: int


class _FindKeywords(GadgetFamily, Limits, total=False):
    pass


FAMILY_KEYS = frozenset(GadgetFamily.__annotations__)


def plain_family(given: Mapping[str, Any]) -> dict[str, Any]:
    """Checked, and in one spelling that JSON can hold."""
    keep = given.get("keep", "")
    words = [keep] if isinstance(keep, str) or not isinstance(keep, Iterable) else keep
    family: dict[str, Any] = {
        "replace": text("replace", given.get("replace", "vertex")),
        "keep": ",".join(text("keep", word) for word in words),
        "seed": whole("seed", given.get("seed", 1), 0, 2**64 - 1),
    }
    for name in ("source_directed", "target_directed"):
        family[name] = flag(name, given.get(name, False))
    for name, least, most in (("min_height", 1, 255), ("max_height", 1, 255), ("count", 0, 10**6)):
        if given.get(name) is not None:
            family[name] = whole(name, given[name], least, most)
    return family


def find_options(
    source: str | Game, target: str | Game, vertices: int, family: Mapping[str, Any]
) -> _core.FindOptions:
    """For a family that `plain_family` has made."""
    options = _core.FindOptions()
    options.vertices = whole("vertices", vertices, 1, 2**31 - 1)
    options.set_family(
        game_named(source),
        family["source_directed"],
        game_named(target),
        family["target_directed"],
        family["replace"],
        family.get("min_height", 0),
        family.get("max_height", 0),
        family["keep"],
    )
    options.count = family.get("count", options.count)
    options.seed = family["seed"]
    return options


def find_gadgets(
    source: str | Game,
    target: str | Game,
    /,
    *,
    vertices: int,
    smallest: bool = False,
    checkpoint: Path | None = None,
    checkpoint_every: float | str = 60,
    **keywords: Unpack[_FindKeywords],
) -> GadgetSearch:
    """Tries every connected gadget of up to so many vertices, with every choice of its ports.

    >>> find_gadgets("dir", "uir", vertices=3, max_height=3).passed
    []

    Args:
        smallest: End after the first size at which any passes.
        checkpoint: A file in which to save the search, and from which to resume it.
        checkpoint_every: The time between saves.

    The other keywords are those of `GadgetFamily` and `Limits`. `time` is for the whole search, and
    `progress` counts the candidates as positions.
    """
    refuse_unknown(keywords, FAMILY_KEYS | LIMIT_KEYS)
    options = find_options(source, target, vertices, plain_family(keywords))
    options.smallest = flag("smallest", smallest)
    options.limits = options_of(keywords)
    saved = b"" if checkpoint is None else file_name("checkpoint", checkpoint)
    period = seconds("checkpoint_every", checkpoint_every)
    found, warnings = _core.find_gadgets(options, saved, period, reporter(keywords))
    warn(warnings)
    return GadgetSearch._of(found)

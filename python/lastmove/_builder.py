"""Builds the graph of a reduction, gadget by gadget."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _graphs, _sources
from ._errors import InputError
from ._notation import Naming, Node
from ._position import Position
from ._registry import Game, game_named
from ._settings import RULE_KEYS, Rules, flag, refuse_unknown, text, whole

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MOST_VERTICES = 10_000_000


class Builder:
    """A graph under construction, whose nodes are any hashable names.

    >>> gadget = Builder(directed=True)
    >>> top = gadget.vertex("top")
    >>> gadget.link_all([top], gadget.vertices("side", 2))
    >>> gadget.position("dir", tokens=[top]).moves()
    ['side1', 'side2']

    A name that is made twice, or linked before it is made, is an InputError.
    """

    def __init__(self, *, directed: bool = False) -> None:
        self._directed = flag("directed", directed)
        self._role = ""
        self._roles: dict[Node, str] = {}
        self._edges: list[tuple[Node, Node, int]] = []

    def role(self, role: str) -> None:
        """Names the gadget of the vertices that follow, as "clause 2" or "clause 2: part".

        Pictures group and colour the vertices by gadget.
        """
        self._role = text("role", role)

    def vertex(self, name: Node) -> Node:
        """Makes a vertex, and returns its name."""
        if self._has(name):
            raise InputError(f"there is a vertex {name!r} already")
        self._roles[name] = self._role
        return name

    def vertices(self, stem: str, count: int) -> list[Node]:
        """Makes vertices named `stem` and 1, 2 and so on, with no edge."""
        count = whole("count", count, 0, _MOST_VERTICES - len(self._roles))
        return [self.vertex(f"{stem}{number}") for number in range(1, count + 1)]

    def path(self, stem: str, count: int) -> list[Node]:
        """As `vertices`, each linked to the next."""
        made = self.vertices(stem, count)
        self.chain(made)
        return made

    def tail(self, start: Node, stem: str, count: int) -> Node:
        """Links `start` to a new path. Returns its last vertex, or `start` if it is empty."""
        self._require(start)
        walk = [start, *self.vertices(stem, count)]
        self.chain(walk)
        return walk[-1]

    def link(self, start: Node, end: Node, slides: int = 1) -> None:
        """Makes an arc or an edge; in edge geography, perhaps a path of so many slides."""
        self._require(start)
        self._require(end)
        self._edges.append((start, end, whole("slides", slides, 1, 2**64 - 1)))

    def chain(self, vertices: Iterable[Node]) -> None:
        """Links each vertex to the next."""
        for start, end in itertools.pairwise(vertices):
            self.link(start, end)

    def link_all(self, starts: Iterable[Node], ends: Iterable[Node]) -> None:
        """Links each of the first vertices to each of the others."""
        for start, end in itertools.product(starts, ends):
            self.link(start, end)

    def clique(self, vertices: Iterable[Node]) -> None:
        """Links each vertex to every later one."""
        for start, end in itertools.combinations(vertices, 2):
            self.link(start, end)

    def position(self, game: str | Game, /, **rules: Unpack[Rules]) -> Position:
        """The graph so far, as a position of a game with these `Rules`."""
        refuse_unknown(rules, RULE_KEYS)
        edges = self._edges
        if not game_named(game).multigraph:
            edges = self._without_repeats()
        record, nodes = _graphs.record_of(list(self._roles), edges, self._directed)
        if any(self._roles.values()):
            record["roles"] = [self._roles[node] for node in nodes or range(len(self._roles))]
        graph = Position._of(_sources.from_record(record, None), Naming(nodes))
        return Position(game, graph, **rules)

    def _without_repeats(self) -> list[tuple[Node, Node, int]]:
        ends = tuple if self._directed else frozenset
        return list({(ends(edge[:2]), edge[2]): edge for edge in self._edges}.values())

    def _has(self, name: Node) -> bool:
        try:
            return name in self._roles
        except TypeError:
            raise InputError(f"a vertex has a hashable name, not {name!r}") from None

    def _require(self, name: Node) -> None:
        if not self._has(name):
            raise InputError(f"there is no vertex {name!r} yet")

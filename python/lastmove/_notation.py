"""Between a user's nodes and moves, and the engine's labels and notation."""

from __future__ import annotations

import json
import numbers
import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from . import _core
from ._errors import InputError

# Any hashable object. It is Any so that callers may use their nodes as what they are.
Node = Any
Move = Any

_VERTEX = re.compile(r'"(?:[^"\\]|\\.)*"|[^-/#@"]+')


@dataclass(frozen=True)
class Lowering:
    """A move of geography with free deletion that lowers another node than the one it leaves."""

    to: Node
    lowered: Node


@dataclass(frozen=True)
class Naming:
    """What the engine cannot hold of a user's graph."""

    nodes: tuple[Node, ...] | None = None
    """By vertex, unless the engine's own numbers or labels are the nodes."""
    edges: tuple[tuple[Node, Node, Hashable], ...] | None = None
    """The ends and key of each edge of a NetworkX multigraph."""


def labels_for(nodes: Sequence[Node]) -> list[str]:
    """A distinct text for each node."""
    for spell in (str, repr):
        labels = [spell(node).encode(errors="backslashreplace").decode() for node in nodes]
        if len(set(labels)) == len(labels):
            return labels
    return [f"{label}~{vertex}" for vertex, label in enumerate(labels)]


class Notation:
    """With no board, it is that of a graph whose nodes are numbers."""

    def __init__(
        self,
        game: _core.Game | None,
        board: _core.Position | None = None,
        naming: Naming | None = None,
    ) -> None:
        self._game = game
        self._class = _core.class_rules(game)
        self._labels = board.labels if board else []
        self._has_words = bool(board and board.texts("words"))
        self._edges = naming.edges if naming else None
        nodes = naming.nodes if naming else None
        self._label_of = None if nodes is None else dict(zip(nodes, self._labels, strict=True))
        self._node_of = dict(zip(self._labels, nodes or (), strict=False))

    def setting(self, name: str) -> _core.Setting:
        return _core.setting_named(self._game, name)

    def edge(self, edge: object) -> str:
        """As the engine reads it in a set of edges."""
        if not isinstance(edge, tuple | list) or len(edge) not in (2, 3):
            raise InputError(f"an edge is a pair of nodes, not {edge!r}")
        return self._edge(*edge)

    def label(self, node: Node) -> str:
        """As the engine reads it in a move or a list of vertices."""
        if isinstance(node, str) and node == "last" and node not in (self._label_of or ()):
            return "last"
        if self._is_node(node):
            return json.dumps(self._label_of[node] if self._label_of else str(node))
        raise InputError(f"there is no node {node!r}")

    def node(self, spelt: str) -> Node:
        label = json.loads(spelt) if spelt.startswith('"') else spelt
        if not self._labels and label.isdigit():
            return int(label)
        return self._node_of.get(label, label)

    def decode(self, spelt: str) -> Move:
        game = self._game
        if self._class:
            return self._class.seen[spelt]
        if game and game.on_formula:
            return int(spelt)
        if not game or not game.on_graph or self._has_words or game.compound_moves:
            return spelt
        parts = _VERTEX.findall(spelt)
        ends = [self.node(part) for part in parts[:2]]
        if len(parts) == 1:
            return ends[0]
        if game.has_heights and not game.rules:
            return Lowering(*ends)
        if len(parts) == 2:
            return tuple(ends)
        edge = int(parts[2])
        return (*ends, self._edges[edge][2] if self._edges else edge)

    def encode(self, move: Move, state: _core.State | None = None) -> str:
        """A text that is not a node is taken as notation. `state` is the one to play it in."""
        game = self._game
        if self._class:
            return repr(move)
        if game and (game.rules or game.compound_moves):
            if game.plays_edges and isinstance(move, tuple | list):
                return self.edge(move)
            takes_vertex = not game.plays_edges and not game.compound_moves
            if takes_vertex and (not isinstance(move, str) or self._is_known(move)):
                return self.label(move)
        elif game and game.on_graph and not self._has_words:
            if isinstance(move, Lowering):
                return f"{self.label(move.to)}/{self.label(move.lowered)}"
            if self._takes_edge(game, move, state):
                return self._edge(*move)
            has_vertex_moves = game.multigraph or not game.plays_edges
            if not isinstance(move, str) or (has_vertex_moves and self._is_known(move)):
                return ("@" if game.multigraph else "") + self.label(move)
        if isinstance(move, str | numbers.Integral):
            return str(move).encode(errors="backslashreplace").decode()
        raise InputError(f"{move!r} is not a move of this game")

    def _is_node(self, node: Node) -> bool:
        if self._label_of is None:
            return isinstance(node, str | numbers.Integral) and not isinstance(node, bool)
        try:
            return node in self._label_of
        except TypeError:
            return False

    def _is_known(self, name: str) -> bool:
        return name in (self._labels if self._label_of is None else self._label_of)

    def _takes_edge(self, game: _core.Game, move: Move, state: _core.State | None) -> bool:
        if not isinstance(move, tuple | list) or len(move) not in (2, 3):
            return False
        if game.multigraph and state and self._is_node(move):
            return not any(legal.startswith("@") for legal in state.moves())
        return game.plays_edges

    def _end(self, node: Node) -> str:
        inside_a_path = isinstance(node, str) and re.fullmatch(r"e\d+\.\d+", node)
        return node if inside_a_path and not self._is_known(node) else self.label(node)

    def _edge(self, one: Node, other: Node, *key: Hashable) -> str:
        spelt = f"{self._end(one)}-{self._end(other)}"
        if not key or (self._game and not self._game.multigraph):
            return spelt
        if self._edges is None:
            return f"{spelt}#{key[0]}"
        for edge in ((one, other, *key), (other, one, *key)):
            if edge in self._edges:
                return f"{spelt}#{self._edges.index(edge)}"
        raise InputError(f"there is no edge {(one, other, *key)!r}")

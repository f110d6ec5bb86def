"""NetworkX graphs, matrices and edge lists as the engine's JSON, and the way back."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any

from . import _core
from ._errors import InputError, LimitError
from ._notation import Naming, Node, labels_for

if TYPE_CHECKING:
    import networkx as nx

Record = dict[str, Any]

_MOST_EDGES = 100_000_000


def _is_instance(source: object, module: str, name: str) -> bool:
    """Does not import the module: whoever has one of its objects has done so."""
    return isinstance(source, getattr(sys.modules.get(module), name, ()))


def is_networkx(source: object) -> bool:
    return _is_instance(source, "networkx", "Graph")


def is_matrix(source: Any) -> bool:
    return _is_instance(source, "numpy", "ndarray") and source.ndim == 2


def is_sage(source: object) -> bool:
    return hasattr(source, "networkx_graph")


def from_sage(source: Any) -> nx.Graph:
    """Sage's own conversion makes an edge's label its key, so that equal labels are one edge."""
    graph: nx.Graph = source.networkx_graph()
    if graph.is_multigraph():
        for (one, other), count in Counter(source.edge_iterator(labels=False)).items():
            graph.add_edges_from([(one, other)] * (count - graph.number_of_edges(one, other)))
    return graph


def _numbering(nodes: Sequence[Node]) -> tuple[dict[Node, int], tuple[Node, ...] | None]:
    """Each node's vertex, and the nodes if they need labels, as all do but 0 to n - 1."""
    kinds = set(map(type, nodes)) - {int}
    whole = not kinds or all(kind is not bool and issubclass(kind, Integral) for kind in kinds)
    vertices = range(len(nodes))
    if whole and sorted(nodes) == list(vertices):
        return dict(enumerate(vertices)), None
    return dict(zip(nodes, vertices, strict=True)), tuple(nodes)


def record_of(
    nodes: Sequence[Node], edges: Iterable[tuple[Node, Node, Any]], directed: bool
) -> tuple[Record, tuple[Node, ...] | None]:
    """Each edge comes with its count of slides. The nodes are returned if they need labels."""
    vertex, named = _numbering(nodes)
    record = {
        "vertices": len(nodes),
        "edges": [[vertex[one], vertex[other], slides] for one, other, slides in edges],
        "directed": directed,
    }
    return (record | {"labels": labels_for(named)} if named else record), named


def from_networkx(graph: nx.Graph, directed: bool | None) -> tuple[Record | _core.Position, Naming]:
    """A simple graph goes to the engine as it is, which is far quicker than as a record."""
    arcs = graph.is_directed()
    if directed not in (None, arcs):
        raise InputError(f"directed={directed} does not fit a {type(graph).__name__}")
    name = labels_for([graph.name])[0] if graph.name else ""
    keyed = tuple(graph.edges(keys=True)) if graph.is_multigraph() else None
    if keyed is None:
        vertex, named = _numbering(list(graph))
        labels = labels_for(named) if named else ()
        if position := _core.simple_graph(graph.adjacency(), vertex, arcs, labels, name):
            return position, Naming(named)
    record, named = record_of(list(graph), graph.edges(data="slides", default=1), arcs)
    return record | {"name": name}, Naming(named, keyed)


def from_edge_list(items: Iterable[Any], directed: bool) -> tuple[Record, Naming]:
    edges = []
    nodes: dict[Node, None] = {}
    for item in items:
        try:
            one, other = [] if isinstance(item, str | bytes) else item
            nodes[one] = nodes[other] = None
        except (TypeError, ValueError):
            raise InputError(
                f"an edge is a pair of hashable nodes, not {item!r}; "
                "a matrix goes in a NumPy array, and many graphs go to solve_many"
            ) from None
        edges.append((one, other, 1))
    record, labelled = record_of(list(nodes), edges, directed)
    return record, Naming(labelled)


def from_matrix(matrix: Any, directed: bool | None, multigraph: bool) -> Record:
    """An entry counts the edges from its row to its column."""
    import numpy as np

    matrix = np.asarray(matrix)
    if matrix.shape[0] != matrix.shape[1]:
        raise InputError(
            f"an adjacency matrix is square, and this one is {matrix.shape[0]} by "
            f"{matrix.shape[1]}; give an array of edges as edges.tolist()"
        )
    if matrix.dtype.kind not in "biuf" or not np.all(
        np.isfinite(matrix) & (matrix >= 0) & (matrix == np.floor(matrix))
    ):
        raise InputError("an adjacency matrix holds whole numbers from 0; for weights, use m != 0")
    symmetric = bool(np.array_equal(matrix, matrix.T))
    if directed is False and not symmetric:
        raise InputError("directed=False needs a symmetric matrix")
    directed = directed or not symmetric
    rows, columns = np.nonzero(matrix if directed else np.triu(matrix))
    counts = matrix[rows, columns] if multigraph else np.ones(len(rows))
    if counts.sum(dtype=float) > _MOST_EDGES:
        raise LimitError("the matrix is past the limit of 100 million edges")
    edges = np.repeat(np.column_stack([rows, columns]), counts.astype(np.int64), axis=0)
    return {"vertices": len(matrix), "edges": edges.tolist(), "directed": directed}


def to_networkx(
    board: _core.Position, nodes: Sequence[Node], naming: Naming, multigraph: bool
) -> nx.Graph:
    import networkx as nx

    edges = board.edges
    if multigraph:
        pairs = {(u, v) if board.directed or u < v else (v, u) for u, v, _ in edges}
        multigraph = len(pairs) < len(edges)
    multigraph = multigraph or naming.edges is not None
    kinds = (nx.MultiGraph, nx.MultiDiGraph) if multigraph else (nx.Graph, nx.DiGraph)
    graph = kinds[board.directed]()
    if board.name:
        graph.name = board.name
    graph.add_nodes_from(nodes)
    for name, values in (("role", board.roles), ("height", board.numbers("heights"))):
        for node, value in zip(nodes, values, strict=False):
            graph.nodes[node][name] = value
    words = board.texts("words")
    for index, (one, other, slides) in enumerate(edges):
        data: Record = {"slides": slides} if slides > 1 else {}
        if words:
            data["word"] = words[index]
        if multigraph:
            data["key"] = naming.edges[index][2] if naming.edges else index
        graph.add_edge(nodes[one], nodes[other], **data)
    return graph

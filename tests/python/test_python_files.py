"""Files and graphs that go between lastmove and other libraries."""

import gzip
import io
import json
from pathlib import Path

import networkx as nx
import pytest

import lastmove
from lastmove import InputError, Position


def node_link_write(graph, path):
    Path(path).write_text(json.dumps(nx.node_link_data(graph)))


def node_link_read(path, **_):
    return nx.node_link_graph(json.loads(Path(path).read_text()))


def edges_of(graph):
    order = tuple if graph.is_directed() else sorted
    return sorted(
        (*order([u, v]), slides) for u, v, slides in graph.edges(data="slides", default=1)
    )


FORMATS = {
    "graphml": (nx.write_graphml, lambda path, **_: nx.read_graphml(path)),
    "node-link": (node_link_write, node_link_read),
    "edgelist": (nx.write_edgelist, nx.read_edgelist),
    "adjlist": (nx.write_adjlist, nx.read_adjlist),
}


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("name", FORMATS)
def test_a_graph_comes_back_the_same_through_networkx(name, kind):
    write, read = FORMATS[name]
    graph = kind([("a-b", "Köln"), ("a-b", "Köln"), ("Köln", "x&y"), ("x&y", "x&y"), ("x&y", "1")])
    if name in ("graphml", "node-link"):
        graph.add_edge("New York", "1", slides=3)
    Position("edge-geography", graph).save("ours", name)
    assert edges_of(read("ours", create_using=kind)) == edges_of(graph)
    write(graph, "theirs")
    for file, rules in (("ours", {}), ("theirs", {"directed": graph.is_directed()})):
        back = Position("edge-geography", Path(file), **rules)
        assert edges_of(back.to_networkx()) == edges_of(graph)


def test_a_name_that_networkx_would_split_is_refused():
    with pytest.raises(InputError, match="cannot hold the name 'New York'"):
        Position([("New York", "Oslo")]).to_text("edgelist")


def test_save_packs_what_is_named_gz():
    Position("path:3").save("path.g6.gz")
    assert gzip.decompress(Path("path.g6.gz").read_bytes()) == b"Bg\n"


@pytest.mark.filterwarnings("ignore:weights")
def test_keywords_settle_ambiguities():
    text = "Id,Person,Friend\n1,Ann,Bob\n2,bob,Ann\n"
    settled = {"columns": ["Person", 3], "merge_names": True, "merge_reversed": True}
    assert list(Position(text, **settled).to_networkx().edges) == [("Ann", "Bob")]
    for key in settled:
        with pytest.raises(InputError, match=key.replace("_", "-")):
            Position(text, **{**settled, key: None})
    assert Position("p edge 3 9\ne 1 2\n", ignore_counts=True).nodes == ("1", "2", "3")
    assert Position("a,b\nc,d\n", header=True).nodes == ("c", "d")


def test_an_open_file_may_not_end_within_a_sparse6_line():
    assert Position(":Cdv").nodes == Position(io.StringIO(":Cdv\n")).nodes == (0, 1, 2, 3)
    with pytest.raises(InputError, match="cut short"):
        Position(io.StringIO(":Cd"))
    with pytest.raises(InputError, match="cut short"):
        lastmove.solve_many("node-kayles", io.BytesIO(b":Cdv\n:Cd"))


def test_sage_graphs_keep_their_parallel_edges():
    from sage.all__sagemath_graphs import DiGraph, Graph, graphs

    assert lastmove.solve("node-kayles", graphs.PathGraph(5), nimber=True).nimber == 3
    for labels in (["x", "x"], [None, 0], [None, None], ["x", "y"]):
        twice = Graph([("a", "b", label) for label in labels], multiedges=True)
        assert lastmove.solve("edge-geography", twice, tokens=["a"]).winner == "second"
    arcs = DiGraph(
        [(0, 1, 1), (0, 1, 1), (1, 0, 1), (1, 1, 1), (1, 1, 1)], multiedges=True, loops=True
    )
    assert len(Position("edge-geography", arcs).to_dict()["edges"]) == 5

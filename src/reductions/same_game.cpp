// Two reductions that change the board and keep every move.
#include "core/graph.hpp"
#include "reductions/graph_gadgets.hpp"

namespace lastmove::reducing {
namespace {

std::unique_ptr<Script> carry_unchanged(const Input& /*input*/, const Position& /*result*/,
                                        Strategy source) {
    return same_moves(std::move(source));
}

Promise directed_promise(const Input& input) {
    const Position& source = input.position;
    Promise promise{.vertices = source.graph.vertices,
                    .edges = 2 * source.graph.edges.size(),
                    .bipartite = is_bipartite(source.graph)};
    for (const unsigned height : source.settings.numbers("heights"))
        promise.height = std::max(promise.height, height);
    return promise;
}

Position build_directed(const Input& input) {
    Position result = input.position;
    result.graph = named(std::move(result.graph));
    result.graph.directed = true;
    for (const Edge& edge : input.position.graph.edges) {
        result.graph.edges.push_back({edge.to, edge.from});
    }
    return result;
}

Promise complement_promise(const Input& input) {
    const Graph& graph = input.position.graph;
    const Count vertices = graph.vertices;
    return {.vertices = vertices, .edges = vertices * (vertices - 1) / 2 - graph.edges.size()};
}

Position build_complement(const Input& input) {
    const Position& source = input.position;
    return {.graph = named(complement(source.graph)),
            .misere = source.misere,
            .settings = source.settings};
}

}  // namespace

Reduction undirected_to_directed() {
    return {.info = {.name = "undirected-to-directed",
                     .from = {"uir", "uif", "upr", "upf"},
                     .to = {"dir", "dif", "dpr", "dpf"},
                     .status = "proved",
                     .source = "Fox and Geissler, On the Computational Complexities of Various "
                               "Geography Variants, Proposition 3",
                     .promises = "V vertices; 2E arcs; keeps a graph bipartite",
                     .off_script = "proof"},
            .promise = directed_promise,
            .build = build_directed,
            .carry = carry_unchanged};
}

Reduction node_kayles_to_clique_forming() {
    return {.info = {.name = "node-kayles-to-clique-forming",
                     .from = {"node-kayles"},
                     .to = {"clique-forming"},
                     .status = "proved",
                     .source = "the complement of the graph",
                     .promises = "V vertices; V(V-1)/2-E edges",
                     .off_script = "proof"},
            .promise = complement_promise,
            .build = build_complement,
            .carry = carry_unchanged};
}

}  // namespace lastmove::reducing

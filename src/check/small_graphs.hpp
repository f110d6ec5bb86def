// Small graphs and digraphs, and ways to mark their vertices, each once up to isomorphism.
#pragma once

#include <cstdint>
#include <vector>

#include "base/function_ref.hpp"
#include "core/symmetry.hpp"
#include "core/tiny_graph.hpp"

namespace lastmove::checking {

/// Properties that a graph keeps when it loses a vertex. In a digraph, the neighbours of a
/// `TinyGraph` are the heads of the arcs out, and a degree counts arcs in and out.
struct GraphClass {
    bool directed = false;
    bool bipartite = false;
    int most_degree = 2 * TinyGraph::most_vertices;
};

using Generators = std::vector<Permutation>;

Graph graph_of(const TinyGraph& tiny, bool directed);

int degree_in(const TinyGraph& graph, bool directed, int vertex);

/// The automorphisms that keep the first `fixed` vertices in their places.
Generators automorphisms(const TinyGraph& graph, bool directed, int fixed = 0);

/// The graph with these vertices first, and the others in their order. The last may repeat the
/// one before it.
TinyGraph with_first(const TinyGraph& graph, const std::vector<Vertex>& first);

/// Graphs with one vertex more. Over parents that hold each graph of the class once, every larger
/// one comes once (McKay, "Isomorph-free exhaustive generation").
void for_each_child(const TinyGraph& parent, const GraphClass& wanted, bool connected,
                    FunctionRef<void(const TinyGraph&, const Generators&)> use);

/// Lists of so many vertices, with or without repeats, in increasing order.
void for_each_choice(int vertices, const Generators& group, int length, bool repeats,
                     FunctionRef<void(const std::vector<Vertex>&)> use);

/// Ways to give each vertex a number below `base`. It takes a bit for each of base^vertices.
void for_each_numbering(int vertices, const Generators& group, int base,
                        FunctionRef<void(const std::vector<Vertex>&)> use);

}  // namespace lastmove::checking

#include <lemon/planarity.h>
#include <lemon/smart_graph.h>

#include <algorithm>

#include "reductions/planarity.hpp"

namespace lastmove::reducing {

bool is_planar(std::uint32_t vertices, std::vector<std::pair<std::uint32_t, std::uint32_t>> edges) {
    for (auto& [from, to] : edges) {
        if (from > to) std::swap(from, to);
    }
    std::sort(edges.begin(), edges.end());
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    using Graph = lemon::SmartGraph;
    Graph graph;
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) graph.addNode();
    for (const auto& [from, to] : edges) {
        if (from == to) continue;
        graph.addEdge(Graph::nodeFromId(static_cast<int>(from)),
                      Graph::nodeFromId(static_cast<int>(to)));
    }
    return lemon::checkPlanarity(graph);
}

}  // namespace lastmove::reducing

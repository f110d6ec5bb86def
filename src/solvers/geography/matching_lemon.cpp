#include <lemon/matching.h>
#include <lemon/smart_graph.h>

#include "solvers/geography/matching.hpp"

namespace lastmove::geography {
namespace {

/// LEMON has no way to be stopped, but it asks for the end of every arc that it follows.
class WatchedGraph : public lemon::SmartGraph {
public:
    explicit WatchedGraph(void (*count_work)(std::size_t)) : count_work_(count_work) {}

    Node target(Arc arc) const {
        constexpr std::size_t arcs_per_call = 1024;
        if (++arcs_ % arcs_per_call == 0) count_work_(64 * arcs_per_call);
        return SmartGraph::target(arc);
    }

private:
    void (*count_work_)(std::size_t);
    mutable std::size_t arcs_ = 0;
};

}  // namespace

Matching maximum_matching(std::uint32_t vertices,
                          const std::vector<std::pair<std::uint32_t, std::uint32_t>>& edges,
                          void (*count_work)(std::size_t)) {
    using Graph = WatchedGraph;
    const auto node = [](std::uint32_t vertex) {
        return Graph::nodeFromId(static_cast<int>(vertex));
    };
    Graph graph(count_work);
    graph.reserveNode(static_cast<int>(vertices));
    graph.reserveEdge(static_cast<int>(edges.size()));
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) graph.addNode();
    for (const auto& [from, to] : edges) graph.addEdge(node(from), node(to));

    lemon::MaxMatching<Graph> search(graph);
    search.run();

    Matching found{std::vector<std::uint32_t>(vertices, Matching::unmatched),
                   std::vector<bool>(vertices)};
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
        const Graph::Node mate = search.mate(node(vertex));
        if (mate != lemon::INVALID) found.mates[vertex] = Graph::id(mate);
        // The even vertices of the Gallai-Edmonds decomposition are those that some maximum
        // matching misses.
        found.essential[vertex] = search.status(node(vertex)) != lemon::MaxMatching<Graph>::EVEN;
    }
    return found;
}

}  // namespace lastmove::geography

// With no cycle a token never comes back to a used arc, so each vertex has one value, and the
// values follow from the dead ends backwards.
#include <algorithm>

#include "solvers/edge_geography/theory.hpp"

namespace lastmove::edges {
namespace {

/// Tails before heads. Vertices on or behind a cycle are missing.
std::vector<Vertex> topological_order(const RemainingGraph& remaining, const Exits& exits) {
    std::vector<std::uint32_t> entering(remaining.vertices());
    for (const Stretch& piece : remaining.pieces) ++entering[piece.to];
    std::vector<Vertex> order;
    for (Vertex vertex = 0; vertex < remaining.vertices(); ++vertex) {
        if (entering[vertex] == 0) order.push_back(vertex);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const Exit exit : exits[order[next]]) {
            if (--entering[exit.to] == 0) order.push_back(exit.to);
        }
    }
    return order;
}

}  // namespace

StartValues acyclic_values(const RemainingGraph& remaining) {
    const Exits exits(remaining);
    std::vector<Vertex> order = topological_order(remaining, exits);
    if (order.size() < remaining.vertices()) return {};
    std::reverse(order.begin(), order.end());

    // In misere play a dead end counts as 1, and 0 still marks the vertices that are lost.
    const bool misere = remaining.rules.misere;
    std::vector<Nimber> values(remaining.vertices());
    std::vector<bool> seen;
    for (const Vertex vertex : order) {
        seen.assign(exits[vertex].size() + 1, false);
        for (const Exit exit : exits[vertex]) {
            if (values[exit.to] < seen.size()) seen[values[exit.to]] = true;
        }
        const auto least = std::find(seen.begin(), seen.end(), false) - seen.begin();
        values[vertex] = misere && exits[vertex].empty() ? 1 : static_cast<Nimber>(least);
    }
    return [&remaining, exits, values, misere](Vertex start) {
        EdgeAnswer verdict{.wins = values[start] != 0, .method = "acyclic graph"};
        if (!misere) verdict.nimber = values[start];
        for (const Exit exit : exits[start]) {
            if (values[exit.to] != 0) continue;
            verdict.move = slide_of(remaining, exit);
            break;
        }
        return verdict;
    };
}

}  // namespace lastmove::edges

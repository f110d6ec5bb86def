// What is done on neighbour lists before the search for a largest independent set.
#include "solvers/kayles/largest.hpp"

#include <algorithm>
#include <numeric>

#include "solvers/geography/matching.hpp"
#include "solvers/kayles/engine.hpp"
#include "solvers/kayles/piece.hpp"

namespace lastmove::kayles {
namespace {

/// Some largest set holds any vertex of degree 0 or 1: it can stand in for its neighbour. Takes
/// such vertices while there are any, and returns their number and what is left of the set.
std::pair<std::uint64_t, std::vector<Item>> take_leaves(Items set, const Adjacency& graph) {
    std::vector<std::uint32_t> degrees;
    std::vector<Vertex> leaves;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        if (degrees.emplace_back(graph[vertex].size()) <= 1) leaves.push_back(vertex);
    }
    std::vector<bool> gone(graph.size());
    std::uint64_t taken = 0;
    while (!leaves.empty()) {
        const Vertex leaf = leaves.back();
        leaves.pop_back();
        if (gone[leaf]) continue;
        gone[leaf] = true;
        ++taken;
        for (const Vertex stem : graph[leaf]) {
            if (gone[stem]) continue;
            gone[stem] = true;
            for (const Vertex next : graph[stem]) {
                if (--degrees[next] <= 1) leaves.push_back(next);
            }
        }
    }
    std::vector<Item> left;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        if (!gone[vertex]) left.push_back(set[vertex]);
    }
    return {taken, std::move(left)};
}

/// For a large sparse board: a clique lies among the neighbours of its member of least degree.
std::uint64_t largest_clique(Items set, const Degrees& degrees, Conflicts& conflicts,
                             Context& context) {
    const auto rank = [&](Item item) {
        const auto index = std::lower_bound(set.begin(), set.end(), item) - set.begin();
        return std::pair(set.size() - degrees.of[index], item);
    };
    std::uint64_t best = 0;
    for (const Item first : set) {
        std::vector<Item> rest = conflicts.after(set, first);
        std::erase_if(rest, [&, own = rank(first)](Item item) { return rank(item) < own; });
        if (rest.size() >= best)
            best = std::max(best, 1 + largest_subset(rest, conflicts, context));
    }
    return best;
}

std::uint64_t matching_size(Vertex vertices, const std::vector<Edge>& edges) {
    std::vector<std::pair<Vertex, Vertex>> ends;
    ends.reserve(edges.size());
    for (const Edge& edge : edges) ends.emplace_back(edge.from, edge.to);
    const auto mates = geography::maximum_matching(vertices, ends, count_work).mates;
    return (vertices - std::count(mates.begin(), mates.end(), geography::Matching::unmatched)) / 2;
}

std::uint64_t largest_in_component(Items set, Conflicts& conflicts, Context& context) {
    if (set.size() <= 2) return 1;
    context.check_limits();
    const Degrees degrees = conflicts.degrees(set);
    if (degrees.clique()) return 1;
    if (degrees.most == 2 && context.uses_rule(rule::paths)) {
        const bool cycle = degrees.total == 2 * set.size();
        return (set.size() + (cycle ? 0 : 1)) / 2;
    }
    if (conflicts.board().rule == Placement::arc_kayles && context.theory()) {
        const Graph covered = conflicts.covered(set);
        return matching_size(covered.vertices, covered.edges);
    }
    const bool mostly_conflicts = 2 * degrees.total > set.size() * set.size();
    if (conflicts.board().rule == Placement::clique_forming && mostly_conflicts &&
        !(Piece::fits(degrees) && context.uses_rule(rule::bit_sets))) {
        return largest_clique(set, degrees, conflicts, context);
    }
    std::pair<std::uint64_t, std::vector<Item>> peeled;
    {
        const Graph edges = conflicts.graph(set);
        const Adjacency graph(edges);
        // König's theorem: a least vertex cover of a bipartite graph is as large as a matching.
        if (context.theory() && bipartition(graph)) {
            return set.size() - matching_size(edges.vertices, edges.edges);
        }
        peeled = take_leaves(set, graph);
        if (peeled.first == 0) {
            return LASTMOVE_PICK_KERNEL(context.kernels(), independence_number)(graph, context);
        }
    }
    return peeled.first + largest_subset(peeled.second, conflicts, context);
}

}  // namespace

std::uint64_t largest_subset(Items set, Conflicts& conflicts, Context& context) {
    const Components components = conflicts.components(set);
    std::uint64_t total = 0;
    for (std::size_t index = 0; index < components.size(); ++index) {
        total += largest_in_component(components[index], conflicts, context);
    }
    return total;
}

}  // namespace lastmove::kayles

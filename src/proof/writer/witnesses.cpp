#include "proof/writer/witnesses.hpp"

#include <algorithm>
#include <iterator>

#include "proof/verifier/zone.hpp"
#include "rules/edge_geography/edge_geography.hpp"
#include "rules/proof_steps.hpp"
#include "solvers/geography/matching.hpp"

namespace lastmove::proof {
namespace {

/// The mover loses, so the graph without the token has a matching as large as any. The barrier is
/// that of Gallai and Edmonds: the other neighbours of the vertices that some such matching misses.
std::string matching_step(const Zone& zone) {
    std::vector<std::pair<Vertex, Vertex>> edges;
    for (const Edge& arc : zone.graph.edges) {
        if (arc.from < arc.to) edges.emplace_back(arc.from, arc.to);
    }
    const std::vector<bool> essential =
        geography::maximum_matching(zone.graph.vertices, edges).essential;
    Numbers barrier;
    for (const Edge& arc : zone.graph.edges) {
        const bool is_new = barrier.empty() || barrier.back() != arc.from;
        if (essential[arc.from] && !essential[arc.to] && is_new) barrier.push_back(arc.from);
    }
    std::erase_if(edges,
                  [&](auto edge) { return edge.first == zone.token || edge.second == zone.token; });
    const Numbers mates = geography::maximum_matching(zone.graph.vertices, edges).mates;
    Numbers ends;
    for (Vertex vertex = 0; vertex < mates.size(); ++vertex) {
        if (mates[vertex] == geography::Matching::unmatched || mates[vertex] < vertex) continue;
        ends.insert(ends.end(), {vertex, mates[vertex]});
    }
    return with_numbers(with_numbers("matching", ends) + " /", barrier);
}

/// A sum over GF(2) of the rows of some vertices. Both lists are in increasing order.
struct RowSum {
    Numbers columns{};
    Numbers members{};

    void add(const RowSum& other) {
        columns = either(columns, other.columns);
        members = either(members, other.members);
    }

    static Numbers either(const Numbers& a, const Numbers& b) {
        Numbers sum;
        sum.reserve(a.size() + b.size());
        std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(),
                                      std::back_inserter(sum));
        return sum;
    }
};

/// In a bipartite graph the mover loses just when the token's row of edge counts is a sum of other
/// rows of its side. Those vertices and the token are an even kernel. Rows and columns go by their
/// distance from the token, the farthest first, which keeps the matrix of a board in a band.
std::optional<std::string> kernel_step(const Zone& zone, const Adjacency& graph, Context& context) {
    const Numbers distances = distances_from(graph, zone.token);
    Numbers order;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        if (distances[vertex] != unreachable) order.push_back(vertex);
    }
    std::stable_sort(order.begin(), order.end(),
                     [&](Vertex a, Vertex b) { return distances[a] > distances[b]; });
    Numbers ranks(graph.size());
    for (Vertex rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
    std::vector<Numbers> rows(graph.size());
    for (const Edge& arc : zone.graph.edges) {
        if (arc.from == arc.to) return std::nullopt;
        rows[arc.from] = RowSum::either(rows[arc.from], {ranks[arc.to]});
    }
    std::vector<RowSum> by_pivot(order.size());
    std::vector<std::unique_ptr<Charge>> charges;
    for (const Vertex vertex : order) {
        if (distances[vertex] % 2 == 1) continue;
        context.check_limits();
        RowSum sum{std::move(rows[vertex]), {vertex}};
        while (!sum.columns.empty() && !by_pivot[sum.columns[0]].columns.empty()) {
            sum.add(by_pivot[sum.columns[0]]);
        }
        if (sum.columns.empty() && vertex == zone.token) return with_numbers("kernel", sum.members);
        if (sum.columns.empty()) continue;
        const std::size_t entries = sum.columns.capacity() + sum.members.capacity();
        charges.push_back(std::make_unique<Charge>(context, entries * sizeof(Vertex)));
        by_pivot[sum.columns[0]] = std::move(sum);
    }
    return std::nullopt;
}

/// Looking at the whole board at each step along a long path would take quadratic time.
bool is_inside_path(const State& state) {
    const auto* game = dynamic_cast<const edges::EdgeGeographyState*>(&state);
    return game != nullptr && game->token(game->to_move()) >= game->board().graph().vertices;
}

}  // namespace

std::optional<std::string> zone_step(const Goal& goal, Context& context) {
    if (!goal.claim.on_nimber() || is_inside_path(*goal.state)) return std::nullopt;
    const std::optional<Zone> zone = zone_of(*goal.state);
    if (!zone) return std::nullopt;
    const Charge charge(context, 64 * (zone->graph.vertices + zone->graph.edges.size()));
    if (zone->directed) return acyclic_nimber(*zone) ? std::optional("acyclic") : std::nullopt;
    const bool mover_loses = goal.claim.kind == Claim::nimber_is && goal.claim.nimber == 0;
    if (zone->misere || !mover_loses) return std::nullopt;
    if (!zone->deletes_edges && !zone->free_deletion) return matching_step(*zone);
    const Adjacency graph(zone->graph);
    if (!bipartition(graph)) return std::nullopt;
    return zone->deletes_edges ? kernel_step(*zone, graph, context) : matching_step(*zone);
}

}  // namespace lastmove::proof

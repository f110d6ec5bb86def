#include "solvers/geography/witnesses.hpp"

#include <algorithm>
#include <iterator>

#include "games/geography/token_graph.hpp"
#include "platform/budget.hpp"
#include "solvers/geography/matching.hpp"
#include "solvers/step_finder.hpp"

namespace lastmove::proof {
namespace {

/// The mover loses, so the graph without the token has a matching as large as any. The barrier is
/// that of Gallai and Edmonds: the other neighbours of the vertices that some such matching misses.
std::string matching_step(const TokenGraph& reach) {
    std::vector<std::pair<Vertex, Vertex>> edges;
    for (const Edge& arc : reach.arcs.edges) {
        if (arc.from < arc.to) edges.emplace_back(arc.from, arc.to);
    }
    const std::vector<bool> essential =
        geography::maximum_matching(reach.arcs.vertices, edges, count_work).essential;
    Numbers barrier;
    for (const Edge& arc : reach.arcs.edges) {
        const bool is_new = barrier.empty() || barrier.back() != arc.from;
        if (essential[arc.from] && !essential[arc.to] && is_new) barrier.push_back(arc.from);
    }
    std::erase_if(
        edges, [&](auto edge) { return edge.first == reach.token || edge.second == reach.token; });
    const Numbers mates = geography::maximum_matching(reach.arcs.vertices, edges, count_work).mates;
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
std::optional<std::string> kernel_step(const TokenGraph& reach, const Adjacency& graph,
                                       Context& context) {
    const Numbers distances = distances_from(graph, reach.token);
    Numbers order;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        if (distances[vertex] != unreachable) order.push_back(vertex);
    }
    std::stable_sort(order.begin(), order.end(),
                     [&](Vertex a, Vertex b) { return distances[a] > distances[b]; });
    Numbers ranks(graph.size());
    for (Vertex rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
    std::vector<Numbers> rows(graph.size());
    for (const Edge& arc : reach.arcs.edges) {
        if (arc.from == arc.to) return std::nullopt;
        rows[arc.from] = RowSum::either(rows[arc.from], {ranks[arc.to]});
    }
    std::vector<RowSum> by_pivot(order.size());
    for (const Vertex vertex : order) {
        if (distances[vertex] % 2 == 1) continue;
        context.check_limits();
        RowSum sum{std::move(rows[vertex]), {vertex}};
        while (!sum.columns.empty() && !by_pivot[sum.columns[0]].columns.empty()) {
            sum.add(by_pivot[sum.columns[0]]);
        }
        if (sum.columns.empty() && vertex == reach.token)
            return with_numbers("kernel", sum.members);
        if (sum.columns.empty()) continue;
        by_pivot[sum.columns[0]] = std::move(sum);
    }
    return std::nullopt;
}

bool worth_a_witness(const geography::GeographyState& state) { return !state.steps().empty(); }

/// Looking at the whole board at each step along a long path would take quadratic time.
bool worth_a_witness(const edges::EdgeGeographyState& state) {
    return state.token(state.to_move()) < state.board().graph().vertices && !state.moves().empty();
}

template <class Rules>
class WitnessFinder final : public StepFinder {
public:
    explicit WitnessFinder(Context& context) : context_(context) {}

    std::optional<std::string> find(const State& state, const Claim& claim,
                                    const ProvedClaims& /*proved*/) override {
        const auto& game = static_cast<const Rules&>(state);
        if (!context_.theory() || !claim.on_nimber() || !worth_a_witness(game)) return std::nullopt;
        const std::optional<TokenGraph> reach = token_graph(game);
        return reach ? witness_step(*reach, claim, context_) : std::nullopt;
    }

private:
    Context& context_;
};

}  // namespace

std::optional<std::string> witness_step(const TokenGraph& reach, const Claim& claim,
                                        Context& context) {
    if (reach.directed) return acyclic_nimber(reach) ? std::optional("acyclic") : std::nullopt;
    const bool mover_loses = claim.kind == Claim::nimber_is && claim.nimber == 0;
    if (reach.misere || !mover_loses) return std::nullopt;
    if (!reach.deletes_edges && !reach.free_deletion) return matching_step(reach);
    const Adjacency graph(reach.arcs);
    if (!bipartition(graph)) return std::nullopt;
    return reach.deletes_edges ? kernel_step(reach, graph, context) : matching_step(reach);
}

std::unique_ptr<StepFinder> make_vertex_witness_finder(const State& /*root*/, Solver& /*solver*/,
                                                       Context& context) {
    return std::make_unique<WitnessFinder<geography::GeographyState>>(context);
}

std::unique_ptr<StepFinder> make_edge_witness_finder(const State& /*root*/, Solver& /*solver*/,
                                                     Context& context) {
    return std::make_unique<WitnessFinder<edges::EdgeGeographyState>>(context);
}

}  // namespace lastmove::proof

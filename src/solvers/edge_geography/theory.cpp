#include "solvers/edge_geography/theory.hpp"

namespace lastmove::edges {
namespace {

/// The first move of an impartial game wins if it leaves the token on a lost vertex. A word game
/// gets here only if it has no cycle, so its first arc is never missed afterwards.
EdgeAnswer best_opening(const RemainingGraph& remaining, const StartValues& value_at,
                        Context& context) {
    std::vector<bool> lost(remaining.vertices());
    EdgeAnswer verdict;
    for (Vertex vertex = 0; vertex < remaining.vertices(); ++vertex) {
        context.check_limits();
        const EdgeAnswer start = value_at(vertex);
        verdict.method = start.method;
        lost[vertex] = !start.wins;
        if (lost[vertex] && !remaining.rules.opens_by_sliding) {
            return {.wins = true, .move = remaining.places[vertex], .method = start.method};
        }
    }
    if (!remaining.rules.opens_by_sliding) return verdict;
    for (const Stretch& piece : remaining.pieces) {
        if (lost[piece.to]) return {.wins = true, .move = piece.out, .method = verdict.method};
    }
    verdict.wins = remaining.rules.misere && remaining.pieces.empty();
    return verdict;
}

}  // namespace

StartValues impartial_values(const RemainingGraph& remaining, Context& context) {
    return remaining.rules.directed ? acyclic_values(remaining)
                                    : bipartite_values(remaining, context);
}

std::optional<EdgeAnswer> polynomial_answer(const RemainingGraph& remaining, Context& context) {
    if (remaining.places.empty()) return std::nullopt;
    if (remaining.rules.partizan) return forest_verdict(remaining, context);
    const StartValues value_at = impartial_values(remaining, context);
    if (!value_at) return std::nullopt;
    return remaining.rooted() ? value_at(remaining.mover)
                              : best_opening(remaining, value_at, context);
}

}  // namespace lastmove::edges

// The proof steps for geography with one token, on vertices or on edges: `acyclic`, `matching` and
// `kernel`. They look only at the part of the graph that the token can reach.
#pragma once

#include <optional>

#include "core/graph.hpp"
#include "games/edge_geography/edge_geography.hpp"
#include "games/geography/geography.hpp"
#include "games/proof_steps.hpp"

namespace lastmove::proof {

struct TokenGraph {
    /// The arcs that can be reached and used; an undirected edge is an arc each way. Vertices keep
    /// their numbers. In vertex geography on n vertices, n + v is a twin of each v of height 2,
    /// which makes the same game at height 1 (Fox and Geissler, Proposition 4).
    Graph arcs{.directed = true};
    Vertex token = 0;
    /// Vertex geography with an arc each way throughout counts as undirected.
    bool directed = false;
    bool misere = false;
    bool deletes_edges = false;
    bool free_deletion = false;
};

/// None unless the game is impartial and no height in reach is above 2.
std::optional<TokenGraph> token_graph(const geography::GeographyState& state);
/// The same, given the heights of the vertices in reach and 0 for the rest.
std::optional<TokenGraph> token_graph(const geography::Board& board,
                                      const geography::Heights& heights, Vertex token);
/// None unless the game is impartial and its token is placed.
std::optional<TokenGraph> token_graph(const edges::EdgeGeographyState& state);

/// The nimber that one of the three steps shows. Throws an InputError if it does not hold.
Nimber nimber_by_step(const std::optional<TokenGraph>& reach, std::string_view name,
                      std::string_view witness);

/// The nimber, if there is no cycle.
std::optional<Nimber> acyclic_nimber(const TokenGraph& reach);

}  // namespace lastmove::proof

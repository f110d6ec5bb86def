// The steps for geography with one token, which look only at what the token can reach.
#pragma once

#include <optional>

#include "core/graph.hpp"
#include "lastmove/solve.hpp"
#include "rules/geography/geography.hpp"
#include "rules/proof_steps.hpp"

namespace lastmove::proof {

/// The heights of the vertices that a token can reach through live ones, and 0 for the rest.
geography::Heights heights_in_reach(const geography::GeographyState& state);

struct Zone {
    /// The arcs that can be reached and used; an undirected edge is an arc each way. Vertices keep
    /// their numbers. In vertex geography on n vertices, n + v is a twin of each v of height 2,
    /// which makes the same game at height 1 (Fox and Geissler, Proposition 4).
    Graph graph{.directed = true};
    Vertex token = 0;
    /// Vertex geography with an arc each way throughout counts as undirected.
    bool directed = false;
    bool misere = false;
    bool deletes_edges = false;
    bool free_deletion = false;
};

/// None unless the game is impartial geography with its token placed and no height above 2.
std::optional<Zone> zone_of(const State& state);

/// The nimber, if the zone has no cycle.
std::optional<Nimber> acyclic_nimber(const Zone& zone);

/// Throws unless the mover loses because of a maximum matching, given by the ends of its edges,
/// that misses the token. The barrier shows that it is maximum.
void check_matching(const Zone& zone, const Numbers& ends, const Numbers& barrier);

/// Throws unless the mover loses because these vertices are an even kernel that holds the token.
void check_kernel(const Zone& zone, const Numbers& kernel);

}  // namespace lastmove::proof

// The cases that take polynomial time.
#pragma once

#include <functional>
#include <optional>

#include "search/context.hpp"
#include "solvers/edge_geography/remaining_graph.hpp"

namespace lastmove::edges {

/// The verdict for the one token of an impartial game on any vertex. It refers to the remaining
/// graph.
using StartValues = std::function<EdgeAnswer(Vertex)>;

/// For an expanded digraph with no cycle, in normal or misere play; else empty.
StartValues acyclic_values(const RemainingGraph& remaining);

/// For an expanded, undirected, bipartite graph in normal play; else empty.
StartValues bipartite_values(const RemainingGraph& remaining, Context& context);

/// Whichever of the two applies.
StartValues impartial_values(const RemainingGraph& remaining, Context& context);

/// Partizan normal play on a forest, directed or not. Only a rooted one may have long pieces.
std::optional<EdgeAnswer> forest_verdict(const RemainingGraph& remaining, Context& context);

/// The verdict, with its move, if one of the cases above applies.
std::optional<EdgeAnswer> polynomial_answer(const RemainingGraph& remaining, Context& context);

}  // namespace lastmove::edges

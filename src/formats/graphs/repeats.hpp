// Edges that a graph has more than once. All of these take linear time.
#pragma once

#include <cstddef>

#include "lastmove/position.hpp"

namespace lastmove::io {

bool has_repeats(const Graph& graph);

/// Keeps the first of each set of parallel edges, and returns how many it dropped.
std::size_t merge_repeats(Graph& graph);

/// In an undirected graph, drops each b-a that pairs off with an earlier a-b, and returns how many.
std::size_t merge_mirrors(Graph& graph);

}  // namespace lastmove::io

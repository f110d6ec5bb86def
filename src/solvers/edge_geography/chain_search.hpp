// Rooted, undirected, partizan normal play with long paths kept whole: the cost goes by the number
// of chains, whatever their lengths.
#pragma once

#include "search/context.hpp"
#include "solvers/edge_geography/remaining_graph.hpp"

namespace lastmove::edges {

/// Takes a contracted remaining graph. The table may be kept for other states of the same position.
EdgeAnswer search_chains(RemainingGraph remaining, Context& context, Table<2>& table);

}  // namespace lastmove::edges

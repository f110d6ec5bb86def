// The steps of proofs for edge geography and Trail Trap.
#pragma once

#include <memory>

#include "solvers/edge_geography/link_graph.hpp"
#include "solvers/guide.hpp"

namespace lastmove::edges {

/// The root must be one that can be packed. `table` is the solver's, and outlives the guide.
std::unique_ptr<proof::Guide> make_edge_guide(const EdgeGeographyState& root, Table<2>& table,
                                              Context& context);

}  // namespace lastmove::edges

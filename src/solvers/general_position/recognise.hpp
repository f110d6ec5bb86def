#pragma once

#include <optional>

#include "core/graph.hpp"
#include "solvers/general_position/answer.hpp"

namespace lastmove::general_position {

/// The closed form for the start position, if the graph is complete multipartite, a path, a cycle,
/// the Petersen graph or, in achievement, bipartite. Takes linear time.
std::optional<PointAnswer> closed_form_for(const Adjacency& graph, bool misere);

}  // namespace lastmove::general_position

// The steps of proofs for general position.
#pragma once

#include <memory>

#include "solvers/general_position/sum.hpp"
#include "solvers/guide.hpp"

namespace lastmove::general_position {

/// Null for a graph that is too large to pack. The arguments outlive the guide.
std::unique_ptr<proof::Guide> make_triple_guide(const PlacementState& root, Sum& sum,
                                                Context& context);

}  // namespace lastmove::general_position

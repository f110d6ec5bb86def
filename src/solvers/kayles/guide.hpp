// The steps of proofs for the games that forbid only pairs.
#pragma once

#include <memory>

#include "solvers/guide.hpp"
#include "solvers/kayles/values.hpp"

namespace lastmove::kayles {

/// Null for a position that is too large for bit sets. The arguments outlive the guide.
std::unique_ptr<proof::Guide> make_pair_guide(const PlacementState& root, Conflicts& conflicts,
                                              Values& values, Context& context);

}  // namespace lastmove::kayles

// The steps of proofs for whole games of durak.
#pragma once

#include <memory>

#include "solvers/durak/engine.hpp"
#include "solvers/guide.hpp"

namespace lastmove::durak {

/// The root must be one that can be packed. The engine outlives the guide.
std::unique_ptr<proof::Guide> make_durak_guide(const DurakState& root, const proof::Claim& claim,
                                               DurakSearch& engine);

}  // namespace lastmove::durak

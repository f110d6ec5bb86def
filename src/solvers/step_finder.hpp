// How a game's solver offers proof steps of its own. A game needs none: the general steps prove
// any value, though with longer proofs.
#pragma once

#include <optional>
#include <string>

#include "games/claim.hpp"

namespace lastmove::proof {

/// Nothing here is trusted: each step goes through `State::check_step` before it is written.
class StepFinder {
public:
    virtual ~StepFinder() = default;

    /// A step for a claim that is true and not yet proved, or none to leave it to the general
    /// steps. The game may be over. Throws Stopped at a limit.
    virtual std::optional<std::string> find(const State& state, const Claim& claim,
                                            const ProvedClaims& proved) = 0;
};

}  // namespace lastmove::proof

// Chooses steps on the plain rules, with the game's solver as its oracle. This serves every game.
#pragma once

#include <memory>
#include <string>

#include "proof/verifier/steps.hpp"
#include "solvers/session.hpp"
#include "solvers/step_finder.hpp"

namespace lastmove::proof {

class PlainSteps {
public:
    PlainSteps(Session& session, const ProvedClaims& proved);

    /// For a goal that is true and has no lemma. Not within a search. Throws Stopped at a limit.
    std::string step(const PlainNode& node, const Claim& claim);

private:
    std::string choice(const PlainNode& node, const Claim& claim);
    std::optional<Move> move_to_known(const PlainNode& node, const Claim& claim) const;

    Session& session_;
    const ProvedClaims& proved_;
    /// Null for a game with no steps of its own.
    std::unique_ptr<StepFinder> finder_;
    /// Looking up every option pays only while their keys are short in all.
    std::size_t most_looked_up_;
};

}  // namespace lastmove::proof

// Chooses the next step for a checker's goal, with the game's solver as its oracle. The checker
// takes each step as it is written, so a wrong answer of the solver's cannot end in a proof.
#pragma once

#include <optional>
#include <string>

#include "proof/verifier/checker.hpp"
#include "solvers/session.hpp"
#include "solvers/step_finder.hpp"

namespace lastmove::proof {

class StepChooser {
public:
    StepChooser(Session& session, const StepChecker& checker);

    /// Throws Stopped at a limit.
    std::string next();

private:
    std::string choice(const Goal& goal, const std::vector<Move>& moves);
    std::optional<Move> move_to_known(const Goal& goal, const std::vector<Move>& moves) const;

    Session& session_;
    const StepChecker& checker_;
    /// Null for a game with no steps of its own.
    std::unique_ptr<StepFinder> finder_;
};

}  // namespace lastmove::proof

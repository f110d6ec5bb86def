// Finds the unit propagation that settles a formula in a proof.
#pragma once

#include "solvers/solver.hpp"
#include "solvers/step_finder.hpp"

namespace lastmove::proof {

/// For `Game::step_finder`: gives `units` if propagation ends in a conflict or makes all clauses
/// hold.
std::unique_ptr<StepFinder> make_units_finder(const State& root, Solver& solver, Context& context);

}  // namespace lastmove::proof

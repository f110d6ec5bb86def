// Finds the proof steps of placement games: sums, isomorphisms, pairings, and moves to small games.
#pragma once

#include "solvers/solver.hpp"
#include "solvers/step_finder.hpp"

namespace lastmove::proof {

/// For `Game::step_finder`.
std::unique_ptr<StepFinder> make_item_finder(const State& root, Solver& solver, Context& context);

}  // namespace lastmove::proof

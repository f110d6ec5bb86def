#pragma once

#include <memory>

#include "games/durak/durak.hpp"
#include "solvers/guide.hpp"
#include "solvers/solver.hpp"

namespace lastmove::durak {

/// For `Game::solver`.
std::unique_ptr<Solver> make_solver(const Position& position, const State& root, Context& context);

/// For one of many whole games of playing cards that have the same rules and are of one size. What
/// is learnt in one is kept in `shared`, and serves the others.
std::unique_ptr<Solver> make_sharing_solver(const DurakState& root, Context& context,
                                            Table<2>& shared);

/// The move that the search of a whole game would try first. There must be one.
Move likely_move(const DurakState& state);

/// For `TunedSolver::guide`.
std::unique_ptr<proof::Guide> make_guide(const State& root, const proof::Claim& claim,
                                         Solver& solver, Context& context);

}  // namespace lastmove::durak

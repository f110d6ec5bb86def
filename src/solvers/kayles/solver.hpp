#pragma once

#include <memory>

#include "solvers/guide.hpp"
#include "solvers/solver.hpp"

namespace lastmove::kayles {

/// For `Game::solver`: Node Kayles, clique-forming or Arc Kayles, as the root's board says.
std::unique_ptr<Solver> make_solver(const Position& position, const State& root, Context& context);

/// For `TunedSolver::guide`.
std::unique_ptr<proof::Guide> make_guide(const State& root, const proof::Claim& claim,
                                         Solver& solver, Context& context);

}  // namespace lastmove::kayles

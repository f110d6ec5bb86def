#pragma once

#include <memory>

#include "solvers/solver.hpp"

namespace lastmove::kayles {

/// For `Game::solver`: Node Kayles, clique-forming or Arc Kayles, as the root's board says.
std::unique_ptr<Solver> make_solver(const Position& position, const State& root, Context& context);

}  // namespace lastmove::kayles

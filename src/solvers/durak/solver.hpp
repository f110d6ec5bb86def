#pragma once

#include <memory>

#include "solvers/solver.hpp"

namespace lastmove::durak {

/// For `Game::solver`.
std::unique_ptr<Solver> make_solver(const Position& position, const State& root, Context& context);

}  // namespace lastmove::durak

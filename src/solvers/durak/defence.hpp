#pragma once

#include <memory>

#include "games/durak/durak.hpp"
#include "solvers/solver.hpp"

namespace lastmove::durak {

/// For `Goal::force_take`.
std::unique_ptr<Solver> make_defence_solver(const DurakState& root, Context& context);

}  // namespace lastmove::durak

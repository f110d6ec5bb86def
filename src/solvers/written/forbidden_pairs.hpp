// Written games in which each move forbids a fixed set of moves, whatever came before.
#pragma once

#include <memory>

#include "games/written/state.hpp"
#include "solvers/solver.hpp"

namespace lastmove::written {

/// A solver for the states that play reaches from `root`. Null unless the game is one of forbidden
/// pairs from there on, and also for a partizan one in misère play.
std::unique_ptr<Solver> make_pair_solver(const WrittenState& root, Context& context);

}  // namespace lastmove::written

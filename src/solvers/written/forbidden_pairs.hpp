// Written games in which each move forbids a fixed set of moves, whatever came before.
#pragma once

#include <memory>

#include "games/written/state.hpp"
#include "solvers/values/valuer.hpp"

namespace lastmove::written {

/// A solver for the states that play reaches from `root`. Null unless the game is one of forbidden
/// pairs from there on, and also for a partizan one in misère play.
std::unique_ptr<Solver> make_pair_solver(const WrittenState& root, Context& context);

/// The same for the canonical forms of a partizan game.
std::unique_ptr<Valuer> make_pair_valuer(const WrittenState& root, value::Space& space);

}  // namespace lastmove::written

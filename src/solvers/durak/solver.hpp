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

/// The limits, with this many seconds if they have no time and the position has a stock. The
/// opening of a full pack is out of reach, and a person should not wait for it for ever.
inline Options with_time_for_stock(Options limits, const Position& position, double seconds) {
    if (limits.time == 0 && !position.deal.stock.empty()) limits.time = seconds;
    return limits;
}

/// For `TunedSolver::guide`.
std::unique_ptr<proof::Guide> make_guide(const State& root, const proof::Claim& claim,
                                         Solver& solver, Context& context);

}  // namespace lastmove::durak

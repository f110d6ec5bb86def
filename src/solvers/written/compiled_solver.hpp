#pragma once

#include <memory>

#include "games/written/state.hpp"
#include "solvers/values/valuer.hpp"

namespace lastmove::written {

/// The solver that compiles the rules. Null if they, or the board, are too large for it.
std::unique_ptr<Solver> make_compiled_solver(const WrittenState& root, Context& context);

/// The same for the canonical forms of a partizan game.
std::unique_ptr<Valuer> make_compiled_valuer(const Position& position, const WrittenState& root,
                                             value::Space& space);

/// The short cut for streams of small graphs. `starts` may hold only numbers. May return null.
std::unique_ptr<TinySolver> make_tiny_solver(std::shared_ptr<const Rules> rules,
                                             const std::vector<GivenStart>& starts, bool misere,
                                             Side first_player, Question question,
                                             const Tuning& tuning);

}  // namespace lastmove::written

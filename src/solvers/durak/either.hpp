// A sound but incomplete search for large deals under the paper's rules, such as those of Bonnet's
// Theorem 2. There the loser can give away any subset of dozens of cards, so the search leaves it
// open who holds them, and proves a win for every way of dealing them at once.
#pragma once

#include <optional>

#include "games/durak/durak.hpp"
#include "solvers/solver.hpp"

namespace lastmove::durak {

/// True only if `winner` wins the deal. False says nothing: the search has run out of ideas or of
/// nodes, or the deal has other rules or over 256 cards. Throws Stopped at a limit.
bool proves_win(const Deal& deal, Player winner, Context& context);

/// The same for both players of a state between rounds, with the winning lead if there is one.
std::optional<Answer> prove_either_way(const DurakState& state, Context& context);

}  // namespace lastmove::durak

// The values of item games, which are parts of positions: from the game's solver where it can be
// asked and is worth starting, and otherwise by a plain search.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "games/placement/item_game.hpp"
#include "solvers/kayles/values.hpp"
#include "solvers/solver.hpp"

namespace lastmove::proof {

class ItemValues {
public:
    ItemValues(const PlacementState& root, Solver& solver, Context& context);

    /// In misère play, only for a game that is too small for the solver.
    Nimber nimber(const ItemGame& game);
    /// In misère play the nimber must be 0.
    bool has_nimber(const ItemGame& game, Nimber nimber);

    /// A move to an option with this nimber, if the solver readily has one.
    std::optional<Item> move_to(const ItemGame& game, Nimber nimber);

private:
    Nimber nimber_of_part(const ItemGame& part);
    std::optional<Nimber> nimber_by_solver(const ItemGame& part);
    /// General position: a state in which the game's items are playable. So may others be: those
    /// of the other parts of the sums that led to the game.
    PlacementState state_of(const ItemGame& game) const;

    const PlacementState& root_;
    Solver& solver_;
    Context& context_;
    /// Where only pairs are forbidden, any set of items can be solved on its own.
    std::optional<kayles::Conflicts> conflicts_;
    std::optional<kayles::Values> sets_;
    std::unordered_map<std::string, Nimber> nimbers_;
};

}  // namespace lastmove::proof

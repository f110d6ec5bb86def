// Left and Right, and which games have outcome classes and values.
#pragma once

#include <memory>
#include <optional>

#include "games/game.hpp"

namespace lastmove {

/// The player who is Left: the first, unless the setting "mover" is on. None if the game is
/// impartial, or is not played on a graph.
std::optional<Player> left_player(const Game& game, const Position& position);

/// A copy of the state in which this player is to move. Throws InputError if the game has none.
std::unique_ptr<State> with_mover(const State& state, Player mover);

/// Whether it is a sum or a typed value, and so has nothing to show but its value.
bool is_boardless(const Position& position);

/// Each throws an InputError that says why the game has no such thing.
void require_outcomes(const Game& game);
void require_values(const Game& game, bool misere);

}  // namespace lastmove

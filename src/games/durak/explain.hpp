// Two hands in the terms of Bonnet's lemmas, for `solve --explain`.
#pragma once

#include "games/game.hpp"

namespace lastmove::durak {

/// For `Game::comment`.
Commentary comment_on_hands(const State& state);

}  // namespace lastmove::durak

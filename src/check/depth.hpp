// How long a position's play is. A source that is decided at once tests next to nothing.
#pragma once

#include <optional>

#include "lastmove/position.hpp"

namespace lastmove::checking {

struct Depth {
    /// The length of the game if the winner hurries and the loser delays.
    int moves = 0;
    /// False if that is only a lower bound: the search for it is given a few milliseconds' work.
    bool exact = true;
};

/// By the plain rules. None for a formula, and for a game that is played for a score.
std::optional<Depth> depth_of(const Position& position);

}  // namespace lastmove::checking

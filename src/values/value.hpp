// Between the games of a Store and public values.
#pragma once

#include "lastmove/value.hpp"
#include "values/store.hpp"

namespace lastmove::values {

/// A copy that holds only the game's own forms.
Value exported(Ref game);

/// The class of a game from whether Left wins when starting, and whether Right does.
constexpr Outcome outcome_from(bool left_wins_first, bool right_wins_first) {
    if (left_wins_first) return right_wins_first ? Outcome::next : Outcome::left;
    return right_wins_first ? Outcome::right : Outcome::previous;
}

}  // namespace lastmove::values

// What the settings of a position mean to a written game.
#pragma once

#include <vector>

#include "games/written/state.hpp"

namespace lastmove::written {

/// By variable. Throws InputError if the tokens do not fit.
std::vector<GivenStart> starts_in(const Rules& rules, const Settings& settings);

Side first_side(const Position& position);

}  // namespace lastmove::written

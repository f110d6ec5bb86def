// What is read from a canonical form.
#pragma once

#include <optional>

#include "lastmove/value.hpp"
#include "values/arithmetic.hpp"

namespace lastmove::values {

Thermograph thermograph(Ref game);

/// None unless the game is all-small.
std::optional<Ref> atomic_weight(Ref game, Arithmetic& arithmetic);

}  // namespace lastmove::values

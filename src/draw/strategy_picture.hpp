// A strategy as a tree, which grows from left to right.
#pragma once

#include "draw/picture.hpp"
#include "proof/strategy.hpp"

namespace lastmove::drawing {

Picture strategy_picture(const proof::Strategy& strategy);

}  // namespace lastmove::drawing

// Reading checkpoints of version 1, which know a position by another fingerprint.
#pragma once

#include "core/key.hpp"
#include "lastmove/position.hpp"

namespace lastmove::checkpoint {

Key<2> identity_in_version1(const Position& position);

}  // namespace lastmove::checkpoint

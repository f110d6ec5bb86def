#pragma once

#include <array>
#include <cstdint>

#include "solvers/durak/weights.hpp"

namespace lastmove::durak::trainer {

/// One search of one node.
struct Sample {
    std::array<std::uint8_t, most_features> features{};
    /// How many of them this network has.
    std::uint8_t count = 0;
    std::uint8_t network = 0;
    /// Whether it ended in favour of the attacker, and of the defender. Neither, if it was cut off.
    std::array<bool, 2> won{};
    float nodes = 0;
};

}  // namespace lastmove::durak::trainer

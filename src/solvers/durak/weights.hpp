// The small networks that order moves. They never decide a value. tools/durak_trainer fits them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace lastmove::durak {

inline constexpr int most_features = 80;
inline constexpr int hidden_units = 64;

/// A score is this many times a natural logarithm.
inline constexpr int score_scale = 256;

/// For the attacker (head 0) and the defender (head 1):
/// score = (sum of output[u] * max(0, bias[u] + sum of input * feature)) / 128 + offset
struct Network {
    /// The weight of feature f for unit u is input[f / 2][2 * u + f % 2].
    alignas(32) std::int8_t input[most_features / 2][2 * hidden_units];
    alignas(32) std::int16_t bias[hidden_units];
    alignas(32) std::int16_t output[2][hidden_units];
    int offset[2];
};

/// For the steps lead, defend, add and taken: first in an ending, and then with a stock.
inline constexpr int networks_of_endings = 4;
using Weights = std::array<Network, 2 * std::size_t{networks_of_endings}>;

extern const Weights trained_weights;

}  // namespace lastmove::durak

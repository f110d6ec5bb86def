// Seeded randomness that is the same on every platform, which the standard distributions are not.
#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

#include "platform/budget.hpp"

namespace lastmove {

class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    std::uint64_t next() { return engine_(); }

    /// In [0, bound). The bias is below bound / 2^64.
    std::uint64_t below(std::uint64_t bound) {
        return static_cast<std::uint64_t>((static_cast<__uint128_t>(next()) * bound) >> 64);
    }

    /// In [low, high].
    int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }

    /// In [0, 1).
    double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    bool chance(double probability) { return fraction() < probability; }

    template <class Item>
    void shuffle(std::vector<Item>& items) {
        for (std::size_t left = items.size(); left > 1; --left) {
            count_work(4);
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace lastmove

// What one worker has seen of how moves turn out. It only orders moves, so a clash is harmless.
#pragma once

#include <array>
#include <cstdint>

#include "base/bits.hpp"

namespace lastmove {

class alignas(64) History {
public:
    /// Each move has two records, for two ways of telling it from others.
    using Slots = std::array<std::uint16_t, 2>;

    LASTMOVE_INLINE static Word mixed(Word word) { return word * 0x9E3779B97F4A7C15; }

    LASTMOVE_INLINE static Slots slots_for(Word first, Word second) {
        return {static_cast<std::uint16_t>(mixed(first) >> (64 - slot_bits)),
                static_cast<std::uint16_t>(mixed(second ^ second >> 32) >> (64 - slot_bits))};
    }

    /// From -64 if the move has always lost of late to 64 if it has always won.
    LASTMOVE_INLINE int success(Slots slots) const {
        return (means_[slots[0]] + means_[slots[1]]) / 32;
    }

    LASTMOVE_INLINE void record(Slots slots, bool won) {
        for (const std::uint16_t slot : slots) {
            means_[slot] += ((won ? full : -full) - means_[slot]) / 16;
        }
    }

private:
    static constexpr int slot_bits = 14;
    static constexpr int full = 1024;

    /// Running means, from `-full` for always losing to `full` for always winning.
    std::array<std::int16_t, 1 << slot_bits> means_{};
};

}  // namespace lastmove

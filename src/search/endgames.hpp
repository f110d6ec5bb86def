// Which positions one worker plays out, with no table, order or pruning. A step of such a play-out
// costs a small part of a node, so it pays until the play-out grows long. The size at which that
// happens depends on the graph, and is found as the search goes.
#pragma once

#include <algorithm>
#include <optional>

#include "base/bits.hpp"

namespace lastmove {

class alignas(64) Endgames {
public:
    /// Keeps the stack of a play-out shallow.
    static constexpr int most_size = 64;

    /// The size moves, up to `largest`, to where a play-out takes `fair_steps` on average.
    Endgames(int largest, int fair_steps)
        : fair_steps_(fair_steps),
          most_level_(largest << shift),
          level_(std::min(largest, 12) << shift) {}

    LASTMOVE_INLINE bool takes(int size) const { return size <= level_ >> shift; }

    /// Whether the mover wins, unless that takes too long to tell. `play_out(steps)` counts `steps`
    /// down, and may answer anything once they are negative.
    template <class PlayOut>
    LASTMOVE_INLINE std::optional<bool> mover_wins(const PlayOut& play_out) {
        int steps = patience * fair_steps_;
        const bool won = play_out(steps);
        const int spared = steps - (patience - 1) * fair_steps_;
        level_ = std::clamp(level_ + spared, std::min(most_level_, least_level), most_level_);
        if (steps < 0) return std::nullopt;
        return won;
    }

private:
    static constexpr int shift = 14;
    static constexpr int patience = 64;
    /// Without play-outs the size could never rise again.
    static constexpr int least_level = 6 << shift;

    int fair_steps_;
    int most_level_;
    /// The size, with a fraction below it.
    int level_;
};

}  // namespace lastmove

// The value of a small position of a placement game, by playing it out. The value is the least
// number that is not that of an option, but 1 at the end of a misère game.
#pragma once

#include <array>
#include <cstdint>

#include "lastmove/solve.hpp"
#include "platform/kernel.hpp"

namespace lastmove::proof {

inline constexpr int most_played_out = 32;

/// Up to 64 items, of which only pairs are forbidden.
struct SmallPairs {
    /// Per item, itself and those that it excludes.
    const Word* closed;
    /// Not 0, and the same only for the same `closed` and `misere`: see `fresh_board_name`.
    Word name;
    bool misere;
};

Word fresh_board_name();

/// Up to `most_played_out` vertices that are playable in general position.
struct SmallTriples {
    /// For two vertices that no path joins. No two distances have it as their sum or difference.
    static constexpr std::int32_t far = 1 << 29;
    using Distances = std::array<std::int32_t, most_played_out>;

    int size;
    bool misere;
    std::array<Distances, most_played_out> apart;
    /// Per vertex, the others that may be taken with it.
    std::array<std::uint32_t, most_played_out> open;
};

/// Both throw an InputError past a fixed number of positions. `set` has at most `most_played_out`
/// members.
LASTMOVE_DECLARE_KERNEL(bool pairs_have(const SmallPairs& game, Word set, Nimber value);
                        bool triples_have(const SmallTriples& game, Nimber value))

}  // namespace lastmove::proof

#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "lastmove/solve.hpp"

namespace lastmove::general_position {

/// What a search or a closed form says of a position, for the player to move.
struct PointAnswer {
    bool wins = false;
    /// In normal play, if known.
    std::optional<Nimber> nimber{};
    /// A winning vertex. A named family may have more vertices than a graph.
    std::optional<std::uint64_t> move{};
    std::string_view method = "search";
};

/// For a position in which all moves are alike, vertex 0 among them. One value among the options
/// makes the nimber 0 or 1.
inline PointAnswer any_move(bool wins, std::string_view method) {
    if (!wins) return {.nimber = 0, .method = method};
    return {.wins = true, .nimber = 1, .move = 0, .method = method};
}

/// For a game that lasts this many moves whatever is played, or as many but for an even number.
inline PointAnswer spare_moves(std::uint64_t count, bool misere, std::string_view method) {
    PointAnswer verdict = any_move((count % 2 == 1) != misere, method);
    if (count == 0) verdict.move.reset();
    return verdict;
}

}  // namespace lastmove::general_position

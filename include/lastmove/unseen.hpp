// Durak deals with cards that the player to move cannot see, which are typed as "?".
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lastmove/position.hpp"
#include "lastmove/solve.hpp"

namespace lastmove {

/// What a "?" may be. By default it is any card of the pack that the deal does not name. The pack
/// is that of 36 unless the deal names another, or a card below a six.
struct UnseenCards {
    /// If not empty, typed cards that take the place of the pack.
    std::string among{};
    /// Typed cards that are known to be out of the game.
    std::string discarded{};
};

/// In how many arrangements the player to move wins, draws and loses after this move.
struct MoveCounts {
    Move move{};
    std::uint64_t won = 0;
    std::uint64_t drawn = 0;
    std::uint64_t lost = 0;
};

struct Arrangements {
    /// What a "?" may be.
    std::vector<std::string> cards{};
    /// The ways to fill them in that agree with the position's `after` moves. The order of the
    /// stock counts, and that of a hand does not. 0 if a limit came before they were counted.
    std::uint64_t total = 0;
    /// Those that `moves` counts: all, unless a limit is met.
    std::uint64_t solved = 0;
    Player to_move = Player::first;
    std::vector<MoveCounts> moves{};
    /// As in `Result`.
    std::string limit{};
    std::uint64_t nodes = 0;
    double seconds = 0;
};

/// Solves each arrangement of the unseen cards with all cards open. The counts are not the chances
/// of winning with hidden cards: each arrangement is played by two players who know it.
/// Of `options` only `theory` and the limits count. Throws a LimitError, which gives their number,
/// if there are too many arrangements, and InputError if the player to move holds an unseen card.
Arrangements count_arrangements(const Position& position, const UnseenCards& unseen = {},
                                const Options& options = {});

}  // namespace lastmove

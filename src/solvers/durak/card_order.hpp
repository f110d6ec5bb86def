// The cards in play and in the stock, numbered for the searches. Only the order within a suit,
// which cards share a rank and which suit is trump matter, so suits and ranks that are gone leave
// no gap.
#pragma once

#include <vector>

#include "games/durak/durak.hpp"

namespace lastmove::durak {

struct CardOrder {
    explicit CardOrder(const DurakState& state);

    struct Entry {
        CardId id;
        int suit;
        int rank;
    };

    /// By suit, the trumps last, and then by rank.
    std::vector<Entry> cards;
    /// The index in `cards` at which each suit starts, and then their number.
    std::vector<int> suit_starts;
    int suits = 0;
    int ranks = 0;
    /// Whether the last suit is trump.
    bool trump = false;
};

}  // namespace lastmove::durak

// The terms of Bonnet's lemmas, which speak of two hands between rounds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/durak/durak.hpp"

namespace lastmove::durak {

/// One hand against the other. Each list is in increasing order.
struct HandSummary {
    /// The ranks held, all of whose cards the other hand can beat.
    std::vector<int> weaknesses;
    /// The weaknesses whose cards can each be beaten by a card of a rank that is not held.
    std::vector<int> well_covered;
    /// The suits held that the other hand lacks.
    std::vector<int> strong_suits;
};

HandSummary summarise(const DurakState& state, Player player);

/// What Lemma 1, repaired, says: under the paper's rules, with no stock, and if no rank has more
/// cards than the threshold, a leader with at most one weakness wins. The exception is a draw: all
/// his cards are of one weak rank, and the other holds as many.
struct LemmaOne {
    /// `unknown` if the lemma does not decide.
    Winner winner = Winner::unknown;
    /// Why it decides, or why not.
    std::string reason;
    /// If it decides: the first card of its strategy.
    CardId lead = no_card;
};

LemmaOne apply_lemma_one(const DurakState& state);

}  // namespace lastmove::durak

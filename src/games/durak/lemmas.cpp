#include "games/durak/lemmas.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace lastmove::durak {
namespace {

/// What some cards can beat between them.
class Reach {
public:
    Reach(const DurakBoard& board, const std::vector<CardId>& cards) : board_(board) {
        for (const CardId card : cards) {
            CardId& top = tops_.try_emplace(board.cards[card].suit, card).first->second;
            if (board.beats(card, top)) top = card;
        }
    }

    bool has_suit(int suit) const { return tops_.contains(suit); }

    bool beats(CardId card) const {
        const int suit = board_.cards[card].suit;
        return top_beats(suit, card) || top_beats(board_.deal.trump.value_or(suit), card);
    }

private:
    bool top_beats(int suit, CardId card) const {
        return has_suit(suit) && board_.beats(tops_.at(suit), card);
    }

    const DurakBoard& board_;
    std::map<int, CardId> tops_;
};

std::set<int> ranks_held(const DurakBoard& board, const std::vector<CardId>& hand) {
    std::set<int> ranks;
    for (const CardId card : hand) ranks.insert(board.cards[card].rank);
    return ranks;
}

std::vector<int> ranks_beaten(const DurakBoard& board, const std::vector<CardId>& hand,
                              const Reach& reach) {
    std::set<int> ranks = ranks_held(board, hand);
    for (const CardId card : hand) {
        if (!reach.beats(card)) ranks.erase(board.cards[card].rank);
    }
    return {ranks.begin(), ranks.end()};
}

/// Why the lemma says nothing here, or "".
std::string unmet_condition(const DurakState& state) {
    const DurakBoard& board = state.board();
    if (state.over()) return "the game is over";
    if (board.goal == Goal::force_take) return "it is about the whole game";
    if (state.phase() != Phase::lead) return "a round is in play";
    if (state.stock_left() > 0) return "the stock is not empty";
    if (board.deal.trump || board.deal.cap || board.deal.transfer) {
        return "it needs the paper's rules: no trump, no cap and no transfer";
    }
    std::map<int, int> counts;
    for (const Player player : {Player::first, Player::second}) {
        for (const CardId card : state.hand(player)) {
            const int rank = board.cards[card].rank;
            if (++counts[rank] <= state.threshold()) continue;
            return "rank " + board.names.rank(rank) + " has more cards than the threshold";
        }
    }
    return "";
}

}  // namespace

HandSummary summarise(const DurakState& state, Player player) {
    const DurakBoard& board = state.board();
    const std::vector<CardId>& hand = state.hand(player);
    const Reach reach(board, state.hand(other(player)));
    const std::set<int> held = ranks_held(board, hand);
    std::vector<CardId> safe_covers = state.hand(other(player));
    std::erase_if(safe_covers, [&](CardId card) { return held.contains(board.cards[card].rank); });
    std::set<int> strong;
    for (const CardId card : hand) {
        if (!reach.has_suit(board.cards[card].suit)) strong.insert(board.cards[card].suit);
    }
    return {ranks_beaten(board, hand, reach),
            ranks_beaten(board, hand, Reach(board, safe_covers)),
            {strong.begin(), strong.end()}};
}

LemmaOne apply_lemma_one(const DurakState& state) {
    if (std::string unmet = unmet_condition(state); !unmet.empty()) return {.reason = unmet};
    const DurakBoard& board = state.board();
    const std::vector<CardId>& hand = state.hand(state.attacker());
    const std::vector<CardId>& other_hand = state.hand(state.defender());
    const Reach reach(board, other_hand);
    const std::size_t weaknesses = ranks_beaten(board, hand, reach).size();
    if (weaknesses > 1) {
        return {.reason = "the leader has " + std::to_string(weaknesses) + " weaknesses"};
    }
    // The strong ranks are given in rising order, so that no card given beats a later lead.
    const CardId lead = *std::min_element(hand.begin(), hand.end(), [&](CardId a, CardId b) {
        return std::pair(reach.beats(a), board.cards[a].rank) <
               std::pair(reach.beats(b), board.cards[b].rank);
    });
    if (reach.beats(lead) && hand.size() == other_hand.size()) {
        if (board.goal == Goal::attack_only) return {.reason = "it gives the leader only a draw"};
        return {Winner::draw, "the leader has one rank, a weak one, and as many cards as the other",
                lead};
    }
    return {win_for(state.attacker()), "the leader has at most one weakness", lead};
}

}  // namespace lastmove::durak

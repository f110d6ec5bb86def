#include "solvers/durak/card_order.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace lastmove::durak {

CardOrder::CardOrder(const DurakState& state) {
    const DurakBoard& board = state.board();
    std::vector<CardId> live = state.hand(Player::first);
    live.insert(live.end(), state.hand(Player::second).begin(), state.hand(Player::second).end());
    for (const Attack& attack : state.table()) {
        live.push_back(attack.card);
        if (attack.cover != no_card) live.push_back(attack.cover);
    }
    for (CardId card = state.stock_top(); card < board.size(); ++card) live.push_back(card);
    const auto order = [&](CardId card) {
        return std::tuple(board.is_trump(card), board.cards[card].suit, board.cards[card].rank);
    };
    std::sort(live.begin(), live.end(), [&](CardId a, CardId b) { return order(a) < order(b); });

    std::map<int, int> rank_numbers;
    for (const CardId card : live) rank_numbers[board.cards[card].rank];
    for (auto& entry : rank_numbers) entry.second = ranks++;
    for (const CardId card : live) {
        if (cards.empty() || board.cards[cards.back().id].suit != board.cards[card].suit) {
            suit_starts.push_back(static_cast<int>(cards.size()));
            ++suits;
        }
        cards.push_back({card, suits - 1, rank_numbers[board.cards[card].rank]});
    }
    suit_starts.push_back(static_cast<int>(cards.size()));
    trump = !live.empty() && board.is_trump(live.back());
}

}  // namespace lastmove::durak

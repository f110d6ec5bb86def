// The stock, as the search sees it: all that a node keeps of it is how many cards are left.
#pragma once

#include <algorithm>
#include <vector>

#include "core/key.hpp"
#include "platform/kernel.hpp"
#include "solvers/durak/card_order.hpp"

namespace lastmove::durak::LASTMOVE_KERNEL {

template <class Deck>
class Stock {
public:
    using Set = typename Deck::Set;

    /// The last so many cards.
    struct Tail {
        Set cards;
        /// Of their order. Keys start from it.
        Fingerprint order{};
        /// For the order of moves, how good the top one is: 1 to 4, or 7 to 10 for a trump.
        int worth = 0;
    };

    Stock(const DurakState& root, const CardOrder& layout, const Deck& deck)
        : tails_(root.stock_left() + 1, Tail{deck.none()}),
          high_(deck.none()),
          hand_(root.board().deal.hand) {
        std::vector<int> indices(tails_.size());
        for (int index = 0; index < static_cast<int>(layout.cards.size()); ++index) {
            const CardId card = layout.cards[index].id;
            if (2 * layout.cards[index].rank >= layout.ranks)
                high_.insert(deck.member(layout, index));
            if (card >= root.stock_top()) indices[root.board().size() - card] = index;
        }
        for (int left = 1; left <= root.stock_left(); ++left) {
            const int index = indices[left];
            const int member = deck.member(layout, index);
            Tail& tail = tails_[left] = tails_[left - 1];
            tail.cards.insert(member);
            // A key says which cards are in the stock, so their places among themselves will do.
            tail.order.add(std::count_if(indices.begin() + 1, indices.begin() + left,
                                         [index](int later) { return later < index; }));
            tail.worth = (deck.trumps().contains(member) ? 7 : 1) +
                         4 * layout.cards[index].rank / layout.ranks;
        }
    }

    LASTMOVE_INLINE const Tail& tail(int left) const { return tails_[left]; }
    /// For the order of moves: all cards in the upper half of the ranks.
    LASTMOVE_INLINE const Set& high() const { return high_; }
    /// What hands are filled to.
    LASTMOVE_INLINE int hand() const { return hand_; }

    /// Fills a hand from the last `left` cards, and returns how many are left then.
    LASTMOVE_INLINE int draw(Set& cards, int left) const {
        const int later = left - std::clamp(hand_ - cards.count(), 0, left);
        cards |= tails_[left].cards - tails_[later].cards;
        return later;
    }

private:
    std::vector<Tail> tails_;
    Set high_;
    int hand_;
};

}  // namespace lastmove::durak::LASTMOVE_KERNEL

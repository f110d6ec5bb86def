// Sets of cards from any number of suits and ranks: a card is its index in the CardOrder.
// `PackDeck` explains the interface. Memory is linear in the cards, and so is the time of each
// question.
#pragma once

#include <algorithm>
#include <vector>

#include "core/key.hpp"
#include "platform/kernel.hpp"
#include "solvers/durak/card_order.hpp"

namespace lastmove::durak::LASTMOVE_KERNEL {

template <int Words>
class AnyDeck {
public:
    using Set = Bits<Words>;
    static constexpr const char* kind = Words == 1 ? "word" : "wide";

    explicit AnyDeck(const CardOrder& layout)
        : none_(std::max<std::size_t>(layout.cards.size(), 1)),
          trumps_(none_),
          plain_(none_),
          one_suit_(layout.suits == 1) {
        std::vector<int> last_of_rank(layout.ranks, -1);
        std::vector<int> rank_sizes(layout.ranks, 0);
        for (const CardOrder::Entry& entry : layout.cards) {
            const int card = static_cast<int>(cards_.size());
            cards_.push_back({layout.suit_starts[entry.suit], layout.suit_starts[entry.suit + 1],
                              entry.rank, card});
            int& last = last_of_rank[entry.rank];
            if (last >= 0) std::swap(cards_[last].next_mate, cards_[card].next_mate);
            last = card;
            most_of_a_rank_ = std::max(most_of_a_rank_, ++rank_sizes[entry.rank]);
            (layout.trump && entry.suit == layout.suits - 1 ? trumps_ : plain_).insert(card);
        }
    }

    static int member(const CardOrder& /*layout*/, int index) { return index; }

    const Set& none() const { return none_; }
    const Set& trumps() const { return trumps_; }
    int most_of_a_rank() const { return most_of_a_rank_; }

    Set of_ranks(const Set& cards) const {
        Set found = none_;
        add_ranks(cards, found);
        return found;
    }
    int count_ranks(const Set& cards) const {
        Set found = none_;
        return add_ranks(cards, found);
    }
    Set of_lowest_rank(const Set& cards) const {
        int lowest = cards.lowest();
        cards.for_each([&](int card) {
            if (cards_[card].rank < cards_[lowest].rank) lowest = card;
        });
        return cards & of_ranks(none_.with(lowest));
    }

    Set below(const Set& cards) const {
        Set found = none_;
        int filled = 0;
        cards.for_each([&](int card) {
            fill(found, std::max(filled, cards_[card].suit_start), card);
            filled = card;
        });
        return found;
    }
    Set above(const Set& cards) const {
        Set found = none_;
        cards.for_each([&](int card) {
            if (!found.contains(card)) fill(found, card + 1, cards_[card].suit_end);
        });
        return found;
    }
    Set beaten_by(const Set& cards, const Set& lower) const {
        return cards.intersects(trumps_) ? lower | plain_ : lower;
    }

    Set upper_neighbours(const Set& cards, const Set& live) const {
        Set found = none_;
        int lone_until = 0;
        live.for_each([&](int card) {
            const bool lone = cards.contains(card) && !has_mate(card, live);
            if (lone && card < lone_until) found.insert(card);
            lone_until = lone ? cards_[card].suit_end : 0;
        });
        return found;
    }

    Key<2> key(const Set& attacker, const Set& defender, const Set& table) const {
        if constexpr (Words == 1) {
            if (table.empty()) {
                // In one suit a position is just the word that says who holds each card.
                const Word live = one_suit_ ? (attacker | defender).word(0) : ~Word{0};
                return {extract_bits(attacker.word(0), live), extract_bits(defender.word(0), live)};
            }
        }
        return key(attacker, defender, table, none_, Fingerprint());
    }

    /// Within a deal the order of the stock tells its cards.
    static Key<2> key(const Set& attacker, const Set& defender, const Set& table,
                      const Set& /*stock*/, Fingerprint order) {
        for (const Set* cards : {&attacker, &defender, &table}) order.add(*cards);
        return order.key();
    }

private:
    struct Info {
        int suit_start;
        int suit_end;
        int rank;
        /// The cards of one rank form a ring.
        int next_mate;
    };

    /// Inserts the members from `from` up to but not including `to`.
    static void fill(Set& set, int from, int to) {
        while (from < to) {
            const int count = std::min(to - from, 64 - from % 64);
            set.word(from / 64) |= ~Word{0} >> (64 - count) << from % 64;
            from += count;
        }
    }

    /// Returns how many ranks it added.
    int add_ranks(const Set& cards, Set& found) const {
        int ranks = 0;
        cards.for_each([&](int card) {
            ranks += found.contains(card) ? 0 : 1;
            for (; !found.contains(card); card = cards_[card].next_mate) found.insert(card);
        });
        return ranks;
    }

    bool has_mate(int card, const Set& live) const {
        for (int mate = cards_[card].next_mate; mate != card; mate = cards_[mate].next_mate) {
            if (live.contains(mate)) return true;
        }
        return false;
    }

    std::vector<Info> cards_;
    Set none_;
    Set trumps_;
    Set plain_;
    bool one_suit_;
    int most_of_a_rank_ = 0;
};

}  // namespace lastmove::durak::LASTMOVE_KERNEL

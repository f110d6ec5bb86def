// The cards of the either-card search, and what is known of where they are.
//
//     63                                              0
//     [ unused | suit 2 | suit 1 |       suit 0       ]      no suit spans two words;
//                                  lowest ... highest        in each, a bit for each card
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/key.hpp"
#include "games/durak/durak.hpp"

namespace lastmove::durak::either {

using Set = Bits<4>;
/// A bit for each rank that is in play.
using Ranks = Word;

/// Stands for every way of dealing the `either` cards. The hero is the player to be proved the
/// winner.
struct Hands {
    Set hero;
    Set rival;
    Set either;

    Set maybe_hero() const { return hero | either; }
    Set maybe_rival() const { return rival | either; }
    /// Gives up knowing who holds these cards.
    void blur(const Set& cards) {
        either |= cards & (hero | rival);
        hero -= cards;
        rival -= cards;
    }
};

class Cards {
public:
    /// None unless the state lies between rounds, has the paper's rules and Lemma 1's bound on the
    /// size of a rank, and fits in a Set.
    static std::optional<Cards> of(const DurakState& state);

    int threshold() const { return threshold_; }
    Set set_of(const std::vector<CardId>& cards) const;
    CardId id(int card) const { return cards_[card].id; }
    int rank(int card) const { return cards_[card].rank; }
    Ranks rank_bit(int card) const { return Ranks{1} << rank(card); }
    const Set& suit(int card) const { return cards_[card].suit; }
    /// The higher cards of its suit.
    const Set& covers(int card) const { return cards_[card].covers; }

    Ranks ranks_of(const Set& cards) const {
        Ranks ranks = 0;
        for (int i = 0; i < Set::width; ++i) {
            int byte = 8 * i;
            for (Word rest = cards.word(i); rest != 0; rest >>= 8) {
                ranks |= ranks_by_byte_[byte++][rest & 255];
            }
        }
        return ranks;
    }

    Set of_ranks(Ranks ranks) const {
        Set cards;
        for (; ranks != 0; ranks &= ranks - 1) cards |= by_rank_[std::countr_zero(ranks)];
        return cards;
    }

    /// Every card that one of these beats.
    Set beaten_by(const Set& cards) const {
        Set beaten;
        for (int i = 0; i < Set::width; ++i) {
            // In each suit a borrow runs up to the highest of the cards, or else to the suit's end.
            const Word stops = cards.word(i) | lowest_.word(i);
            beaten.word(i) = ~(stops ^ (stops - highest_.word(i))) & all_.word(i);
        }
        return beaten;
    }

    /// Suits with the same ranks are twins, and may be exchanged. This is the nearest card before
    /// `card` that such an exchange maps it to, leaving all else as it is; or -1.
    int earlier_twin(int card, const Hands& hands, const Set& table) const;

    /// The twins that are wholly the hero's, but for one of each class. Nothing beats their cards,
    /// so they are no weakness: a proof that ends in Lemma 1 without them also holds with them.
    Set ballast(const Hands& hands) const;

    /// Equal only for the same hands and table, up to the exchange of twins.
    Fingerprint fingerprint(const Hands& hands, const Set& table) const;

private:
    struct Info {
        CardId id = no_card;
        int rank = 0;
        Set suit;
        Set covers;
        /// The first member of its suit, their number, and that of the previous twin or -1.
        int start = 0;
        int length = 0;
        int twin_start = -1;
    };

    /// Four bits for each card of a short suit.
    static Word describe(int start, int length, const Hands& hands, const Set& table);

    std::vector<Info> cards_{64 * Set::width};
    /// By CardId.
    std::vector<int> members_;
    std::vector<Set> by_rank_;
    /// For each byte of a Set, the ranks of each of its values.
    std::vector<std::array<Ranks, 256>> ranks_by_byte_{8 * Set::width};
    /// For each class of twins, the first member of each suit.
    std::vector<std::vector<int>> twins_;
    Set all_;
    Set in_twins_;
    Set highest_;
    Set lowest_;
    int threshold_ = 0;
};

}  // namespace lastmove::durak::either

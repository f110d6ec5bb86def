// Sets of cards from at most 4 suits and 16 ranks, which every real pack is.
//
//     63       48 47       32 31       16 15        0
//     [  trumps  |  suit 2   |  suit 1   |  suit 0   ]     in each lane, a bit for each rank
//
// A deck answers questions about whole sets. `AnyDeck` has the same interface.
#pragma once

#include <algorithm>
#include <bit>

#include "core/key.hpp"
#include "platform/kernel.hpp"
#include "solvers/durak/card_order.hpp"

namespace lastmove::durak::LASTMOVE_KERNEL {

class PackDeck {
public:
    using Set = Bits<1>;
    static constexpr const char* kind = "pack";

    static bool holds(const CardOrder& layout) { return layout.suits <= 4 && layout.ranks <= 16; }

    explicit PackDeck(const CardOrder& layout)
        : first_lane_(layout.trump ? 4 - layout.suits : 0), trumps_(layout.trump ? last_lane : 0) {}

    /// The member that stands for `layout.cards[index]`.
    int member(const CardOrder& layout, int index) const {
        return 16 * (first_lane_ + layout.cards[index].suit) + layout.cards[index].rank;
    }

    LASTMOVE_INLINE static Set none() { return {}; }
    LASTMOVE_INLINE Set trumps() const { return set(trumps_); }
    LASTMOVE_INLINE static int most_of_a_rank() { return 4; }

    /// Every card that shares its rank with one of these.
    LASTMOVE_INLINE static Set of_ranks(Set cards) {
        const Word halves = cards.word(0) | std::rotl(cards.word(0), 32);
        return set(halves | std::rotl(halves, 16));
    }
    LASTMOVE_INLINE static int count_ranks(Set cards) {
        return std::popcount(of_ranks(cards).word(0) & 0xFFFF);
    }
    /// Those of the cards, which must be some, that have the lowest rank.
    LASTMOVE_INLINE static Set of_lowest_rank(Set cards) {
        return cards & set(lane_starts << std::countr_zero(of_ranks(cards).word(0)));
    }

    /// Every card that is lower than one of these in its suit.
    LASTMOVE_INLINE static Set below(Set cards) {
        Lanes lanes = std::bit_cast<Lanes>(cards.word(0)) >> 1;
        lanes |= lanes >> 1;
        lanes |= lanes >> 2;
        lanes |= lanes >> 4;
        lanes |= lanes >> 8;
        return set(std::bit_cast<Word>(lanes));
    }
    /// Every card that is higher than one of these in its suit.
    LASTMOVE_INLINE static Set above(Set cards) {
        const auto lanes = std::bit_cast<Lanes>(cards.word(0));
        return set(std::bit_cast<Word>(lanes ^ -lanes));
    }
    /// Every card that one of these beats, given `below(cards)`.
    LASTMOVE_INLINE Set beaten_by(Set cards, Set lower) const {
        return set(lower.word(0) | ((cards.word(0) & trumps_) != 0 ? ~trumps_ : 0));
    }

    /// Those of the `cards` that share their rank with no other `live` card, and whose next lower
    /// live card in the suit is another such.
    LASTMOVE_INLINE static Set upper_neighbours(Set cards, Set live) {
        const Word all = live.word(0);
        const Word lone =
            cards.word(0) & ~(std::rotl(all, 16) | std::rotl(all, 32) | std::rotl(all, 48));
        // A carry runs from above each lone card through the gap to the next live one.
        const Word gaps = ~all & ~lane_ends;
        return set((((lone & ~lane_ends) << 1) + gaps) & lone);
    }

    /// Equal only for positions that are the same game. The plain suits are sorted, and the ranks
    /// are then described by what matters in them: going up each suit, who holds each card and in
    /// which other suits it has a mate. Mates pair off in order, so this fixes them.
    LASTMOVE_INLINE static Key<2> key(Set attacker, Set defender, Set table) {
        Word live = (attacker | defender | table).word(0);
        Word leader = attacker.word(0);
        if (table.empty()) sort_suits(live, leader);
        const Word owners = extract_bits(leader, live);
        const auto [mates_1, mates_2, mates_3, lengths_low, lengths_high] = shape_of(live);
        if (table.empty() && std::popcount(live) <= exact_cards) {
            //     63     54 53       27 26        0
            //     [lengths |  mates_1  |  owners  ]   and   [lengths |  mates_3  |  mates_2  ]
            return {owners | mates_1 << exact_cards | lengths_low << 2 * exact_cards,
                    mates_2 | mates_3 << exact_cards | lengths_high << 2 * exact_cards};
        }
        Fingerprint fingerprint;
        for (const Word word : {owners, mates_1, mates_2, mates_3, lengths_low | lengths_high << 10,
                                extract_bits(table.word(0), live)}) {
            fingerprint.add(word);
        }
        return fingerprint.key();
    }

    /// The same with a stock, whose order goes by suit, so that these are left unsorted.
    LASTMOVE_INLINE static Key<2> key(Set attacker, Set defender, Set table, Set stock,
                                      Fingerprint order) {
        const Word live = (attacker | defender | table | stock).word(0);
        const Shape shape = shape_of(live);
        const auto add = [&](Word first, Word second) __attribute__((always_inline)) {
            if (std::popcount(live) <= 32) return order.add(first | second << 32);
            order.add(first);
            order.add(second);
        };
        add(shape.mates_1, shape.lengths_low | shape.lengths_high << 10);
        add(shape.mates_2, shape.mates_3);
        add(extract_bits((attacker | table).word(0), live),
            extract_bits((stock | table).word(0), live));
        return order.key();
    }

private:
    using Lanes = std::uint16_t __attribute__((vector_size(8)));

    static constexpr Word lane_starts = 0x0001'0001'0001'0001;
    static constexpr Word lane_ends = lane_starts << 15;
    static constexpr Word last_lane = Word{0xFFFF} << 48;
    static constexpr int exact_cards = 27;

    LASTMOVE_INLINE static Set set(Word word) {
        Set cards;
        cards.word(0) = word;
        return cards;
    }

    /// Going up each suit, whether a card has a mate 1, 2 and 3 lanes away; and the suits' lengths.
    struct Shape {
        Word mates_1, mates_2, mates_3, lengths_low, lengths_high;
    };

    LASTMOVE_INLINE static Shape shape_of(Word live) {
        const auto length = [live](int lane) -> Word {
            return std::popcount(live >> 16 * lane & 0xFFFF);
        };
        return {extract_bits(std::rotl(live, 16), live), extract_bits(std::rotl(live, 32), live),
                extract_bits(std::rotl(live, 48), live), length(0) | length(1) << 5,
                length(2) | length(3) << 5};
    }

    /// Puts the three low lanes in order of length, and then of owners.
    LASTMOVE_INLINE static void sort_suits(Word& live, Word& leader) {
        const auto describe = [&](int lane) {
            const Word cards = live >> 16 * lane & 0xFFFF;
            const Word held = leader >> 16 * lane & 0xFFFF;
            const Word pattern = Word{1} << std::popcount(cards) | extract_bits(held, cards);
            return pattern << 32 | held << 16 | cards;
        };
        const Word a = describe(0);
        const Word b = describe(1);
        const Word c = describe(2);
        const Word least = std::min(std::min(a, b), c);
        const Word most = std::max(std::max(a, b), c);
        const Word middle = a ^ b ^ c ^ least ^ most;
        const auto join = [&](Word whole, int shift) {
            return (whole & last_lane) | (least >> shift & 0xFFFF) |
                   (middle >> shift & 0xFFFF) << 16 | (most >> shift & 0xFFFF) << 32;
        };
        live = join(live, 0);
        leader = join(leader, 16);
    }

    int first_lane_;
    Word trumps_;
};

}  // namespace lastmove::durak::LASTMOVE_KERNEL

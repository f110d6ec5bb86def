// Estimates each player's prospects at a node: the chance that a search of it ends in his favour,
// over the nodes that the search takes. Trying moves in that order finds a good one at the least
// expected cost. The estimate is a network of whole numbers over counts of cards, so every
// processor gives the same one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "solvers/durak/moves.hpp"
#include "solvers/durak/weights.hpp"

namespace lastmove::durak::LASTMOVE_KERNEL {

/// Calls `count` with each of the node's features, in a fixed order. They are even in number. The
/// two hands are the node's, with any cards that they are about to draw.
template <class Deck, class Count>
LASTMOVE_INLINE void count_features(const Moves<Deck>& moves, const Node<typename Deck::Set>& node,
                                    const typename Deck::Set& attackers,
                                    const typename Deck::Set& defenders, const Count& count) {
    using Set = typename Deck::Set;
    const Deck& deck = moves.deck();
    const Set& trumps = deck.trumps();

    struct Side {
        const Set& hand;
        Set mates;
        Set lower;
        Set higher;
    };
    const auto side = [&](const Set& hand) __attribute__((always_inline)) {
        return Side{hand, deck.of_ranks(hand), deck.below(hand), deck.above(hand)};
    };
    const Side attacker = side(attackers);
    const Side defender = side(defenders);
    const auto unbeatable = [&](const Side& own, const Side& other) __attribute__((always_inline)) {
        return own.hand - deck.beaten_by(other.hand, other.lower);
    };
    const auto describe = [&](const Side& own, const Side& other) __attribute__((always_inline)) {
        const Set plain = own.hand - trumps;
        const Set own_trumps = own.hand & trumps;
        const Set strong = unbeatable(own, other);
        count(own.hand.count(), own_trumps.count());
        count(deck.count_ranks(own.hand), (strong & trumps).count());
        count(deck.count_ranks(own.hand - deck.of_ranks(strong)), (plain & other.lower).count());
        count(deck.count_ranks(own.hand - deck.of_ranks(own.hand - other.lower)),
              deck.count_ranks(plain & deck.below(other.hand - own.mates)));
        count((plain & other.higher).count(), (own_trumps & other.higher).count());
        count(deck.count_ranks(plain), (plain & deck.below(other.hand & other.lower)).count());
        count((plain - own.lower).count(), (own_trumps & other.mates).count());
        return ((plain & other.higher) - other.mates).count();
    };
    const int attackers_safe_covers = describe(attacker, defender);
    count(attackers_safe_covers, describe(defender, attacker));
    const int shared_ranks = deck.count_ranks(attackers & defender.mates);
    count(shared_ranks, std::min(node.room, 6));
    count(moves.transfer() ? shared_ranks : 0, moves.cap() ? 0 : 2);
    if (node.step == Step::lead) return;

    const Set addable =
        node.step == Step::taken ? node.pending : node.attacker & deck.of_ranks(node.table);
    const Set strong = unbeatable(attacker, defender);
    count(addable.count(), (addable & trumps).count());
    count(((addable & defender.lower) - trumps).count(), (addable & strong).count());
    count(deck.count_ranks(attackers - addable),
          deck.count_ranks(attackers - deck.of_ranks(strong) - addable));
    count((addable & defender.mates).count(), (addable & defender.higher).count());
    if (node.step == Step::taken) return;

    count(node.table.count(), (node.table & trumps).count());
    count(deck.count_ranks(node.defender | node.table),
          ((node.table & attacker.lower) - trumps).count());
    if (node.step == Step::add) {
        count(((node.attacker & deck.below(node.table)) - defender.lower).count(),
              (addable & deck.below(node.defender - attacker.mates)).count());
        count((node.table & attacker.higher).count(),
              ((addable & defender.higher) - defender.lower - trumps).count());
        return;
    }
    const Set& unbeaten = node.step == Step::gather ? node.table : node.pending;
    const Set covers = node.defender & deck.above(unbeaten);
    count(!covers.empty(), !covers.subset_of(attacker.mates));
    count(!(node.defender & trumps).subset_of(attacker.mates), unbeaten.intersects(trumps));
    count(moves.passes(node.attacker, node.defender, node.table, unbeaten, node.stage).count(),
          unbeaten.count() - 1);
}

/// The same for a node with a stock. In a round, the hands are judged as they will be if it ends
/// with no further card.
template <class Deck, class Count>
LASTMOVE_INLINE void count_stock_features(const Moves<Deck>& moves,
                                          const Node<typename Deck::Set>& node,
                                          const Count& count) {
    using Set = typename Deck::Set;
    const Deck& deck = moves.deck();
    const Stock<Deck>& stock = moves.stock();
    const Set& trumps = deck.trumps();
    Set attackers = node.attacker;
    Set defenders = node.defender;
    int left = node.stage.stock;
    if (node.step != Step::lead) left = stock.draw(attackers, left);
    const int for_defender = left;
    if (node.step == Step::add) left = stock.draw(defenders, left);

    const auto from = [&](int place) -> const auto& {
        return stock.tail(std::max(left - place, 0));
    };
    const Set& rest = from(0).cards;
    const Set live = attackers | defenders | rest;
    const Set lower = deck.below(rest);
    const Set not_top = deck.below(live);
    const Set not_bottom = deck.above(live);
    count(std::min(left, 12), std::min(left, 3));
    count(2 * (left & 1), std::min(for_defender, 3));
    count(from(0).worth, from(1).worth);
    count(from(2).worth, from(3).worth);
    count((rest & trumps).count(), ((rest - from(3).cards) & trumps).count());
    count(stock.tail(std::min(left, 1)).worth, (rest - not_top).count());
    const auto describe = [&](const Set& hand, const Set& held) __attribute__((always_inline)) {
        const Set plain = hand - trumps;
        count(((hand & trumps) - lower).count(), (plain & lower).count());
        count((plain - not_top).count(), (plain - not_bottom).count());
        count((rest & deck.of_ranks(hand)).count(), (plain & stock.high()).count());
        count(std::max(hand.count() - stock.hand(), 0), hand.count() - held.count());
    };
    describe(attackers, node.attacker);
    describe(defenders, node.defender);
    count_features(moves, node, attackers, defenders, count);
}

/// A lead that is still being gathered is judged as if it were complete.
template <class Set>
LASTMOVE_INLINE int network_of(const Node<Set>& node) {
    return static_cast<int>(node.step == Step::gather ? Step::defend : node.step) +
           (node.stage.stock != 0 ? networks_of_endings : 0);
}

/// The hidden layer, fed two features at a time. Its sums wrap at 16 bits.
class Layer {
public:
#ifdef __AVX2__
    LASTMOVE_INLINE explicit Layer(const Network& network) : network_(network) {
        for (int i = 0; i < vectors; ++i) sums_[i] = load(network.bias, i);
    }

    LASTMOVE_INLINE void add(int pair, int first, int second) {
        const __m256i features = _mm256_set1_epi16(static_cast<short>(first | second << 8));
        for (int i = 0; i < vectors; ++i) {
            const __m256i terms = _mm256_maddubs_epi16(features, load(network_.input[pair], i));
            sums_[i] = _mm256_add_epi16(sums_[i], terms);
        }
    }

    LASTMOVE_INLINE int output(int head) const {
        __m256i total = _mm256_setzero_si256();
        for (int i = 0; i < vectors; ++i) {
            const __m256i active = _mm256_max_epi16(sums_[i], _mm256_setzero_si256());
            total =
                _mm256_add_epi32(total, _mm256_madd_epi16(active, load(network_.output[head], i)));
        }
        __m128i half =
            _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
        half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0b01001110));
        return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0b10110001)));
    }

private:
    static constexpr int vectors = hidden_units / 16;

    LASTMOVE_INLINE static __m256i load(const void* row, int index) {
        return _mm256_load_si256(static_cast<const __m256i*>(row) + index);
    }

    __m256i sums_[vectors];
#else
    explicit Layer(const Network& network) : network_(network) {
        std::copy_n(network.bias, hidden_units, sums_);
    }

    void add(int pair, int first, int second) {
        const std::int8_t* weights = network_.input[pair];
        for (int unit = 0; unit < hidden_units; ++unit) {
            const int term = first * weights[2 * unit] + second * weights[2 * unit + 1];
            sums_[unit] = static_cast<std::int16_t>(sums_[unit] + term);
        }
    }

    int output(int head) const {
        int total = 0;
        for (int unit = 0; unit < hidden_units; ++unit) {
            total += std::max<int>(sums_[unit], 0) * network_.output[head][unit];
        }
        return total;
    }

private:
    std::int16_t sums_[hidden_units];
#endif
    const Network& network_;
};

/// As logarithms, so the difference is the attacker's odds.
struct Prospects {
    int attacker;
    int defender;

    int odds() const { return attacker - defender; }
    int of(bool attacks) const { return attacks ? attacker : defender; }
};

template <bool Stocked, class Deck>
Prospects estimate(const Moves<Deck>& moves, const Weights& weights,
                   const Node<typename Deck::Set>& node) {
    const Network& network = weights[network_of(node)];
    Layer layer(network);
    int pair = 0;
    const auto feed = [&](int first, int second) __attribute__((always_inline)) {
        // Up to 64 the products cannot saturate, and one word holds no more.
        if constexpr (Deck::Set::width == 1) {
            layer.add(pair++, first, second);
        } else {
            layer.add(pair++, std::min(first, 64), std::min(second, 64));
        }
    };
    if constexpr (Stocked) {
        count_stock_features(moves, node, feed);
    } else {
        count_features(moves, node, node.attacker, node.defender, feed);
    }
    return {layer.output(0) / 128 + network.offset[0], layer.output(1) / 128 + network.offset[1]};
}

template <class Deck>
LASTMOVE_INLINE Prospects prospects_of(const Moves<Deck>& moves, const Weights& weights,
                                       const Node<typename Deck::Set>& node) {
    return node.stage.stock != 0 ? estimate<true>(moves, weights, node)
                                 : estimate<false>(moves, weights, node);
}

}  // namespace lastmove::durak::LASTMOVE_KERNEL

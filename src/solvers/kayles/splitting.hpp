// One component of each of many subsets of a one-word set, found side by side in the lanes of a
// vector. A flood through one set alone ends after a number of steps that no processor predicts.
#pragma once

#include <array>
#include <cstring>

#include "solvers/kayles/board.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// A set with its members numbered from 0, and vectors of its subsets. A `Lane` has a bit for each
/// member, and a lane of 32 bits one to spare.
template <class Lane>
class SubsetLanes {
public:
    using Sets [[gnu::vector_size(32)]] = Lane;
    static constexpr int lanes = sizeof(Sets) / sizeof(Lane);

    LASTMOVE_INLINE SubsetLanes(const Board<1>& board, Word whole) {
        set_of(whole).for_each([&](int member) {
            rows_[size_] = extract_bits(board.closed(member).word(0), whole) ^ bit(size_);
            ++size_;
        });
    }

    LASTMOVE_INLINE int size() const { return size_; }
    LASTMOVE_INLINE static Lane bit(int member) { return bits[member]; }
    LASTMOVE_INLINE Lane neighbours(int member) const { return rows_[member]; }

    /// Adds `more` to `sets` in the lanes where `test` is not 0.
    LASTMOVE_INLINE static void add_where(Sets& sets, const Sets& test, const Sets& more) {
#ifdef __AVX2__
        // One step in place of two. The highest bit would negate, which is why it is spare.
        if constexpr (sizeof(Lane) == 4) {
            sets |= Sets(_mm256_sign_epi32(__m256i(more), __m256i(test)));
            return;
        }
#endif
        sets |= ~Sets(test == 0) & more;
    }

    /// One component of each set, or nothing of an empty one. It goes up and down the members, each
    /// of which passes on to its neighbours that it is reached.
    template <int Vectors>
    LASTMOVE_INLINE void flood(const Sets (&within)[Vectors], Sets (&reached)[Vectors]) const {
        // Labels sweep across the graph, so from the middle all others are few steps away.
        const int middle = size_ / 2;
        for (int i = 0; i < Vectors; ++i) {
            const Sets upper = within[i] & static_cast<Lane>(-bit(middle));
            const Sets seeds = upper | (Sets(upper == 0) & within[i]);
            reached[i] = seeds & -seeds;
        }
        const auto pass_on = [&](int member) {
            for (int i = 0; i < Vectors; ++i)
                add_where(reached[i], reached[i] & bit(member), within[i] & rows_[member]);
        };
#pragma GCC unroll 2
        for (int member = middle; member < size_; ++member) pass_on(member);
        for (bool down = true;; down = !down) {
            Sets before[Vectors];
            for (int i = 0; i < Vectors; ++i) before[i] = reached[i];
            if (down) {
#pragma GCC unroll 2
                for (int member = size_ - 1; member >= 0; --member) pass_on(member);
            } else {
#pragma GCC unroll 2
                for (int member = 0; member < size_; ++member) pass_on(member);
            }
            Sets growing{};
            for (int i = 0; i < Vectors; ++i)
                growing |= (reached[i] ^ before[i]) & Sets(reached[i] != within[i]);
            const auto any = Quarters(growing);
            if ((any[0] | any[1] | any[2] | any[3]) == 0) return;
        }
    }

private:
    using Quarters [[gnu::vector_size(32)]] = Word;

    static constexpr auto bits = [] {
        std::array<Lane, 8 * sizeof(Lane)> each{};
        for (std::size_t place = 0; place < each.size(); ++place) each[place] = Lane{1} << place;
        return each;
    }();

    int size_ = 0;
    Lane rows_[8 * sizeof(Lane)];
};

/// A set that has been cut in two, with no edge between the halves.
struct Halves {
    /// Connected or empty.
    Word component;
    Word rest;
};

template <int Vectors, class Lane, class Game>
LASTMOVE_INLINE void halve_in_vectors(const Game& keyed, const SubsetLanes<Lane>& graph, Word whole,
                                      const Word* subsets, int count, Halves* halves) {
    Lane packed[2][Vectors * SubsetLanes<Lane>::lanes];
    std::memset(packed[0], 0, sizeof packed[0]);
    for (int i = 0; i < count; ++i) packed[0][i] = extract_bits(subsets[i], whole);
    typename SubsetLanes<Lane>::Sets within[Vectors];
    typename SubsetLanes<Lane>::Sets reached[Vectors];
    std::memcpy(within, packed[0], sizeof within);
    keyed.simplify(graph, within);
    graph.flood(within, reached);
    for (int i = 0; i < Vectors; ++i) within[i] ^= reached[i];
    std::memcpy(packed[0], reached, sizeof reached);
    std::memcpy(packed[1], within, sizeof within);
    for (int i = 0; i < count; ++i)
        halves[i] = {deposit_bits(packed[0][i], whole), deposit_bits(packed[1][i], whole)};
}

template <class Lane, class Game>
__attribute__((noinline)) void halve_in_lanes(const Game& keyed, Word whole, const Word* subsets,
                                              int count, Halves* halves) {
    const SubsetLanes<Lane> graph(keyed.board, whole);
    constexpr int lanes = SubsetLanes<Lane>::lanes;
    for (int first = 0; first < count; first += 4 * lanes) {
        const int used = std::min(count - first, 4 * lanes);
        if (used > 3 * lanes) {
            halve_in_vectors<4>(keyed, graph, whole, subsets + first, used, halves + first);
        } else if (used > 2 * lanes) {
            halve_in_vectors<3>(keyed, graph, whole, subsets + first, used, halves + first);
        } else {
            halve_in_vectors<2>(keyed, graph, whole, subsets + first, used, halves + first);
        }
    }
}

/// Simplifies subsets of `whole` as the game allows, and takes one component off each.
template <class Game>
LASTMOVE_INLINE void halve(const Game& keyed, Word whole, const Word* subsets, int count,
                           Halves* halves) {
    if (__builtin_popcountll(whole) < 32) {
        halve_in_lanes<std::uint32_t>(keyed, whole, subsets, count, halves);
    } else {
        halve_in_lanes<Word>(keyed, whole, subsets, count, halves);
    }
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

// One component of each of many subsets of a one-word set, found side by side in the lanes of a
// vector. A flood through one set alone ends after a number of steps that no processor predicts.
#pragma once

#include <cstring>

#include "solvers/kayles/board.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// A `Lane` has a bit for each member of the whole set.
template <class Lane>
class Splitter {
public:
    LASTMOVE_INLINE Splitter(const Board<1>& board, Word whole) : whole_(whole) {
        set_of(whole).for_each([&](int member) {
            rows_[size_++] = extract_bits(board.closed(member).word(0), whole);
        });
    }

    /// What `Board::some_component` gives for each subset, or the empty set for an empty one.
    LASTMOVE_INLINE void find(const Word* subsets, int count, Word* components) const {
        int first = 0;
        for (; count - first > 2 * lanes; first += 3 * lanes) {
            flood<3>(subsets + first, std::min(count - first, 3 * lanes), components + first);
        }
        if (first < count) flood<2>(subsets + first, count - first, components + first);
    }

private:
    static constexpr int vector_bytes = 32;
    static constexpr int lanes = vector_bytes / sizeof(Lane);
    using Sets [[gnu::vector_size(vector_bytes)]] = Lane;
    using Quarters [[gnu::vector_size(vector_bytes)]] = Word;

    static constexpr auto bits = [] {
        std::array<Lane, 8 * sizeof(Lane)> each{};
        for (std::size_t place = 0; place < each.size(); ++place) each[place] = Lane{1} << place;
        return each;
    }();

    /// Adds `more` in the lanes that have the bit.
    LASTMOVE_INLINE static void spread(Sets& reached, const Sets& bit, const Sets& more) {
#ifdef __AVX2__
        // One step in place of two. The highest bit, which would negate, is not in use.
        if constexpr (sizeof(Lane) == 4) {
            reached |= Sets(_mm256_sign_epi32(__m256i(more), __m256i(reached & bit)));
            return;
        }
#endif
        reached |= Sets((reached & bit) == bit) & more;
    }

    /// Goes up and down the vertices, each of which passes on to its neighbours that it is reached.
    template <int Vectors>
    LASTMOVE_INLINE void flood(const Word* subsets, int count, Word* components) const {
        Lane packed[2][Vectors * lanes]{};
        for (int i = 0; i < count; ++i) {
            packed[0][i] = extract_bits(subsets[i], whole_);
            packed[1][i] = Board<1>::seed_in(packed[0][i]);
        }
        Sets within[Vectors];
        Sets reached[Vectors];
        std::memcpy(within, packed[0], sizeof within);
        std::memcpy(reached, packed[1], sizeof reached);
        const auto pass_on = [&](int vertex) {
            const Sets bit = Sets{} + bits[vertex];
            const Sets row = Sets{} + rows_[vertex];
            for (int i = 0; i < Vectors; ++i) spread(reached[i], bit, row & within[i]);
        };
#pragma GCC unroll 2
        for (int vertex = size_ / 4; vertex < size_; ++vertex) pass_on(vertex);
        for (bool down = true;; down = !down) {
            Sets before[Vectors];
            for (int i = 0; i < Vectors; ++i) before[i] = reached[i];
            if (down) {
#pragma GCC unroll 2
                for (int vertex = size_ - 1; vertex >= 0; --vertex) pass_on(vertex);
            } else {
#pragma GCC unroll 2
                for (int vertex = 0; vertex < size_; ++vertex) pass_on(vertex);
            }
            Sets growing{};
            for (int i = 0; i < Vectors; ++i) {
                growing |= (reached[i] ^ before[i]) & Sets(reached[i] != within[i]);
            }
            const auto any = Quarters(growing);
            if ((any[0] | any[1] | any[2] | any[3]) == 0) break;
        }
        std::memcpy(packed[1], reached, sizeof reached);
        for (int i = 0; i < count; ++i) components[i] = deposit_bits(packed[1][i], whole_);
    }

    Word whole_;
    int size_ = 0;
    /// The closed neighbourhoods, with the members of `whole_` numbered from 0.
    Lane rows_[8 * sizeof(Lane)];
};

inline void find_components(const Board<1>& board, Word whole, const Word* subsets, int count,
                            Word* components) {
    if (__builtin_popcountll(whole) < 32) {
        Splitter<std::uint32_t>(board, whole).find(subsets, count, components);
    } else {
        Splitter<Word>(board, whole).find(subsets, count, components);
    }
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

// Graphs of up to 16 vertices, packed so that any induced subgraph of up to 6 is two `pext`s away
// from its place in a list of all such graphs. The lists are computed on first use.
//
// The code of a graph has a bit for each pair of vertices, set if they are NOT adjacent:
//     bit    0    1    2    3    4    5   ...  i(i-1)/2 + j
//     pair  1,0  2,0  2,1  3,0  3,1  3,2  ...      i,j
// Deleting the bits of a vertex's pairs leaves the code of the graph without it.
#pragma once

#include <array>
#include <cstdint>

#include "solvers/kayles/board.hpp"
#include "solvers/kayles/engine.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

constexpr int pairs_of(int vertices) { return vertices * (vertices - 1) / 2; }

/// A number for every labelled graph of up to `most_listed` vertices.
class SmallValues {
public:
    /// What a larger graph is listed with.
    static constexpr int unlisted = 31;

    /// Nimbers, or misère values.
    static const SmallValues& values(bool misere);
    /// The nim heap that a graph equals in misère play, or `no_heap`.
    static const SmallValues& heaps();

    /// The index of a graph is its code with a 1 above it, but 0 for the empty graph and 4 for all
    /// that are too large.
    LASTMOVE_INLINE unsigned operator[](Word index) const { return values_[index]; }

    /// For up to 16 vertices, with no branch.
    LASTMOVE_INLINE int at(int vertices, Word code) const {
        return values_[starts[vertices] + (code & code_masks[vertices])];
    }

    /// For up to `most_listed` vertices.
    template <int Words>
    LASTMOVE_INLINE int of(const Board<Words>& board, const Bits<Words>& set) const {
        Word code = 0;
        int vertices = 0;
        int place = 0;
        set.for_each([&](int vertex) {
            const Word lower = (Word{1} << vertices) - 1;
            code |= (~renumbered(board.closed(vertex), set) & lower) << place;
            place += vertices++;
        });
        return values_[starts[vertices] + code];
    }

private:
    static constexpr std::array<std::uint32_t, 17> starts = [] {
        std::array<std::uint32_t, 17> found{};
        for (int n = 1; n <= 16; ++n) found[n] = n <= most_listed ? 1U << pairs_of(n) : 4;
        return found;
    }();
    static constexpr std::array<std::uint32_t, 17> code_masks = [] {
        std::array<std::uint32_t, 17> found{};
        for (int n = 0; n <= most_listed; ++n) found[n] = (1U << pairs_of(n)) - 1;
        return found;
    }();

    /// `rule` gives a graph's number from the mask of its options' numbers.
    explicit SmallValues(int (*rule)(std::uint32_t options));

    std::array<std::uint8_t, 2 << pairs_of(most_listed)> values_{};
};

/// Per byte of a set of 16 vertices, the bits of a code whose pairs that byte does not rule out.
inline constexpr auto kept_pairs = [] {
    std::array<std::array<std::array<Word, 2>, 256>, 2> kept{};
    for (int half = 0; half < 2; ++half) {
        for (unsigned byte = 0; byte < 256; ++byte) {
            const unsigned set = half == 0 ? byte | 0xFF00 : byte << 8 | 0xFF;
            __uint128_t pairs = 0;
            for (int i = 1; i < 16; ++i) {
                if ((set >> i & 1) != 0) pairs |= __uint128_t{set & ((1U << i) - 1)} << pairs_of(i);
            }
            kept[half][byte] = {static_cast<Word>(pairs), static_cast<Word>(pairs >> 64)};
        }
    }
    return kept;
}();

class SmallGraph {
public:
    static constexpr int most_vertices = 16;

    /// With `complement`, of the graph's complement.
    LASTMOVE_INLINE SmallGraph(const TinyGraph& graph, bool complement) {
        for (int vertex = 0; vertex < graph.vertices; ++vertex) {
            const unsigned open = graph.neighbours[vertex];
            add(complement ? open : ~(open | 1U << vertex));
        }
    }

    LASTMOVE_INLINE unsigned vertices() const { return (1U << size_) - 1; }
    LASTMOVE_INLINE unsigned after(unsigned set, int move) const { return set & spared_[move]; }

    /// Of the subgraph on up to 11 vertices.
    LASTMOVE_INLINE Word code(unsigned set) const {
        const auto& low = kept_pairs[0][set & 255];
        const auto& high = kept_pairs[1][set >> 8];
        const Word first = low[0] & high[0];
        return extract_bits(code_[0], first) | extract_bits(code_[1], low[1] & high[1])
                                                   << (__builtin_popcountll(first) & 63);
    }

    LASTMOVE_INLINE int look_up(const SmallValues& list, unsigned set) const {
        return list.at(__builtin_popcount(set), code(set));
    }

private:
    /// Adds a vertex, given the vertices that a move there spares.
    LASTMOVE_INLINE void add(Word spared) {
        spared_[size_] = static_cast<std::uint16_t>(spared);
        const __uint128_t row = __uint128_t{spared & vertices()} << place_;
        code_[0] |= static_cast<Word>(row);
        code_[1] |= static_cast<Word>(row >> 64);
        place_ += size_++;
    }

    int size_ = 0;
    int place_ = 0;
    std::array<Word, 2> code_{};
    std::array<std::uint16_t, most_vertices> spared_;
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

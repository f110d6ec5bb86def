// The end of a search on a dense graph. A few moves finish the game, so going through them in
// registers is quicker than one look at the table.
//
// Two moves leave the same position in either order. So if a reply takes the position after one
// move to some value, then the position after that reply has an option of the value too, and does
// not have it itself. Each `has_value` here adds such replies to a set, and its caller skips them.
#pragma once

#include <bit>

#include "solvers/kayles/leaf_moves.hpp"
#include "solvers/kayles/small_graphs.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// With fewer edges play is long, and the same positions come up too often to do without a table.
LASTMOVE_INLINE bool is_dense(int vertices, int edges) { return 4 * edges >= pairs_of(vertices); }

/// For up to 11 vertices, whose code fits in a word. Its loops have one length whatever the graph,
/// so that the processor predicts them.
class DenseLeaf {
public:
    static constexpr int most_vertices = 11;

    /// `spared` has, for each vertex of a larger graph, those that a move there leaves, and a 33rd
    /// entry of 0.
    LASTMOVE_INLINE DenseLeaf(const std::uint32_t* spared, std::uint32_t set,
                              const SmallValues& values)
        : values_(values) {
        Word rest = set;
#pragma GCC unroll 11
        for (int vertex = 0; vertex < most_vertices; ++vertex, rest &= rest - 1) {
            const Word row =
                extract_bits(spared[std::countr_zero(static_cast<std::uint32_t>(rest))], set);
            spared_[vertex] = row;
            code_ |= (row & ((1U << vertex) - 1)) << pairs_of(vertex);
        }
    }

    std::uint64_t nodes() const { return nodes_; }
    LASTMOVE_INLINE int non_edges() const { return __builtin_popcountll(code_) - 1; }
    LASTMOVE_INLINE unsigned look_up(unsigned set) const {
        return values_[extract_bits(code_, index_bits[set])];
    }

    /// The mex rule, as in `settle`. The set must not be empty.
    LASTMOVE_INLINE bool has_value(unsigned set, unsigned asked, unsigned& replies) {
        ++nodes_;
        // By move, five bits for the value of the option.
        Word options = 0;
#pragma GCC unroll 11
        for (int move = 0; move < most_vertices; ++move)
            options |= Word{look_up(set & spared_[move])} << 5 * move;
        constexpr Word ones = ((Word{1} << 5 * most_vertices) - 1) / 31;
        const unsigned unlisted = extract_bits(options, 16 * ones) & set;
        const auto moves_to = [&](unsigned value) -> unsigned {
            const Word others = ((options ^ value * ones) & 15 * ones) + 15 * ones;
            const unsigned listed = extract_bits(~others, 16 * ones) & set;
            return listed != 0 || unlisted == 0 ? listed : option_with(set, unlisted, value);
        };
        const unsigned found = moves_to(asked);
        replies |= found;
        if (found != 0) return false;
        for (unsigned value = 0; value < asked; ++value) {
            if (moves_to(value) == 0) return false;
        }
        return true;
    }

private:
    /// The code has a 1 above its pairs, with two 0s between.
    static constexpr Word top_bit = Word{4} << pairs_of(most_vertices);

    /// By set, the bits of the code that make its index among the `SmallValues`.
    static constexpr auto index_bits = [] {
        std::array<Word, 1 << most_vertices> bits{};
        for (unsigned set = 1; set < bits.size(); ++set) {
            bits[set] = std::popcount(set) <= most_listed
                            ? top_bit | (kept_pairs[0][set & 255][0] & kept_pairs[1][set >> 8][0])
                            : top_bit / 4 * 7;
        }
        return bits;
    }();

    /// One of the moves that leads to this value, as a bit, or 0.
    __attribute__((noinline)) unsigned option_with(unsigned set, unsigned moves, unsigned value) {
        for (unsigned done = 0; moves != 0; moves &= ~done) {
            const unsigned move = moves & -moves;
            done |= move;
            if (has_value(set & spared_[__builtin_ctz(moves)], value, done)) return move;
        }
        return 0;
    }

    const SmallValues& values_;
    Word code_ = top_bit;
    std::array<std::uint32_t, most_vertices> spared_;
    std::uint64_t nodes_ = 0;
};

/// For a set that is renumbered into half a word. A position in it that is not dense goes to
/// `sparse(set, asked)`, which has a table.
template <class Sparse>
class WideLeaf {
public:
    using Set = std::uint32_t;

    template <int Words>
    LASTMOVE_INLINE WideLeaf(const Board<Words>& board, const Bits<Words>& set,
                             const SmallValues& values, const Sparse& sparse)
        : values_(values), sparse_(sparse) {
        spared_.back() = 0;
        int size = 0;
        set.for_each([&](int vertex) {
            const Set spared = spared_[size] = ~renumbered(board.closed(vertex), set);
            halves_[0][size] = spared;
            halves_[1][size++] = spared >> 16;
        });
    }

    std::uint64_t nodes() const { return nodes_; }

    LASTMOVE_INLINE bool has_value(Set set, unsigned asked, Set& replies) {
        const int size = __builtin_popcount(set);
        if (size > DenseLeaf::most_vertices) return search(set, size, asked, replies);
        DenseLeaf leaf(spared_.data(), set, values_);
        const unsigned all = (1U << size) - 1;
        if (size <= most_listed) return leaf.look_up(all) == asked;
        if (!is_dense(size, pairs_of(size) - leaf.non_edges())) return sparse_(set, asked);
        unsigned found = 0;
        const bool holds = leaf.has_value(all, asked, found);
        replies |= deposit_bits(found, set);
        nodes_ += leaf.nodes();
        return holds;
    }

private:
    /// The moves that leave the fewest vertices go first.
    __attribute__((noinline)) bool search(Set set, int size, unsigned asked, Set& replies) {
        LeafMoves order(halves_, set);
        // Play is short only if the edges are many, and every move deletes a fair share.
        if (!is_dense(size, pairs_of(size) - order.all_left() / 2) ||
            8 * (size - order.most_left()) < size) {
            return sparse_(set, asked);
        }
        ++nodes_;
        // A reply that is new rules out one more of the caller's moves, so known ones wait.
        order.put_off(replies, std::min(__builtin_popcount(replies & set) * 5 / 16, 3));
        // The first turn is for `asked`, which no option may have. Each lower value needs one.
        for (unsigned turn = 0; turn <= asked; ++turn) {
            const Set found = option_with(set, order, turn == 0 ? asked : turn - 1);
            if (turn == 0) replies |= found;
            if ((found != 0) == (turn == 0)) return false;
        }
        return true;
    }

    LASTMOVE_INLINE Set option_with(Set set, const LeafMoves& order, unsigned value) {
        for (Set done = 0; (set & ~done) != 0;) {
            const int move = order.best(set & ~done);
            done |= Set{1} << move;
            if (has_value(set & spared_[move], value, done)) return Set{1} << move;
        }
        return 0;
    }

    const SmallValues& values_;
    const Sparse& sparse_;
    std::array<Set, most_in_wide_leaf + 1> spared_;
    LeafMoves::Spared halves_{};
    std::uint64_t nodes_ = 0;
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

// The end of a search on a dense graph. A few moves finish the game, so going through them in
// registers is quicker than one look at the table.
//
// Two moves leave the same position in either order. So if a reply takes the position after one
// move to some value, then the position after that reply has an option of the value too, and does
// not have it itself. Each `has_value` here adds such replies to a set, and its caller skips them.
#pragma once

#include "search/ranking.hpp"
#include "solvers/kayles/small_graphs.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// With fewer edges play is long, and the same positions come up too often to do without a table.
LASTMOVE_INLINE bool is_dense(int vertices, int edges) { return 4 * edges >= pairs_of(vertices); }

/// For up to 16 vertices.
class DenseLeaf {
public:
    LASTMOVE_INLINE DenseLeaf(const SmallGraph& graph, const SmallValues& values)
        : graph_(graph), values_(values) {}

    std::uint64_t nodes() const { return nodes_; }

    /// The mex rule, as in `settle`. The set must not be empty.
    bool has_value(unsigned set, unsigned asked, unsigned& replies) {
        ++nodes_;
        unsigned seen = 0;
        unsigned unlisted = 0;
        unsigned found = 0;
        for (unsigned rest = set; rest != 0; rest &= rest - 1) {
            const unsigned value = graph_.look_up(values_, graph_.after(set, __builtin_ctz(rest)));
            seen |= 1U << value;
            unlisted |= rest & -rest & -static_cast<unsigned>(value == SmallValues::unlisted);
            found |= rest & -rest & -static_cast<unsigned>(value == asked);
        }
        if (found == 0) found = option_with(set, unlisted, asked);
        replies |= found;
        if (found != 0) return false;
        for (unsigned missing = ~seen & ((1U << asked) - 1); missing != 0; missing &= missing - 1) {
            if (option_with(set, unlisted, __builtin_ctz(missing)) == 0) return false;
        }
        return true;
    }

private:
    /// One of the moves that leads to this value, as a bit, or 0.
    LASTMOVE_INLINE unsigned option_with(unsigned set, unsigned moves, unsigned value) {
        for (unsigned done = 0; moves != 0; moves &= ~done) {
            const unsigned move = moves & -moves;
            done |= move;
            if (has_value(graph_.after(set, __builtin_ctz(moves)), value, done)) return move;
        }
        return 0;
    }

    const SmallGraph& graph_;
    const SmallValues& values_;
    std::uint64_t nodes_ = 0;
};

inline constexpr int most_in_wide_leaf = 32;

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
        int size = 0;
        set.for_each([&](int vertex) { spared_[size++] = ~renumbered(board.closed(vertex), set); });
    }

    std::uint64_t nodes() const { return nodes_; }

    LASTMOVE_INLINE bool has_value(Set set, unsigned asked, Set& replies) {
        const int size = __builtin_popcount(set);
        if (size > most_packed) return search(set, size, asked, replies);
        const SmallGraph graph(spared_.data(), set);
        if (size <= most_listed) return unsigned(graph.look_up(values_, graph.vertices())) == asked;
        if (!is_dense(size, graph.edges())) return sparse_(set, asked);
        DenseLeaf leaf(graph, values_);
        unsigned found = 0;
        const bool holds = leaf.has_value(graph.vertices(), asked, found);
        replies |= deposit_bits(found, set);
        nodes_ += leaf.nodes();
        return holds;
    }

private:
    /// Above this size, putting the moves in order gains more than packing the graph.
    static constexpr int most_packed = 12;

    /// The moves that leave the fewest vertices go first.
    __attribute__((noinline)) bool search(Set set, int size, unsigned asked, Set& replies) {
        std::uint32_t order[most_in_wide_leaf];
        std::uint32_t* next = order;
        int all_left = 0;
        for (Set rest = set; rest != 0; rest &= rest - 1) {
            const int move = __builtin_ctz(rest);
            const int left = __builtin_popcount(set & spared_[move]);
            *next++ = Ranked<std::uint32_t>::of(left, move);
            all_left += left;
        }
        sort_distinct(order, size);
        // Play is short only if the edges are many, and every move deletes a fair share.
        if (!is_dense(size, pairs_of(size) - all_left / 2) ||
            8 * (size - Ranked<std::uint32_t>::score(order[size - 1])) < size) {
            return sparse_(set, asked);
        }
        ++nodes_;
        // The first turn is for `asked`, which no option may have. Each lower value needs one.
        for (unsigned turn = 0; turn <= asked; ++turn) {
            const Set found = option_with(set, {order, next}, turn == 0 ? asked : turn - 1);
            if (turn == 0) replies |= found;
            if ((found != 0) == (turn == 0)) return false;
        }
        return true;
    }

    LASTMOVE_INLINE Set option_with(Set set, std::span<const std::uint32_t> order, unsigned value) {
        Set answered = 0;
        for (const std::uint32_t ranked : order) {
            const int move = Ranked<std::uint32_t>::index(ranked);
            if ((answered >> move & 1) != 0) continue;
            if (has_value(set & spared_[move], value, answered)) return Set{1} << move;
        }
        return 0;
    }

    const SmallValues& values_;
    const Sparse& sparse_;
    std::array<Set, most_in_wide_leaf> spared_;
    std::uint64_t nodes_ = 0;
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

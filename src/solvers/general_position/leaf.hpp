// The search of a position with at most 32 playable points, renumbered from 0, where nearly all of
// the time goes. It looks for no components and no symmetry, so it has a budget, past which it
// leaves the position to the full search.
#pragma once

#include <algorithm>
#include <optional>

#include "base/function_ref.hpp"
#include "search/nimber.hpp"
#include "solvers/general_position/lanes.hpp"

namespace lastmove::general_position::LASTMOVE_KERNEL {

/// A position's key is the exclusive or of those of its moves.
LASTMOVE_INLINE Key<2> combined(const Key<2>& a, const Key<2>& b) {
    return {a[0] ^ b[0], a[1] ^ b[1]};
}

/// In every function, `open` holds for each playable point the points that playing it leaves, and
/// `known` has the moves that the position before has ruled out. Among equal moves those go last,
/// since a reply that is new rules out one more.
class Leaf {
public:
    /// Sets, for each point, the points that are in line with it and the given one.
    using FindLines = FunctionRef<void(int point, Lanes& lines)>;

    Leaf(bool misere, bool use_replies, FindLines find_lines, std::uint64_t budget)
        : find_lines_(find_lines),
          budget_(budget),
          finished_(misere ? 1 : 0),
          reply_mask_(use_replies ? ~Mask{0} : 0) {}

    /// Lets the larger positions use the table. `move_keys` has an entry per point.
    void remember_in(Table<2>& table, const Key<2>* move_keys) {
        table_ = &table;
        move_keys_ = move_keys;
    }

    std::uint64_t nodes() const { return nodes_; }

    /// Whether the mover wins beside a heap; nothing if the budget ran out. `replies` is `known`,
    /// and gets the move that wins.
    std::optional<bool> wins(Mask playable, const Lanes& open, Nimber heap, const Key<2>& key = {},
                             Mask* replies = nullptr) {
        if (playable == 0) return heap != finished_;
        // Beside a larger heap each position comes up with several heaps, and fewer moves win.
        if (heap > 1 && table_ != nullptr) least_large_ = 7;
        const int move = restart(playable, open, heap, key, replies != nullptr ? *replies : 0);
        if (move == gave_up) return std::nullopt;
        if (replies != nullptr && move != lost) *replies |= refuted_with(move);
        return move != lost;
    }

    /// Returns the points left after a move, and sets `next` to their `open`.
    Mask play(int point, const Lanes& open, Lanes& next) {
        narrow(next, open, lines(point), open.of[point], 0);
        return open.of[point];
    }

    /// The parity of the number of moves to come, if all lines of play agree on it.
    std::optional<Nimber> fixed_parity(Mask playable, const Lanes& open) {
        if (playable == 0) return 0;
        std::optional<Nimber> parity;
        for (; playable != 0; playable &= playable - 1) {
            if (++nodes_ > budget_) return std::nullopt;
            Lanes next;
            const Mask left = play(lowest(playable), open, next);
            const std::optional<Nimber> rest = fixed_parity(left, next);
            if (!rest || parity == rest) return std::nullopt;
            parity = *rest ^ 1;
        }
        return parity;
    }

private:
    /// A search returns the winning move if it has one at hand, or one of these.
    static constexpr int won = lane_count;
    static constexpr int lost = -1;
    static constexpr int gave_up = -2;

    LASTMOVE_INLINE const Lanes& lines(int point) {
        if (__builtin_expect((found_lines_ >> point & 1) == 0, 0)) {
            find_lines_(point, lines_[point]);
            found_lines_ |= Mask{1} << point;
        }
        return lines_[point];
    }

    /// A position with no point or one has the value of a finished game or the other of 0 and 1.
    /// So beside those heaps a move that leaves this many points wins.
    LASTMOVE_INLINE unsigned winning_size(Nimber heap) const { return (heap ^ finished_) & 1; }

    /// If a move loses to a reply, the reply loses as a first move: the same two points are taken.
    LASTMOVE_INLINE Mask refuted_with(int reply) const {
        return static_cast<Mask>(Word{1} << reply) & reply_mask_;
    }

    /// `search`, for any position that has a move.
    int restart(Mask playable, const Lanes& open, Nimber heap, const Key<2>& key, Mask known = 0) {
        Lanes same;
        const Mask finishers = narrow(same, open, Lanes{}, playable, winning_size(heap));
        if (heap <= 1 && finishers != 0) return lowest(finishers);
        return search(playable, same, heap, key, known);
    }

    /// For a position that has a move, but none that wins by `winning_size`.
    LASTMOVE_INLINE int search(Mask playable, const Lanes& open, Nimber heap, const Key<2>& key,
                               Mask known) {
        if (count_of(playable) >= least_large_)
            return search_large(playable, open, heap, key, known);
        return search_small(playable, open, heap, known);
    }

    /// Few small positions have a nimber above 1, so a larger heap is the likely place to win.
    static bool heap_first(Nimber heap) { return heap > 1; }

    int reduce_heap(Mask playable, const Lanes& open, Nimber heap, const Key<2>& key) {
        for (Nimber less = 0; less < heap; ++less) {
            if (remembered(playable)) {
                const std::optional<bool> known = nimber::find(*table_, key).answer(less);
                if (known == true) return won;
                if (known) continue;
            }
            const int reply = restart(playable, open, less, key);
            if (reply < 0) return reply == lost ? won : gave_up;
        }
        return lost;
    }

    /// Tries first the move that leaves the fewest points.
    int search_small(Mask playable, const Lanes& open, Nimber heap, Mask known) {
        if (nodes_ > budget_) return gave_up;
        // A nimber is at most the number of points.
        if (heap > static_cast<Nimber>(count_of(playable))) return won;
        if (heap_first(heap)) {
            if (const int move = reduce_heap(playable, open, heap, {}); move != lost) return move;
        }
        const Sizes sizes(open, playable);
        for (Mask untried = sizes.at_least(std::max<Nimber>(2, heap), playable); untried != 0;) {
            ++nodes_;
            const Mask smallest = sizes.smallest(untried);
            const int point =
                __builtin_ctzll((smallest & ~known) | Word{smallest} << lane_count) % lane_count;
            untried &= ~(Mask{1} << point);
            Lanes next;
            const Mask left = open.of[point];
            const Mask finishers = narrow(next, open, lines(point), left, winning_size(heap));
            if (heap <= 1 && finishers != 0) {
                untried &= ~(finishers & reply_mask_);
                continue;
            }
            const int reply = search_small(left, next, heap, ~untried);
            if (reply < 0) return reply == lost ? point : gave_up;
            untried &= ~refuted_with(reply);
        }
        return heap == 1 ? reduce_heap(playable, open, heap, {}) : lost;
    }

    /// Looks two moves ahead to order the moves, and uses the table.
    int search_large(Mask playable, const Lanes& open, Nimber heap, const Key<2>& key, Mask known) {
        if (nodes_ > budget_) return gave_up;
        if (heap > static_cast<Nimber>(count_of(playable))) return won;
        const std::uint64_t start = nodes_;
        const int move = best_of_large(playable, open, heap, key, known);
        if (move != gave_up && remembered(playable)) {
            nimber::note(*table_, key, heap, move == lost, nodes_ - start);
        }
        return move;
    }

    LASTMOVE_INLINE bool remembered(Mask playable) const {
        return table_ != nullptr && count_of(playable) >= least_large_;
    }

    LASTMOVE_INLINE int best_of_large(Mask playable, const Lanes& open, Nimber heap,
                                      const Key<2>& key, Mask known) {
        if (heap_first(heap)) {
            if (const int move = reduce_heap(playable, open, heap, key); move != lost) return move;
        }
        Mask untried = Sizes(open, playable).at_least(std::max<Nimber>(2, heap), playable);
        Lanes next;
        // The effort that a move is likely to take, times `lane_count`, plus the move.
        alignas(32) unsigned ranks[lane_count];
        std::fill_n(ranks, lane_count, UINT32_MAX);
        Mask in_table = 0;
        for (Mask rest = untried; rest != 0; rest &= (rest - 1) & untried) {
            ++nodes_;
            const int point = lowest(rest);
            const Mask left = open.of[point];
            const Mask finishers = narrow(next, open, lines(point), left, winning_size(heap));
            if (heap <= 1 && finishers != 0) {
                untried &= ~((finishers & reply_mask_) | Mask{1} << point);
                continue;
            }
            ranks[point] =
                Sizes(next, left).sum_of_squares(left) * (4 + (known >> point & 1)) * lane_count +
                point;
            if (remembered(left)) {
                in_table |= Mask{1} << point;
                table_->prefetch(combined(key, move_keys_[point]));
            }
        }
        for (in_table &= untried; in_table != 0; in_table &= in_table - 1) {
            const int point = lowest(in_table);
            const std::optional<bool> wins =
                nimber::find(*table_, combined(key, move_keys_[point])).answer(heap);
            if (wins == true) return point;
            if (wins) untried &= ~(Mask{1} << point);
        }
        while (untried != 0) {
            unsigned least = UINT32_MAX;
            for (const unsigned rank : ranks) least = std::min(least, rank);
            const int point = static_cast<int>(least % lane_count);
            ranks[point] = UINT32_MAX;
            if ((untried >> point & 1) == 0) continue;
            untried &= ~(Mask{1} << point);
            const Mask left = play(point, open, next);
            const int reply =
                search(left, next, heap, table_ != nullptr ? combined(key, move_keys_[point]) : key,
                       ~untried);
            if (reply < 0) return reply == lost ? point : gave_up;
            untried &= ~refuted_with(reply);
        }
        return heap == 1 ? reduce_heap(playable, open, heap, key) : lost;
    }

    /// Per point, once `found_lines_` has it.
    Lanes lines_[lane_count];
    Mask found_lines_ = 0;
    FindLines find_lines_;
    std::uint64_t budget_;
    std::uint64_t nodes_ = 0;
    /// The playable points from which the table and looking ahead pay.
    int least_large_ = 16;
    /// The value of a finished game.
    Nimber finished_;
    Mask reply_mask_;
    Table<2>* table_ = nullptr;
    const Key<2>* move_keys_ = nullptr;
};

}  // namespace lastmove::general_position::LASTMOVE_KERNEL

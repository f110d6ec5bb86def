// The stops of small components, which are worked out once for each shape.
#pragma once

#include "solvers/pairs/board.hpp"

namespace lastmove::pairs::LASTMOVE_KERNEL {

/// The most moves, of both players, in a small component. A shape has room for 11, but
/// larger components cost as much to value as they save.
inline constexpr int most_small = 8;

/// A player's stop is the number at which play ends if that player starts, and both play for the
/// best number. Each is kept as four times its worth to that player, plus 1 if the player gets the
/// last move before it and minus 1 if not. So the player, moving first, wins the game less a number
/// y just if 4y is below the stop.
struct Stops {
    int mine;
    int theirs;

    static constexpr int worth(int stop) { return (stop + 2) >> 2; }
    /// Then the game equals `worth(mine)`.
    bool is_number() const { return mine + theirs < 0; }
};

template <int Words>
class SmallValues {
public:
    using Open = OpenMoves<Words>;

    SmallValues(const Board<Words>& board, Context& context)
        : board_(board), table_(context.table<1>(0.1)) {}

    /// The conflicts among a few moves, taken in their order. Components of one shape are the same
    /// game wherever they lie. From the top: a bit for each pair, the two counts, and a free bit.
    LASTMOVE_INLINE Word shape(const Open& open) const {
        Word bits = 0;
        const auto add_rows = [&](const Open& view, int others) {
            int earlier = 0;
            view.mine.for_each([&](int move) {
                const auto& closed = board_.closed(view.side, move);
                Word row = packed(closed.own, view.mine) & ((Word{1} << earlier) - 1);
                if (others > 0) row = row << others | packed(closed.other, view.theirs);
                bits = bits << (earlier++ + others) | row;
            });
        };
        add_rows(open, open.theirs.count());
        add_rows(open.turned(), 0);
        return bits << 9 | open.mine.count() << 5 | open.theirs.count() << 1;
    }

    /// Of the moves, or of their sum with a star: one move that either player may take. None if
    /// play meets a number that is finer than a sixteenth.
    LASTMOVE_INLINE std::optional<Stops> stops(Worker& worker, const Open& open, Word shape,
                                               bool star) const {
        const Key<1> key{shape | (star ? 1 : 0)};
        std::optional<std::uint32_t> entry = table_.find(key);
        if (!entry) {
            const std::optional<Stops> found = work_out(worker, open, star);
            entry = found ? (found->mine + beyond) << 13 | (found->theirs + beyond) : 0;
            table_.store(key, *entry, 1);
        }
        if (*entry == 0) return std::nullopt;
        return Stops{static_cast<int>(*entry >> 13) - beyond,
                     static_cast<int>(*entry & 8191) - beyond};
    }

private:
    /// Larger than any stop.
    static constexpr int beyond = 4096;

    LASTMOVE_INLINE static Word packed(const Bits<Words>& set, const Bits<Words>& among) {
        Word bits = 0;
        for (int i = set.words(); i-- > 0;)
            bits = bits << __builtin_popcountll(among.word(i)) |
                   extract_bits(set.word(i), among.word(i));
        return bits;
    }

    /// The best stop that the owner of `mine` can move to.
    std::optional<int> best_stop(Worker& worker, const Open& open, bool star) const {
        int best = -beyond;
        const auto consider = [&](const Open& next, bool next_star) {
            const std::optional<Stops> found = stops(worker, next, shape(next), next_star);
            if (found) best = std::max(best, -found->mine);
            return found.has_value();
        };
        if (star && !consider(open.turned(), false)) return std::nullopt;
        for (Bits<Words> moves = open.mine; !moves.empty();) {
            if (!consider(board_.after(open, moves.pop_lowest()), star)) return std::nullopt;
        }
        return best;
    }

    /// If some numbers lie between the two best stops, the game equals the simplest of them
    /// (Conway's simplicity theorem).
    __attribute__((noinline)) std::optional<Stops> work_out(Worker& worker, const Open& open,
                                                            bool star) const {
        worker.tick();
        const std::optional<int> mine = best_stop(worker, open, star);
        const std::optional<int> theirs = best_stop(worker, open.turned(), star);
        if (!mine || !theirs) return std::nullopt;
        if (*mine + *theirs >= 0) return Stops{*mine, *theirs};
        const int low = std::max(*mine, *theirs);
        const int high = -std::min(*mine, *theirs);
        for (int step = 4 * whole_move; step >= 4; step /= 2) {
            const int simplest = low < 0 ? 0 : (low / step + 1) * step;
            if (simplest >= high) continue;
            const int number = *mine > *theirs ? simplest : -simplest;
            return Stops{number - 1, -number - 1};
        }
        return std::nullopt;
    }

    const Board<Words>& board_;
    Table<1>& table_;
};

}  // namespace lastmove::pairs::LASTMOVE_KERNEL

#include <bit>
#include <cstdlib>
#include <utility>
#include <vector>

#include "games/placement/play_out.hpp"
#include "games/proof_steps.hpp"
#include "platform/budget.hpp"

namespace lastmove::proof::LASTMOVE_KERNEL {
namespace {

/// Bounds the work of one step.
class Effort {
public:
    void spend() {
        if (++positions_ % 1024 != 0) return;
        count_work(8192);
        require(positions_ < 1 << 28, "the position is too long to play out");
    }

private:
    int positions_ = 0;
};

/// Moves, each with the number of items that it leaves in the bits above it.
class Order {
public:
    void add(int move, int left) { moves_[size_++] = left << 6 | move; }

    /// Whether a move leads to the value, by `leads(move, replies)`, which adds to `replies` one
    /// that takes the position after the move to the value. Two moves leave the same position in
    /// either order, so such a reply, played first, has an option of the value and is not tried.
    template <class Leads>
    LASTMOVE_INLINE Word find(const Leads& leads) {
        Word replies = 0;
        for (int at = 0; at < size_; ++at) {
            // The move that leaves least goes first, and most often it will do.
            int least = at;
            for (int later = at + 1; later < size_; ++later) {
                least = moves_[later] < moves_[least] ? later : least;
            }
            std::swap(moves_[at], moves_[least]);
            const int move = moves_[at] % 64;
            if ((replies >> move & 1) == 0 && leads(move, replies)) return Word{1} << move;
        }
        return 0;
    }

private:
    int size_ = 0;
    int moves_[most_played_out];
};

/// The mex rule: no option has the value, and each lesser one is that of some option.
template <class MoveTo>
LASTMOVE_INLINE bool is_mex(Nimber value, Word& replies, const MoveTo& move_to) {
    for (Nimber turn = 0; turn <= value; ++turn) {
        const Word move = move_to(turn == 0 ? value : turn - 1);
        if (turn == 0) replies |= move;
        if ((move != 0) == (turn == 0)) return false;
    }
    return true;
}

/// What a thread has found out about sets of items. They are compared whole, with their boards.
class Memos {
public:
    struct Memo {
        Word set = 0;
        Word board = 0;
        /// A bit for each value that it may still have.
        Word values = 0;
    };

    /// This thread's. They start small, and grow as they are used.
    static Memos& own() {
        thread_local Memos memos;
        const std::size_t size = memos.slots_.size();
        const Budget* const budget = thread_meter.budget;
        if (memos.notes_ > size / 2 && size < 1 << 21 &&
            (budget == nullptr || budget->has_room(32 * size * sizeof(Memo)))) {
            for (const Memo& old : std::exchange(memos.slots_, std::vector<Memo>(4 * size))) {
                memos.slot(old.set) = old;
            }
        }
        return memos;
    }

    LASTMOVE_INLINE Word values(Word set, Word board) {
        const Memo& memo = slot(set);
        return memo.set == set && memo.board == board ? memo.values : ~Word{0};
    }
    LASTMOVE_INLINE void note(const Memo& memo) {
        slot(memo.set) = memo;
        ++notes_;
    }
    LASTMOVE_INLINE void prefetch(Word set) { __builtin_prefetch(&slot(set)); }

private:
    LASTMOVE_INLINE Memo& slot(Word set) {
        return slots_[((set ^ set >> 32) * 0x9E3779B97F4A7C15 >> 32) * slots_.size() >> 32];
    }

    std::vector<Memo> slots_{1 << 11};
    std::size_t notes_ = 0;
};

class PairPlay {
public:
    explicit PairPlay(const SmallPairs& game) : game_(game), closed_(game.closed) {}

    LASTMOVE_INLINE bool has(Word set, Nimber value, Word& replies) {
        const int size = std::popcount(set);
        if (size <= 2) return value == value_of_two(set);
        if (value > Nimber(size)) return false;
        // To rule out a high value takes nearly every position, so each is best visited once.
        return value > 2 ? value_of(set) == value : search(set, size, value, replies);
    }

private:
    LASTMOVE_INLINE Nimber value_of_two(Word set) const {
        const bool one_move = set != 0 && (set & ~closed_[std::countr_zero(set)]) == 0;
        return one_move != game_.misere ? 1 : 0;
    }

    LASTMOVE_INLINE Nimber value_of(Word set) {
        if (std::popcount(set) <= 2) return value_of_two(set);
        const Word known = memos_.values(set, game_.name);
        return std::has_single_bit(known) ? std::countr_zero(known) : find_value(set);
    }

    Nimber find_value(Word set) {
        effort_.spend();
        const Word part = game_.misere ? set : component(set);
        Word options = 0;
        for (Word rest = part == set ? set : 0; rest != 0; rest &= rest - 1) {
            memos_.prefetch(set & ~closed_[std::countr_zero(rest)]);
        }
        for (Word rest = part == set ? set : 0; rest != 0; rest &= rest - 1) {
            options |= Word{1} << value_of(set & ~closed_[std::countr_zero(rest)]);
        }
        const Nimber value =
            part == set ? std::countr_one(options) : value_of(part) ^ value_of(set ^ part);
        memos_.note({set, game_.name, Word{1} << value});
        return value;
    }

    Word component(Word set) const {
        Word reached = set & -set;
        for (Word waiting = reached; waiting != 0 && reached != set;) {
            const Word more = closed_[std::countr_zero(waiting)] & set & ~reached;
            waiting = (waiting & (waiting - 1)) | more;
            reached |= more;
        }
        return reached;
    }

    bool search(Word set, int size, Nimber value, Word& replies) {
        effort_.spend();
        Order order;
        int all_left = 0;
        for (Word rest = set; rest != 0; rest &= rest - 1) {
            const int left = std::popcount(set & ~closed_[std::countr_zero(rest)]);
            order.add(std::countr_zero(rest), left);
            all_left += left;
        }
        // Where moves delete much, play is short and few positions come up twice.
        const bool remembered = size > 4 && (value > 1 || 4 * all_left > 3 * size * (size - 1));
        if (!remembered) return by_options(set, order, value, replies);

        const Word bit = Word{1} << value;
        const Word values = memos_.values(set, game_.name);
        if (values == bit || (values & bit) == 0) return values == bit;
        const Word part = game_.misere ? set : component(set);
        const bool holds =
            part == set ? by_options(set, order, value, replies) : by_sum(part, set ^ part, value);
        memos_.note({set, game_.name, holds ? bit : values & ~bit});
        return holds;
    }

    LASTMOVE_INLINE bool by_options(Word set, Order& order, Nimber value, Word& replies) {
        return is_mex(value, replies, [&](Nimber wanted) {
            return order.find(
                [&](int move, Word& found) { return has(set & ~closed_[move], wanted, found); });
        });
    }

    // Nimbers add by exclusive or (Sprague and Grundy).
    bool by_sum(Word smaller, Word larger, Nimber value) {
        if (std::popcount(smaller) > std::popcount(larger)) std::swap(smaller, larger);
        Word unused = 0;
        Nimber own = 0;
        while (!has(smaller, own, unused)) ++own;
        return has(larger, value ^ own, unused);
    }

    const SmallPairs& game_;
    const Word* closed_;
    Memos& memos_ = Memos::own();
    Effort effort_;
};

class TriplePlay {
public:
    /// Per vertex, a set of vertices.
    using Sets = std::array<std::uint32_t, most_played_out>;

    explicit TriplePlay(const SmallTriples& game) : game_(game) {}

    LASTMOVE_INLINE bool has(std::uint32_t set, const Sets& open, Nimber value, Word& replies) {
        const int size = std::popcount(set);
        if (size <= 1) return value == Nimber(size ^ (game_.misere ? 1 : 0));
        return value <= Nimber(size) && search(set, open, value, replies);
    }

private:
    bool search(std::uint32_t set, const Sets& open, Nimber value, Word& replies) {
        effort_.spend();
        Order order;
        for (std::uint32_t rest = set; rest != 0; rest &= rest - 1) {
            order.add(std::countr_zero(rest), std::popcount(set & open[std::countr_zero(rest)]));
        }
        return is_mex(value, replies, [&](Nimber wanted) {
            return order.find([&](int move, Word& found) {
                const Sets& lines = lines_through(move);
                Sets next;
                for (int other = 0; other < most_played_out; ++other) {
                    next[other] = open[other] & ~lines[other];
                }
                return has(set & open[move], next, wanted, found);
            });
        });
    }

    /// Per vertex, those that lie on one shortest path with it and this one.
    const Sets& lines_through(int one) {
        Sets& lines = lines_[one];
        if ((listed_ >> one & 1) != 0) return lines;
        listed_ |= 1U << one;
        Sets found{};
        const SmallTriples::Distances& from_one = game_.apart[one];
        for (int third = 0; third < game_.size; ++third) {
            const std::int32_t span = from_one[third];
            const SmallTriples::Distances& from_third = game_.apart[third];
            for (int other = 0; span != SmallTriples::far && other < most_played_out; ++other) {
                const std::int32_t a = from_one[other];
                const std::int32_t b = from_third[other];
                const auto in_line = std::uint32_t(a + b == span) | (std::abs(a - b) == span);
                found[other] |= in_line << third;
            }
        }
        return lines = found;
    }

    const SmallTriples& game_;
    std::array<Sets, most_played_out> lines_;
    std::uint32_t listed_ = 0;
    Effort effort_;
};

}  // namespace

bool pairs_have(const SmallPairs& game, Word set, Nimber value) {
    Word unused = 0;
    return PairPlay(game).has(set, value, unused);
}

bool triples_have(const SmallTriples& game, Nimber value) {
    Word unused = 0;
    return TriplePlay(game).has((Word{1} << game.size) - 1, game.open, value, unused);
}

}  // namespace lastmove::proof::LASTMOVE_KERNEL

// Small sets of one size side by side, each renumbered from 0 in its own lane of a vector. The
// loops over members are as long as in the block before, so the processor predicts them.
#pragma once

#include "solvers/kayles/board.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// A `Lane` has a bit for each member of a set.
template <class Lane>
class SetBlock {
public:
    static constexpr int lanes = 32 / sizeof(Lane);
    static constexpr int most_members = 8 * sizeof(Lane);

    /// Up to `lanes` sets of `size` members.
    template <int Words>
    LASTMOVE_INLINE SetBlock(const Board<Words>& board, const Bits<Words>* sets, int count,
                             int size)
        : size_(size), all_(static_cast<Lane>((Word{1} << size) - 1)) {
        for (int member = 0; member <= size; ++member) closed_[member].of = Sets{} + all_;
        for (int lane = 0; lane < count; ++lane) {
            const Bits<Words> set = sets[lane];
            Bits<Words> rest = set;
            for (int member = 0; member < size; ++member) {
                closed_[member].of[lane] = renumbered(board.closed(rest.pop_lowest()), set);
            }
        }
        flood();
        for (int move = 0; move < size; move += 2) drop_isolated(move);
    }

    /// A bit for each lane whose set is connected.
    LASTMOVE_INLINE unsigned connected() const {
        unsigned mask = 0;
        for (int lane = 0; lane < lanes; ++lane)
            mask |= static_cast<unsigned>(component_.of[lane] == all_) << lane;
        return mask;
    }
    /// The component of the lowest member.
    LASTMOVE_INLINE Word component(int lane) const { return component_.of[lane]; }

    /// What a move leaves but for isolated vertices, and the parity of those.
    LASTMOVE_INLINE Word core(int lane, int move) const { return cores_[move].of[lane]; }
    LASTMOVE_INLINE unsigned parity(int lane, int move) const { return parities_[move].of[lane]; }

private:
    using Sets [[gnu::vector_size(32)]] = Lane;
    using Quarters [[gnu::vector_size(32)]] = Word;
    struct Lanes {
        Sets of;
    };

    /// Goes up and down the members, each of which passes on to its neighbours that it is reached.
    LASTMOVE_INLINE void flood() {
        Sets reached = (Sets{} + 1) & all_;
        const auto pass_on = [&](int member) {
            const Sets bit = Sets{} + static_cast<Lane>(Word{1} << member);
            reached |= Sets((reached & bit) == bit) & closed_[member].of;
        };
        const auto grew_from = [&](const Sets& before) {
            const auto fresh = Quarters((reached ^ before) & Sets(reached != all_));
            return (fresh[0] | fresh[1] | fresh[2] | fresh[3]) != 0;
        };
        for (int member = 0; member < size_; ++member) pass_on(member);
        for (bool down = true;; down = !down) {
            const Sets before = reached;
            for (int i = 1; i < size_; ++i) pass_on(down ? size_ - i : i);
            if (!grew_from(before)) break;
        }
        component_.of = reached;
    }

    /// For this move and the next.
    LASTMOVE_INLINE void drop_isolated(int move) {
        const Sets left[2] = {~closed_[move].of & all_, ~closed_[move + 1].of & all_};
        Sets isolated[2]{};
        Sets bit = Sets{} + 1;
        for (int member = 0; member < size_; ++member, bit += bit) {
            for (int i = 0; i < 2; ++i)
                isolated[i] |= Sets((closed_[member].of & left[i]) == bit) & bit;
        }
        for (int i = 0; i < 2; ++i) {
            cores_[move + i].of = left[i] ^ isolated[i];
            for (int shift = most_members / 2; shift > 0; shift /= 2)
                isolated[i] ^= isolated[i] >> shift;
            parities_[move + i].of = isolated[i] & 1;
        }
    }

    int size_;
    Lane all_;
    Lanes closed_[most_members + 1];
    Lanes component_;
    Lanes cores_[most_members];
    Lanes parities_[most_members];
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

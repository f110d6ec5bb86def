// A position of at most 32 playable points, renumbered for the leaf search.
#pragma once

#include "solvers/general_position/board.hpp"
#include "solvers/general_position/lanes.hpp"

namespace lastmove::general_position::LASTMOVE_KERNEL {

template <int Words>
class Packing {
public:
    Packing(const Board<Words>& board, const Bits<Words>& playable, const OpenSets<Words>& open)
        : board_(board), playable_(playable) {
        playable.for_each([&](Point point) {
            open_.of[count_] = pack([&](int i) { return open.words(point)[i]; });
            move_keys_[count_] = board.arena().move_key(point);
            points_[count_++] = point;
        });
    }

    Mask all() const { return static_cast<Mask>((Word{1} << count_) - 1); }
    const Lanes& open() const { return open_; }
    const Key<2>* move_keys() const { return move_keys_; }

    Mask packed(const Bits<Words>& set) const {
        return pack([&](int i) { return set.word(i); });
    }
    Point point(int lane) const { return points_[lane]; }

    /// For `Leaf::FindLines`.
    void operator()(int lane, Lanes& lines) const {
        lines = {};
        for (Mask rest = open_.of[lane]; rest != 0; rest &= rest - 1) {
            const Point other = points_[lowest(rest)];
            lines.of[lowest(rest)] =
                pack([&](int i) { return board_.line(points_[lane], other, i); });
        }
    }

private:
    template <class WordAt>
    LASTMOVE_INLINE Mask pack(WordAt word_at) const {
        Word packed = 0;
        int filled = 0;
        for (int i = 0; i < playable_.words(); ++i) {
            if (Words == any_width && playable_.word(i) == 0) continue;
            packed |= extract_bits(word_at(i), playable_.word(i)) << filled;
            filled += __builtin_popcountll(playable_.word(i));
        }
        return static_cast<Mask>(packed);
    }

    Lanes open_{};
    const Board<Words>& board_;
    Bits<Words> playable_;
    int count_ = 0;
    Point points_[lane_count];
    Key<2> move_keys_[lane_count];
};

}  // namespace lastmove::general_position::LASTMOVE_KERNEL

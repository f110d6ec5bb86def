// Which moves of a game of forbidden pairs are needless.
#pragma once

#include "platform/kernel.hpp"

namespace lastmove::pairs::LASTMOVE_KERNEL {

/// The moves of `mine` that no other dominates. `own(move)` has the moves of mine that one of mine
/// closes, itself too, and `other(move)` those of theirs; `closers(their move)` has mine that close
/// it.
///
/// More open moves of my own and fewer of theirs never hurt me. Suppose that a rival closes all of
/// theirs that a move does, and no other move of mine that it leaves open. Then the rival is as
/// good: if the two do not conflict, the move that is left is as good as the rival that would be,
/// since nothing of theirs can close it any more.
template <class Set, class Own, class Other, class Closers>
LASTMOVE_INLINE Set undominated(const Set& mine, const Set& theirs, const Own& own,
                                const Other& other, const Closers& closers) {
    Set kept = mine;
    mine.for_each([&](int move) {
        Set rivals = kept.without(move);
        (other(move) & theirs).for_each([&](int closed) { rivals &= closers(closed); });
        const Set left_open = mine - own(move);
        while (!rivals.empty()) {
            const int rival = rivals.pop_lowest();
            if (own(rival).intersects(left_open.without(rival))) continue;
            kept.erase(move);
            break;
        }
    });
    return kept;
}

}  // namespace lastmove::pairs::LASTMOVE_KERNEL

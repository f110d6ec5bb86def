// The moves of a node that need no search, in a game where two moves leave the same position in
// either order. If a move loses to a reply, that reply loses as a first move too.
#pragma once

#include "base/bits.hpp"

namespace lastmove {

/// The threads at a node share it with no lock: a move that is dropped in a race is only searched.
template <int Words>
class RuledOut {
public:
    LASTMOVE_INLINE explicit RuledOut(const Bits<Words>& moves)
        : moves_(moves), none_(moves.cleared()) {}

    /// Whether a move passes `test(replies)`, unless it is ruled out. `replies` has the moves that
    /// are ruled out so far, and a test that fails adds any replies that it has found.
    template <class Test>
    LASTMOVE_INLINE bool passes(int move, const Test& test) {
        Bits<Words> replies = none_;
        for (int i = 0; i < replies.words(); ++i) replies.word(i) = load(i);
        if (replies.contains(move)) return false;
        replies.insert(move);
        if (test(replies)) return true;
        for (int i = 0; i < replies.words(); ++i)
            __atomic_store_n(&moves_.word(i), load(i) | replies.word(i), __ATOMIC_RELAXED);
        return false;
    }

private:
    LASTMOVE_INLINE Word load(int index) {
        return __atomic_load_n(&moves_.word(index), __ATOMIC_RELAXED);
    }

    Bits<Words> moves_;
    Bits<Words> none_;
};

}  // namespace lastmove

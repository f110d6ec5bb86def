// The order of moves in the search by sets and in its full mex.
#pragma once

#include "search/ranking.hpp"
#include "solvers/kayles/board.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// Moves, each scored by the number of vertices that it leaves.
template <int Words>
using MoveOrder = NarrowRanking<64 * Words>;

/// Fills an empty list, with the move that leaves the fewest vertices first.
template <int Words>
LASTMOVE_INLINE void rank_moves(const Board<Words>& board, const Bits<Words>& set,
                                const Bits<Words>& moves, MoveOrder<Words>& order) {
    moves.for_each([&](int move) { order.add((set - board.closed(move)).count(), move); });
    order.sort();
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

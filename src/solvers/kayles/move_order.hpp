// The order of moves in the search by sets and in its full mex.
#pragma once

#include "solvers/kayles/board.hpp"
#include "solvers/kayles/buffer.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// `Ranked` moves, each scored by the number of vertices that it leaves.
template <int Words>
using MoveOrder = Buffer<std::uint32_t, 64 * Words>;

/// Fills an empty list, with the move that leaves the fewest vertices first.
template <int Words>
LASTMOVE_INLINE void rank_moves(const Board<Words>& board, const Bits<Words>& set,
                                const Bits<Words>& moves, MoveOrder<Words>& order) {
    moves.for_each(
        [&](int move) { order.add(Ranked::of((set - board.closed(move)).count(), move)); });
    sort_distinct(order.data(), order.size());
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

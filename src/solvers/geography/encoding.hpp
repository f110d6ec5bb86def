// What the search asks of an encoding: a class that holds an arena's states in one way, for one
// token or for two.
//
//   Node                        a state, with members `mine` and `theirs`
//   node_of(state), layout_of(node)
//   mobility(node, step)        no legal move, one (which it gives), or several
//   any_step(node, test)        offers the moves, but for twins, until `test` returns true
//   play(node, step)
//   exits(node)                 the number of vertices that the mover can enter now
//   assess(worker, node, for_nimber)  drops what cannot matter to the winner or to the nimber,
//                               and judges the node
//   key(node, for_nimber), key_bits(), packing()
//   learns                      if set, `history(worker)` and `slots_for` help to order the moves
//   remembers_replies           if set, so does `replies(worker)`
//
// and with two tokens, for a race:
//
//   alone(node, token)          one token without the other, as a node whose `theirs` is `mine`
//   confine(worker, node)       drops what a lone token cannot reach, and bounds its moves
#pragma once

#include <algorithm>
#include <cstdint>

#include "search/context.hpp"
#include "search/race.hpp"

namespace lastmove::geography {

enum class Status : std::uint8_t {
    /// It takes a search.
    open,
    won,
    lost,
    /// The zones of the two tokens are disjoint.
    apart,
    /// A polynomial case holds.
    polynomial,
};

struct Assessment {
    Status status = Status::open;
    /// A guess: the higher, the better for the mover.
    int promise = 0;
    /// A guess at the cost of a search, in the same units: both order the moves.
    int effort = 0;
};

inline constexpr int polynomial_effort = -1000;

/// Below this total height, searching a zone is quicker than setting up a polynomial case.
inline constexpr int least_polynomial_height = 8;

/// Bounds the moves of a token by the total height of its zone: each move takes 1, and the vertex
/// where it ends keeps 1.
LASTMOVE_INLINE int most_moves(int height) { return height - 1; }

/// The same in a bipartite graph. A move lowers a vertex on the side that the token leaves, so the
/// sides pay in turn, the token's own first.
LASTMOVE_INLINE int most_moves(int own_side, int other_side) {
    return std::min(2 * own_side, 2 * other_side + 1) - 1;
}

}  // namespace lastmove::geography

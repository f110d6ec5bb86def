// The proof of a gadget as data: the lines that play can take within one copy.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "reductions/substitution.hpp"

namespace lastmove::reducing {

/// All the moves that are ever made in one copy, in order, as far as some point. A move is the
/// label of the vertex entered, and with free deletion "entered/deleted", where * is any vertex
/// outside the copy. Entering a vertex gadget counts as a move within it.
///
/// The next move to advise is that of the first line that fits. The lines list every reply of a
/// player who may be the loser, but for those that can be answered by a move that ends the game.
struct ProofLine {
    enum class End : std::uint8_t {
        /// The token has gone from the one port to the other, as in the source.
        crosses,
        /// The token is back on its vertex, with the same player to move.
        returns,
        /// The player to move is stuck, or will be after one more move of each.
        traps
    };

    std::string_view moves;
    End end;
};

/// For a gadget between games of vertex geography with one token.
Reduction proved_substitution(const ReductionInfo& info, Gadget gadget,
                              std::vector<ProofLine> lines);

}  // namespace lastmove::reducing

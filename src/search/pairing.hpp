// A pairing strategy answers each move with its image under a symmetry that is its own inverse.
// The position is then symmetric again, so the player who answers never runs out of moves and wins
// normal play, provided that no move is its own image or rules its image out.
#pragma once

#include <optional>
#include <vector>

#include "core/symmetry.hpp"

namespace lastmove {

/// The vertices that spoil the pairing by a symmetry, in increasing order: those that it fixes, and
/// those for which `rules_out(vertex, image)` holds. None if it is not its own inverse.
template <class RulesOut>
std::optional<std::vector<Vertex>> unpaired_vertices(const Permutation& map,
                                                     const RulesOut& rules_out) {
    std::vector<Vertex> unpaired;
    for (Vertex vertex = 0; vertex < map.size(); ++vertex) {
        if (map[map[vertex]] != vertex) return std::nullopt;
        if (map[vertex] == vertex || rules_out(vertex, map[vertex])) unpaired.push_back(vertex);
    }
    return unpaired;
}

}  // namespace lastmove

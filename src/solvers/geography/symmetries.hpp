// Twins and symmetries of an arena. A move that one of them maps to another has the same value, so
// the search tries only the least such move, comparing the vertex entered and then the one lowered.
#pragma once

#include <cstdint>
#include <vector>

#include "core/symmetry.hpp"
#include "solvers/geography/arena.hpp"

namespace lastmove::geography {

/// Per vertex, the nearest lower one that can swap places with it while all others stay, or
/// `no_vertex`. Twins may be adjacent or not.
std::vector<Vertex> previous_twins(const Arena& arena);

/// Some automorphisms that fix a start. They help only until play has broken them all.
class Symmetries {
public:
    /// A bit for each automorphism.
    using Subset = std::uint32_t;

    Symmetries() = default;
    Symmetries(const Arena& arena, const ArenaState& start);

    Subset fixing(const ArenaState& placing) const;
    Subset fixing(Subset subset, Step step) const;
    bool maps_lower(Subset subset, Step step) const;

private:
    std::vector<Permutation> members_;
};

}  // namespace lastmove::geography

// The impartial games that take polynomial time: acyclic graphs, and the cases of maximum matching.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "solvers/geography/arena.hpp"

namespace lastmove::geography {

/// What is known of a token on one vertex.
struct Label {
    bool covered = false;
    bool wins = false;
    /// Set only if `Labelling::acyclic`, in normal play.
    Nimber nimber = 0;
    /// If the mover wins and can move, a regular move to the first of these wins. A matching gives
    /// a partner for each unit of height, `no_vertex` for those that it misses coming last.
    std::array<Vertex, 2> replies{no_vertex, no_vertex};
};

struct Labelling {
    /// Otherwise the labels come from a matching.
    bool acyclic = false;
    std::vector<Label> labels;

    std::string_view method() const { return acyclic ? "acyclic graph" : "maximum matching"; }
};

/// Labels each of the `vertices`, if a polynomial case holds on them all. They must be live, and
/// include every live vertex that they have an arc to.
std::optional<Labelling> label(const Arena& arena, const Heights& heights,
                               const std::vector<Vertex>& vertices, Context& context);

/// `label`, on all that the token can reach.
std::optional<Labelling> label(const Arena& arena, const ArenaState& placing, Context& context);

/// Plays the game out from a state that `labelling` was made for. If it is a matching, the mover
/// must win.
void play_out(const Arena& arena, Labelling labelling, GeographyState& state,
              std::vector<Move>& line);

}  // namespace lastmove::geography

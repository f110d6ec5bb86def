// The gadgets that a search goes through.
#pragma once

#include <string>
#include <string_view>

#include "check/small_graphs.hpp"
#include "lastmove/gadget.hpp"

namespace lastmove::gadgets {

/// What the result is to be whenever the source is, as those are on which directed geography is
/// hard: bipartite, planar, and with at most three arcs at a vertex and two in one direction.
struct Keep {
    bool bipartite = false;
    bool planar = false;
    /// The greatest degree of the result; 0 for any.
    int degree = 0;
};

/// From a text such as "bipartite,planar,degree=3". Throws InputError.
Keep parse_keep(std::string_view text);

/// From "vertex" or "arc". Throws InputError.
Replaces parse_replaces(std::string_view text);

/// All connected graphs with no loop or repeated edge, with every choice of ports and heights.
struct Family {
    GadgetGame from{};
    GadgetGame to{};
    Replaces replaces = Replaces::vertex;
    /// Both 0: the heights are left at the game's default.
    int least_height = 0;
    int most_height = 0;
    Keep keep{};
};

/// With the heights from 1, or up to the least, if only one bound is given. Throws InputError for
/// a family that makes no sense, and LimitError if its gadgets of this size are too many to list.
Family checked_family(Family family, int vertices);

/// Such as "vertex gadgets from dir to uir with heights 1 to 3".
std::string family_text(const Family& family);

/// A member of a family, in a form that needs no allocation.
struct Candidate {
    /// The entry or tail is vertex 0.
    TinyGraph graph{};
    /// The exit or head: 1, or 0 if a vertex gadget has one port.
    int exit = 0;
    std::array<std::uint8_t, TinyGraph::most_vertices> heights{};
};

Gadget gadget_of(const Family& family, const Candidate& candidate);

/// Whether the degrees of its ports, and their being one or two, allow what the family is to keep.
bool ports_fit(const Family& family, const TinyGraph& graph, Vertex entry, Vertex exit);

}  // namespace lastmove::gadgets

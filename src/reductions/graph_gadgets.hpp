// What the constructions from a graph share.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "core/names.hpp"
#include "games/game.hpp"
#include "lastmove/gadgets.hpp"
#include "reductions/reduction.hpp"

namespace lastmove::reducing {

/// A vertex's label, or its number in a graph that has none.
std::string label_of(const Graph& graph, Vertex vertex);

/// The role of what stands for a vertex: its own, or "vertex LABEL" in a graph that has none.
std::string inherited_role(const Graph& graph, Vertex vertex);

/// With a label and a role for each vertex.
Graph named(Graph graph);

inline unsigned height_of(const Position& position, Vertex vertex) {
    const auto& heights = position.settings.numbers("heights");
    return heights.empty() ? 1 : heights[vertex];
}

/// Where the first token stands.
inline Vertex token_of(const Position& position) { return position.settings.number("tokens"); }

/// Whatever the directions of its arcs.
bool is_bipartite(const Graph& graph);

bool is_planar(const Graph& graph);

/// The game's first setting with a number on each vertex, such as the heights, or null.
const Setting* stacked_setting(const Game& game);

/// Whether the game's graphs are directed, given the choice for a game that takes both kinds.
inline bool has_arcs(const Game& game, bool chosen) {
    return game.direction == Direction::either ? chosen : game.direction == Direction::directed;
}

/// Refuses heights above 1.
void admit_heights_of_one(const Position& position);

/// Refuses misere play and heights above 1.
void admit_plain_dir(const Input& input);

/// A move of vertex geography.
struct Hop {
    Vertex entered = 0;
    Vertex lowered = 0;
};

/// For a move as the rules spell it, by a token on `from`.
Hop read_hop(const VertexNames& names, std::string_view move, Vertex from);
Move spell_hop(const VertexNames& names, Hop hop, Vertex from);

/// A prepared position of a placement or vertex geography game, with its `after` moves played and
/// without loops, repeated edges and edges at deleted vertices; and whether the player to move in
/// it was the second. A position of any other game stays as it is, and may have no such moves.
std::pair<Position, bool> settled(Position position, std::vector<std::string>& notes);

}  // namespace lastmove::reducing

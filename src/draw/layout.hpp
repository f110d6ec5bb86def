// Where the vertices of a graph go.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "draw/point.hpp"
#include "lastmove/position.hpp"

namespace lastmove {

struct VertexLayout {
    /// Per vertex. Near vertices are about 1 apart.
    std::vector<Point> points{};
    /// Not 0 for a board, whose vertex v is at (v % columns, v / columns).
    Vertex rows = 0;
    Vertex columns = 0;
    /// The board is a chess piece's: show squares, and no edges.
    bool squares = false;
};

/// For a position whose graph is built. Throws LimitError for one too large to draw, and
/// SystemError if Graphviz is missing, fails or is cancelled.
VertexLayout layout_of(const Position& position, const std::function<bool()>& cancelled = {});

/// From "pos" in the position's `meta`, if that has a place for every vertex.
std::optional<VertexLayout> given_layout(const Position& position);

/// For a board, a small tree, a graph with a rotation in its numbering, or none. Of boards that are
/// the same graph, the one that `name` names is chosen.
std::optional<VertexLayout> familiar_layout(const Graph& graph, const std::string& name);

}  // namespace lastmove

// Rook's graphs. Read as edges between rows and columns, the cells of a legal set form a forest of
// stars, so five numbers tell all about a position.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "games/placement/placement.hpp"
#include "search/context.hpp"
#include "solvers/general_position/answer.hpp"

namespace lastmove::general_position {

struct StarForest {
    std::uint64_t unused_rows = 0;
    std::uint64_t unused_columns = 0;
    /// Cells that are alone in their row and in their column.
    std::uint64_t lone_cells = 0;
    /// Whether some row, or some column, holds several cells.
    bool row_star = false;
    bool column_star = false;

    auto operator<=>(const StarForest&) const = default;
};

/// Takes time of about rows * columns * min(rows, columns) / 16.
bool mover_wins(const StarForest& forest, bool misere, Context& context);

/// The start position on a board of at least 2x2.
PointAnswer on_rook(std::uint64_t rows, std::uint64_t columns, bool misere, Context& context);

/// A graph that is a rook's graph, with the place of each vertex.
class RookBoard {
public:
    /// Only boards of at least 2x2.
    static std::optional<RookBoard> recognise(const Adjacency& graph);

    /// For any state on the graph.
    PointAnswer solve(const PlacementState& state, bool with_move, Context& context);

private:
    std::uint32_t rows_ = 0;
    std::uint32_t columns_ = 0;
    std::vector<std::uint32_t> row_of_;
    std::vector<std::uint32_t> column_of_;
    std::map<StarForest, bool> known_;
};

}  // namespace lastmove::general_position

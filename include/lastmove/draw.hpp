#pragma once

#include <string>
#include <vector>

#include "lastmove/position.hpp"
#include "lastmove/solve.hpp"

namespace lastmove {

/// How a picture is set, whatever it shows.
struct Look {
    /// In points of 1/72 inch. A wider picture shrinks to it; 0 leaves each its own size.
    double width = 0;
    bool legend = true;
    /// Sets names of vertices such as v_1 as mathematics.
    bool math_labels = false;
};

struct DrawOptions {
    /// "svg", "png", "pdf" or "tikz".
    std::string format = "svg";
    /// Values to show: one result with `moves`, or the results of `solve_all_starts`.
    std::vector<Result> results{};
    /// In place of the board, the thermograph of the first result's value.
    bool thermograph = false;
    Look look{};
};

/// A picture of the position after its `after` moves, or of a bare graph, as the content of a
/// file. Throws LimitError if it is too large to draw, and SystemError if Graphviz (for graphs that
/// are no boards) or rsvg-convert (for PNG and PDF) is missing.
std::string draw(const Position& position, const DrawOptions& options = {});

}  // namespace lastmove

// Where each part of a diagram goes, in points.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "draw/diagram.hpp"
#include "draw/graphviz.hpp"
#include "draw/layout.hpp"

namespace lastmove::drawing {

inline constexpr double node_height = 24;
/// Between near nodes with short labels.
inline constexpr double node_spacing = 54;

/// A node is a capsule round its label.
double node_width(const Node& node);

/// What is written beside a link.
std::string link_text(const Link& link);

/// How the nodes of each gadget are kept together.
enum class Grouping : std::uint8_t { none, boxes, arcs };

/// The nodes of one gadget.
struct Group {
    std::string gadget;
    std::vector<Vertex> members{};
    /// With `Grouping::boxes`: the corners of its box.
    Point low{};
    Point high{};
    bool title_below = false;
};

/// In the order of their first nodes.
std::vector<Group> groups_of(const Diagram& diagram);

struct Arrangement : Placed {
    Grouping grouping = Grouping::none;
    std::vector<Group> groups{};
    /// Set if the nodes are a board.
    VertexLayout board{};
};

/// Throws LimitError for a diagram that is too large to draw.
Arrangement arrange(const Diagram& diagram, const Position& position,
                    const std::function<bool()>& cancelled = {});

/// Throws LimitError unless so many parts can be drawn.
void check_drawable(std::uint64_t count, std::uint64_t most, const std::string& parts);

/// Each gadget laid out on its own, in a box, with the links between the boxes routed last.
/// None if there are too many shapes of gadget, or one is too large.
std::optional<Arrangement> arrange_in_boxes(const Diagram& diagram,
                                            const std::function<bool()>& cancelled);

}  // namespace lastmove::drawing

// What is shown on a node besides its label, alike on graphs and on squares.
#pragma once

#include "draw/diagram.hpp"

namespace lastmove::drawing {

/// A tag for each of the node's sets that its colour and ring do not show, from `at` downwards.
void add_set_tags(Picture& picture, Legend& legend, const Diagram& diagram, const Node& node,
                  Point at, double spacing);

void add_numbers(Picture& picture, Legend& legend, const Diagram& diagram, const Node& node,
                 Point at);

/// Names the ring round a node in the legend, if no tag says whose token it is.
void explain_ring(Legend& legend, const Diagram& diagram, const Node& node, const Paint& ring);

/// Adds to the legend the kinds of badge, the moves that touch nothing and the state's numbers.
void explain_values(Legend& legend, const Diagram& diagram);

}  // namespace lastmove::drawing

// A picture for each kind of board.
#pragma once

#include <vector>

#include "batch/value_table.hpp"
#include "draw/arrangement.hpp"
#include "lastmove/value.hpp"

namespace lastmove::drawing {

/// Nodes and links.
Picture graph_picture(const Diagram& diagram, Arrangement arranged);

/// The squares of a board, without links.
Picture squares_picture(const Diagram& diagram, const VertexLayout& board);

/// A column per suit and a row per rank, after Bonnet, "The Complexity of Playing Durak".
Picture deal_picture(const Deal& deal, const State& state, const std::vector<MoveValue>& moves);

/// A column per variable and a row per clause.
Picture formula_picture(const Formula& given, const State& state,
                        const std::vector<MoveValue>& moves);

Picture heat_map(const ValueTable& table);

Picture thermograph_picture(const Value& value);

}  // namespace lastmove::drawing

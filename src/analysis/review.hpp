// A review that tells how far it has come.
#pragma once

#include <cstddef>

#include "base/function_ref.hpp"
#include "lastmove/analysis.hpp"

namespace lastmove {

/// The public `review`. It calls `on_step` with what it knows before each search.
Review review(const Position& position, std::string_view line, const Options& options,
              FunctionRef<void(const Review&)> on_step);

/// How many moves at the start of the line are not judged, since the result before them is unknown.
std::size_t unjudged_moves(const Review& review);

}  // namespace lastmove

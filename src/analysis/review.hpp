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

/// The limits, with this many seconds if they have no time and the position has a stock. The
/// opening of a full pack is out of reach, and a person should not wait for it for ever.
inline Options with_time_for_stock(Options limits, const Position& position, double seconds) {
    if (limits.time == 0 && !position.deal.stock.empty()) limits.time = seconds;
    return limits;
}

}  // namespace lastmove

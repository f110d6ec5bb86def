// Solving a game with tokens from each of its starts.
#pragma once

#include <cstddef>
#include <functional>

#include "search/context.hpp"

namespace lastmove {

/// The public `solve_all_starts`, without the first `skipped` starts.
void solve_starts(const Position& position, const Options& options, const Tuning& tuning,
                  std::size_t skipped, const std::function<bool(const Result&)>& each);

}  // namespace lastmove

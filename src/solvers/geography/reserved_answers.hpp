// Finds the proof step `answers`, with the search's own pairing of heights.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "games/geography/geography_node.hpp"
#include "solvers/geography/arena.hpp"

namespace lastmove::geography {

/// Gives the step for a node that the mover loses, if it finds one. Any thread may call it.
using AnswersFinder = std::function<std::optional<std::string>(const proof::GeographyNode&)>;

/// Empty for an arena on which the search has no such pairing. The arena outlives the result.
AnswersFinder answers_finder(const Arena& arena);

}  // namespace lastmove::geography

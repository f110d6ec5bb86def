// Results for people, each with its last newline. Names and moves are made safe for a terminal.
#pragma once

#include <string>

#include "batch/stream.hpp"
#include "batch/tally.hpp"
#include "lastmove/solve.hpp"

namespace lastmove {

/// A line with the verdict, and an indented line for each further thing that was asked.
std::string result_text(const Position& position, const Result& result);

/// The result's `moves` in groups, from the best for the player to move to the worst.
std::string moves_text(const Result& result);

/// Appends a verdict line for each of these results.
void append_tiny_text(std::string& out, std::span<const TinyResult> results, bool nimbers,
                      std::optional<Player> left);

/// Its letter, and what that means.
std::string outcome_text(Outcome outcome);

std::string tally_text(const Tally& tally);

}  // namespace lastmove

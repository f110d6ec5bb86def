// Reads a proof's head and feeds its steps to the checker, within the limits.
#pragma once

#include <functional>
#include <istream>
#include <string>

#include "lastmove/proof.hpp"

namespace lastmove::proof {

/// Given the proof's position, returns the one that it must be.
using Expected = std::function<Position(const Position&)>;

/// Reads line 2 of a proof. None if it is JSON of another kind.
std::optional<Position> position_in(const std::string& json);

Verification verify_stream(std::istream& input, const Options& options = {},
                           const Expected& expected = {});

Verification verify_file(const std::string& path, const Options& options, const Expected& expected);

}  // namespace lastmove::proof

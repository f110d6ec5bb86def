// A user's reduction as a program, which reads positions and writes positions.
#pragma once

#include <string>

#include "check/subject.hpp"

namespace lastmove::checking {

/// It runs with no shell, and may take `limits.time`, or else ten seconds, for a position. Throws
/// InputError for a command that cannot be one, and SystemError if the program is missing.
OwnReduction users_program(const std::string& command, bool flips, const Options& limits);

}  // namespace lastmove::checking

// Standard error: messages and the progress line.
#pragma once

#include <string>
#include "platform/console.hpp"

namespace lastmove::cli {

/// Prints "lastmove: message", made safe for a terminal.
void complain(const std::string& message);

/// Prints a note on the input, unless the same one was printed before.
void warn_once(const std::string& message);

/// Shows a line that the next one replaces. Does nothing unless standard error is a terminal, in
/// the first second of the run, or within a tenth of a second of the last one.
void show_progress(const std::string& text);

/// Removes the progress line. Call it before writing anything else.
void clear_progress();

}  // namespace lastmove::cli

// A look at DOT before Graphviz gets it, which would expand any group and follow any nesting.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace lastmove::io {

/// Graphviz replaces a name that starts with '%' by one of its own, unless this is put before it.
inline constexpr char dot_name_shield = '\x01';

/// Is put after a graph, and between two tokens every few kilobytes. The text may be cut there.
inline constexpr char dot_pause = '\0';

/// The text to give to Graphviz, with its line numbers. Throws InputError for what Graphviz would
/// read otherwise than it was meant, or not within bounds. The text starts on line `first_line`.
std::string survey_dot(std::string_view text, std::size_t first_line);

}  // namespace lastmove::io

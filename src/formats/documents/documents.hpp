// The formats that a library parses: GraphML and DOT.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "formats/reading.hpp"

namespace lastmove::io {

std::unique_ptr<Parser> open_graphml(Reading& reading);
std::string write_graphml(const Position& position);

/// Whether the text starts, comments aside, as a graph in DOT does.
bool is_dot(std::string_view text);
std::unique_ptr<Parser> open_dot(Reading& reading);
std::string write_dot(const Position& position);

}  // namespace lastmove::io

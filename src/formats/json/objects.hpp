// The two kinds of object that a JSON file may hold. Each is `reading.text`, and starts on line
// `reading.line`.
#pragma once

#include <optional>

#include "formats/reading.hpp"

namespace lastmove::io {

/// None if the object is node-link JSON.
std::optional<Position> read_position_object(Reading& reading);

Position read_node_link_object(Reading& reading);

}  // namespace lastmove::io

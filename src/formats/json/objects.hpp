// The two kinds of object that a JSON file may hold. Each is `reading.text`, and starts on line
// `reading.line`.
#pragma once

#include <optional>

#include "base/function_ref.hpp"
#include "formats/reading.hpp"

namespace lastmove::io {

/// The text of one object, and what its input says about it. The verifier has no more than this.
struct ObjectText {
    const std::string& text;
    std::size_t line;
    const ReadOptions& options;
    /// As in `Reading`.
    const Game* game;
    FunctionRef<void(std::string_view kind, const std::string& message)> warn;
};

/// None if it turns out to be node-link JSON.
std::optional<Position> read_position_object(const ObjectText& object);

/// Reads `reading.text`.
Position read_node_link_object(Reading& reading);

}  // namespace lastmove::io

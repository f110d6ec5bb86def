// Position JSON and node-link JSON.
#pragma once

#include <memory>
#include <string>

#include "base/function_ref.hpp"
#include "formats/reading.hpp"

namespace lastmove::io {

/// Reads objects of either kind: one a line, spread over lines, or in one array.
std::unique_ptr<Parser> open_json(Reading& reading);

std::string write_json(const Position& position);
/// The same in pieces, without `name` and `meta`. Checkpoints store a fingerprint of this text.
void stream_json_without_notes(const Position& position, FunctionRef<void(std::string_view)> take);
std::string write_node_link(const Position& position);

}  // namespace lastmove::io

#pragma once

#include <string_view>

namespace lastmove::io {

/// Throws an InputError that names the format if the start of an input, or the name of its file,
/// shows one that is not read. Many of them would pass for an edge list.
void refuse_foreign(std::string_view start, std::string_view file);

}  // namespace lastmove::io

// Numbers in keys, in as few bytes as they need.
#pragma once

#include <cstdint>
#include <string>

namespace lastmove {

/// Seven bits to a byte; the eighth says that more follow.
inline void append_varint(std::string& bytes, std::uint64_t number) {
    for (; number >= 128; number >>= 7) bytes += static_cast<char>(number | 128);
    bytes += static_cast<char>(number);
}

}  // namespace lastmove

#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace lastmove::reducing {

/// Loops and repeated edges are ignored.
bool is_planar(std::uint32_t vertices, std::vector<std::pair<std::uint32_t, std::uint32_t>> edges);

}  // namespace lastmove::reducing

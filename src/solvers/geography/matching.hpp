// Maximum matching, from LEMON. This header is also compiled as C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace lastmove::geography {

struct Matching {
    static constexpr std::uint32_t unmatched = UINT32_MAX;

    /// Per vertex, its partner in one maximum matching, or `unmatched`.
    std::vector<std::uint32_t> mates;
    /// Per vertex, whether every maximum matching covers it.
    std::vector<bool> essential;
};

/// `count_work` is the budget's, whose header needs C++20.
Matching maximum_matching(std::uint32_t vertices,
                          const std::vector<std::pair<std::uint32_t, std::uint32_t>>& edges,
                          void (*count_work)(std::size_t));

}  // namespace lastmove::geography

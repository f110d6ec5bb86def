// The sizes past which input is refused.
#pragma once

#include <cstdint>
#include <string_view>

namespace lastmove {

struct Limit {
    std::uint64_t most;
    std::string_view unit;

    /// Throws a LimitError that names the limit if `count` is past it.
    void check(std::uint64_t count) const {
        if (count > most) refuse(count);
    }
    [[noreturn]] void refuse(std::uint64_t count) const;
};

inline constexpr Limit vertex_limit{10'000'000, "vertices"};
inline constexpr Limit edge_limit{100'000'000, "edges"};
inline constexpr Limit card_limit{100'000, "cards"};
inline constexpr Limit variable_limit{10'000'000, "variables"};
inline constexpr Limit nesting_limit{200, "levels of nesting"};

/// Sizes are computed with these, so that an overflow is still past every limit.
constexpr std::uint64_t saturating_add(std::uint64_t a, std::uint64_t b) {
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

constexpr std::uint64_t saturating_multiply(std::uint64_t a, std::uint64_t b) {
    return b != 0 && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

}  // namespace lastmove

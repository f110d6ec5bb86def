// Named families of durak positions, such as deals:6,6,100,1 and one-suit:8.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/families/deal_names.hpp"
#include "lastmove/position.hpp"

namespace lastmove {

/// The positions of one family, one at a time. They are the same on every platform.
class DealFamily {
public:
    /// Throws InputError for bad parameters.
    explicit DealFamily(std::string_view text);

    /// A named `durak` position, or none at the end.
    std::optional<Position> next();

private:
    Position random_deal(std::uint64_t seed) const;
    Position one_suit(std::uint64_t owners) const;

    enum class Kind : std::uint8_t { playing, abstract, one_suit };

    Kind kind_ = Kind::playing;
    std::uint64_t attacker_ = 0;
    std::uint64_t defender_ = 0;
    std::uint64_t stock_ = 0;
    std::uint64_t suits_ = 4;
    std::uint64_t ranks_ = 9;
    /// The seed or, in one suit, a bit for each card that the leader holds.
    std::uint64_t next_ = 0;
    std::uint64_t left_ = 1;
};

}  // namespace lastmove

// The rules that a table agrees on. They are kept in the Deal.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "games/setting.hpp"

namespace lastmove {

/// The trump, the threshold, the cap, transfer, the size of a hand and the limit of five; and
/// "pack", which checks the cards and says what the unseen ones may be.
const std::vector<Setting>& house_rules();

/// Null if there is none of this name, in which a hyphen or a space may stand for "_".
const Setting* find_house_rule(std::string_view name);

/// Sets one of them from its typed value. Throws InputError.
void set_house_rule(Position& position, std::string_view rule, std::string_view value);

/// The lowest rank in the pack of this many cards. Throws InputError unless it is 24, 36 or 52.
int lowest_rank(std::uint64_t pack);

}  // namespace lastmove

// What the fuzzer and the seeded tests both run: a function for each parser that takes any bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/error.hpp"
#include "lastmove/position.hpp"

namespace lastmove::fuzz {

struct Target {
    std::string_view name;
    /// Returns whether the parser accepted the input. Any exception is a fault.
    bool (*run)(std::string_view input);
    /// Inputs that it accepts.
    std::vector<std::string> (*seeds)();
};

const std::vector<Target>& targets();

Target formats_target();
Target families_target();
Target cards_target();
Target lines_target();
Target proofs_target();
Target checkpoints_target();
Target rules_target();

/// Throws std::logic_error unless the property holds.
void demand(bool holds, std::string_view property, std::string_view detail = "");

/// Whether the action ends without an InputError.
template <class Action>
bool accepts(Action action) {
    try {
        action();
        return true;
    } catch (const InputError& error) {
        demand(!error.cause().empty(), "an error has a cause");
        return false;
    }
}

/// Takes a byte off the front, as a choice among `count` things.
std::size_t take_choice(std::string_view& input, std::size_t count);

/// Whether the text has a number that is within the limits, but may be a size that is slow to
/// build.
bool has_large_number(std::string_view text);

/// A small position of each game and of each notation for moves.
const std::vector<Position>& sample_positions();

/// A file that belongs to this process.
std::string scratch_path();
/// Removes that file, and returns what it held.
std::string take_scratch();

}  // namespace lastmove::fuzz

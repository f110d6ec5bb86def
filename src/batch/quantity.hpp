// What a table shows of a result, and what a census counts or filters by.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "lastmove/solve.hpp"

namespace lastmove {

struct Quantity {
    std::string_view name;
    std::string_view plural;
    /// The option that makes a result have it, or null if none is needed.
    bool Options::*option;
    /// As text; none if the result lacks it.
    std::optional<std::string> (*of)(const Result&);
    /// A typed one, as `of` would spell it. Throws InputError.
    std::string (*read)(std::string_view);

    void ask(Options& options) const {
        if (option != nullptr) options.*option = true;
    }
};

std::span<const Quantity> quantities();

/// Throws an InputError, with a suggestion, if there is none.
const Quantity& quantity_named(std::string_view name);

}  // namespace lastmove

// Values as text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lastmove/value.hpp"
#include "values/arithmetic.hpp"

namespace lastmove::values {

Dyadic dyadic(Number number);

/// Throws an InputError that says where the text goes wrong.
Ref parse(std::string_view text, Arithmetic& arithmetic);

/// Lists options in an order that depends on their values alone, and writes games out.
class Writer {
public:
    /// Those of the canonical form, also of a number, with the greatest stops first.
    std::vector<Ref> options(Ref game, int side);

    /// With "..." for each game that has no name and lies inside this many braces. None if it takes
    /// more than so many bytes.
    std::optional<std::string> text(Ref game, std::size_t most_bytes, int most_depth = INT32_MAX);

private:
    using Sorted = std::array<std::vector<Ref>, 2>;

    const Sorted& sorted(const Form& form);
    std::strong_ordering compare(Ref a, Ref b);
    bool append(std::string& out, Ref game, std::size_t most_bytes, int most_depth);

    std::unordered_map<const Form*, Sorted> sorted_;
};

}  // namespace lastmove::values

// What a game needs in order to check proof steps of its own, in `State::check_step`. The verifier
// trusts these checks as it trusts the rules.
#pragma once

#include <charconv>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/error.hpp"
#include "lastmove/solve.hpp"
#include "lastmove/state.hpp"

namespace lastmove::proof {

using Numbers = std::vector<std::uint32_t>;

/// What a step shows about its state: exactly one of `nimber`, `winner` and `parts` is set.
struct Inference {
    std::optional<Nimber> nimber{};
    std::optional<Winner> winner{};
    /// The state has the value of the sum of these impartial games. They must be simpler than it.
    std::vector<std::shared_ptr<const State>> parts{};
    /// The nimbers that the step claims for all parts but the last, which the proof goes on to
    /// show.
    Numbers claimed{};
    /// Set if there is one part, which an earlier step must have dealt with.
    bool proved_earlier = false;
};

/// Refuses a step unless something holds.
inline void require(bool holds, const char* failure) {
    if (!holds) throw InputError(failure);
}

/// Decimal numbers with spaces between them, each less than `bound`.
inline Numbers read_numbers(std::string_view text, std::uint64_t bound = UINT32_MAX) {
    Numbers numbers;
    while (!text.empty()) {
        if (text.front() == ' ') {
            text.remove_prefix(1);
            continue;
        }
        std::uint32_t number = 0;
        const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
        require(read.ec == std::errc{}, "a number is expected");
        require(number < bound, "a number is out of range");
        numbers.push_back(number);
        text.remove_prefix(read.ptr - text.data());
    }
    return numbers;
}

inline std::uint32_t read_number(std::string_view text, std::uint64_t bound = UINT32_MAX) {
    const Numbers numbers = read_numbers(text, bound);
    require(numbers.size() == 1, "one number is expected");
    return numbers[0];
}

/// The inverse of `read_numbers`: a step's name, and then these numbers.
inline std::string with_numbers(std::string step, const Numbers& numbers) {
    for (const std::uint32_t number : numbers) step.append(1, ' ').append(std::to_string(number));
    return step;
}

}  // namespace lastmove::proof

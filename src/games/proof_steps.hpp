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

class Node;

using Numbers = std::vector<std::uint32_t>;

/// What a step shows about its state. It sets one of `nimber`, `winner`, `equal` and `parts`; the
/// last two are for impartial games.
struct Inference {
    std::optional<Nimber> nimber{};
    std::optional<Winner> winner{};

    /// A state of the same value, with which the proof goes on.
    std::shared_ptr<const State> equal{};
    /// With `equal`: the proof does not go on with it, as an earlier step has dealt with it.
    bool proved_earlier = false;

    /// Games in normal play, of which the state is the sum.
    std::vector<std::shared_ptr<const State>> parts{};
    /// With `parts`: the nimbers that the step claims for all but the last.
    Numbers claimed{};

    /// In place of all these, for the name "packed": the state in its packed form, which line 4 of
    /// a proof asks for.
    std::shared_ptr<const Node> packed{};
};

/// Refuses a step unless something holds.
inline void require(bool holds, const char* failure) {
    if (!holds) throw InputError(failure);
}

/// Decimal numbers with spaces between them, each less than `bound`.
inline Numbers read_numbers(std::string_view text, std::uint64_t bound = UINT32_MAX) {
    Numbers numbers;
    numbers.reserve((text.size() + 1) / 2);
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
    std::uint32_t number = 0;
    const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
    if (read.ec == std::errc{} && read.ptr == text.data() + text.size() && number < bound) {
        return number;
    }
    const Numbers numbers = read_numbers(text, bound);
    require(numbers.size() == 1, "one number is expected");
    return numbers[0];
}

inline void append_number(std::string& text, std::uint32_t number) {
    char digits[10];
    text.append(digits, std::to_chars(digits, std::end(digits), number).ptr - digits);
}

/// The inverse of `read_numbers`: a step's name, and then these numbers.
inline std::string with_numbers(std::string step, const Numbers& numbers) {
    for (const std::uint32_t number : numbers) append_number(step += ' ', number);
    return step;
}

}  // namespace lastmove::proof

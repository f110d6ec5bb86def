#include "reductions/path_lengths.hpp"

#include <fmt/core.h>

#include <map>

#include "base/text.hpp"
#include "core/names.hpp"
#include "lastmove/error.hpp"

namespace lastmove::reducing {
namespace {

/// A sum of products of a number and letters, such as "4m+2" or "2nmS".
Count evaluate_length(std::string_view text, const std::map<char, Count>& letters) {
    Count sum;
    for (const std::string_view term : split_outside_quotes(text, "+")) {
        const std::size_t digits = std::min(term.find_first_not_of("0123456789"), term.size());
        Count product = term.empty() ? 0 : parse_natural(term.substr(0, digits)).value_or(1);
        for (const char letter : term.substr(digits)) {
            product = letters.contains(letter) ? product * letters.at(letter) : 0;
        }
        if (product.value() == 0) {
            throw InputError(
                fmt::format("{} is no length: write a sum of positive terms in n, m and, except "
                            "for S itself, S, such as 4m+2 or 2S",
                            in_quotes(text)));
        }
        sum = sum + product;
    }
    return sum;
}

}  // namespace

PathLengths path_lengths(std::string_view choice, Count n, Count m) {
    bool paper = false;
    std::map<std::string_view, std::string_view> changes;
    for (const std::string_view item : split_outside_quotes(choice, ",")) {
        const std::string_view name = item.substr(0, item.find('='));
        if (item == "paper" || item == "compact" || choice.empty()) {
            paper = item == "paper";
        } else if (name != item &&
                   (name == "S" || name == "L" || name == "blue-tail" || name == "red-tail")) {
            changes[name] = item.substr(name.size() + 1);
        } else {
            throw InputError(fmt::format(
                "the lengths are compact or paper, with any of S=, L=, blue-tail= and red-tail=, "
                "not {}",
                in_quotes(item)));
        }
    }
    std::map<char, Count> letters{{'n', n}, {'m', m}};
    const auto length = [&](std::string_view name, Count preset) {
        return changes.contains(name) ? evaluate_length(changes[name], letters) : preset;
    };
    const Count unit = 2 * n * m;
    const Count link = length("S", paper ? unit * unit : 2 * (n + 1) * (m + 1) + 2);
    letters['S'] = link;
    return {.link = link,
            .arm = length("L", paper ? unit * unit * unit : 6 * m * (link + 1)),
            .blue_tail = length("blue-tail", 2 * m + 2),
            .red_tail = length("red-tail", 4 * m + 3)};
}

}  // namespace lastmove::reducing

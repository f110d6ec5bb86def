//   value   term, with more terms after '+', '-' or '±'
//   term    '{' values '|' values '}', or a name; after any of those signs
//   name    a number, then a multiple of up or down, then a nimber; at least one of them
#include <fmt/core.h>

#include <bit>
#include <initializer_list>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "values/notation.hpp"

namespace lastmove::values {
namespace {

constexpr std::uint64_t most_typed_multiple = 1000;

class ValueParser {
public:
    ValueParser(std::string_view text, Arithmetic& arithmetic)
        : text_(text), rest_(text), arithmetic_(arithmetic) {}

    Ref whole() {
        const Ref game = value();
        if (!rest_.empty())
            refuse(rest_[0] == '|' ? "options need braces, as in {1|-1}" : "the value should end");
        return game;
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const {
        throw InputError(fmt::format("in the value {}, at {}: {}", in_quotes(text_),
                                     rest_.empty() ? "its end" : in_quotes(rest_), cause));
    }

    bool take(std::initializer_list<std::string_view> spellings) {
        rest_ = trimmed(rest_);
        for (const std::string_view spelling : spellings) {
            if (!rest_.starts_with(spelling)) continue;
            rest_.remove_prefix(spelling.size());
            return true;
        }
        return false;
    }

    std::optional<std::uint64_t> natural() {
        const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
        rest_.remove_prefix(digits.size());
        return parse_natural(digits);
    }

    int multiple() {
        const std::uint64_t count = natural().value_or(1);
        if (count > most_typed_multiple) refuse("a nimber or a multiple of up may be at most 1000");
        return static_cast<int>(count);
    }

    std::optional<Number> unsigned_number() {
        const std::optional<std::uint64_t> numerator = natural();
        if (!numerator) return std::nullopt;
        if (rest_.starts_with('.')) refuse("write a fraction, such as 1/2");
        std::uint64_t denominator = 1;
        if (take({"/"})) {
            rest_ = trimmed(rest_);
            denominator = natural().value_or(0);
            if (!std::has_single_bit(denominator) || denominator >= one)
                refuse("a denominator must be a power of two, up to 2^29");
        }
        const std::uint64_t unit = one / denominator;
        if (*numerator > most_number / unit) refuse("a number may be at most 2^30");
        return static_cast<Number>(*numerator * unit);
    }

    /// A minus sign before digits is the number's own: -1^ is -1 plus up.
    Ref name(bool minus) {
        const std::size_t before = rest_.size();
        const std::optional<Number> size = unsigned_number();
        int ups = 0;
        if (take({"^", "↑"})) {
            ups = multiple();
        } else if (take({"v", "↓"})) {
            ups = -multiple();
        } else if (take({"⇑"})) {
            ups = 2;
        } else if (take({"⇓"})) {
            ups = -2;
        }
        const int nimber = take({"*", "∗"}) ? multiple() : 0;
        if (rest_.size() == before) refuse("a number, ^, v, * or { should come");
        return shifted(arithmetic_.infinitesimal(minus && !size ? -ups : ups, nimber),
                       minus ? -size.value_or(0) : size.value_or(0));
    }

    std::vector<Ref> options(std::string_view end) {
        std::vector<Ref> listed;
        if (take({end})) return listed;
        do {
            listed.push_back(value());
        } while (take({","}));
        if (take({end})) return listed;
        if (rest_.starts_with('|')) refuse("each level needs its own braces, as in {{2|1}|0}");
        refuse(fmt::format("',' or '{}' should come", end));
    }

    Ref term(bool minus) {
        descend();
        if (!take({"{"})) return name(minus);
        std::vector<Ref> lefts = options("|");
        if (rest_.starts_with('|')) refuse("each level needs its own braces, as in {{2|1}|0}");
        std::vector<Ref> rights = options("}");
        const Ref game = arithmetic_.make(lefts, rights);
        return minus ? arithmetic_.negate(game) : game;
    }

    Ref value() {
        Ref sum = number(0);
        for (bool first = true;; first = false) {
            if (trimmed(rest_).starts_with("+-")) refuse("write a switch as {1|-1} or as ±1");
            if (take({"±"})) {
                std::vector<Ref> lefts{term(false)};
                std::vector<Ref> rights{arithmetic_.negate(lefts[0])};
                sum = arithmetic_.add(sum, arithmetic_.make(lefts, rights));
                continue;
            }
            const bool plus = take({"+"});
            const bool minus = take({"-", "−", "–"});
            if (!plus && !minus && !first) return sum;
            sum = arithmetic_.add(sum, term(minus));
        }
    }

    std::string_view text_;
    std::string_view rest_;
    Arithmetic& arithmetic_;
};

}  // namespace

Ref parse(std::string_view text, Arithmetic& arithmetic) {
    return ValueParser(text, arithmetic).whole();
}

}  // namespace lastmove::values

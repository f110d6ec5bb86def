#include "formats/dimacs_syntax.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/text/fields.hpp"
#include "formats/text/typography.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {

std::optional<DimacsHeader> parse_dimacs_header(std::string_view line) {
    const std::string plain = in_lower_case(with_plain_marks(line));
    line = plain;
    if (take_dimacs_field(line) != "p") return std::nullopt;
    const std::string_view kind = take_dimacs_field(line);
    const auto first = parse_natural(take_dimacs_field(line));
    const auto second = parse_natural(take_dimacs_field(line));
    if (!first || !second || !take_dimacs_field(line).empty()) return std::nullopt;
    return DimacsHeader{std::string(kind), *first, *second};
}

bool DimacsLines::next_line(std::string_view& first, std::string_view& rest) {
    while (reading_.lines.next_filled(line_)) {
        if (!is_ascii(line_)) line_ = plain_ = with_plain_marks(line_);
        rest = line_;
        first = take_dimacs_field(rest);
        if (!first.empty() && first[0] != 'c' && first[0] != 'C' && first[0] != '#') return true;
    }
    return false;
}

std::optional<DimacsHeader> DimacsLines::header(std::string_view shape) {
    std::string_view first;
    std::string_view rest;
    bool titled = false;
    while (next_line(first, rest)) {
        if (auto header = parse_dimacs_header(line_)) {
            reading_.line = reading_.lines.number();
            return header;
        }
        const bool data = first.size() == 1
                              ? parse_natural(take_dimacs_field(rest)).has_value()
                              : line_.find_first_not_of("-0123456789 \t") == line_.npos;
        if (data || first == "p") {
            throw InputError(
                fmt::format("expected the line '{}', but found {}", shape, in_quotes(line_)));
        }
        reading_.warn_of_title(line_);
        titled = true;
    }
    if (titled) throw InputError(fmt::format("the line '{}' is missing", shape));
    return std::nullopt;
}

bool DimacsLines::next(std::string_view& first, std::string_view& rest) {
    if (!next_line(first, rest)) return false;
    if (first != "p" && first != "P") return true;
    reading_.lines.unread();
    return false;
}

}  // namespace lastmove::io

// Small helpers for reading and showing text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lastmove {

/// Without ASCII white space at either end.
std::string_view trimmed(std::string_view text);

struct Line {
    /// Without its LF or CRLF.
    std::string_view text;
    /// With it.
    std::size_t bytes;
};

/// For short lines, on which memchr would not pay.
inline Line first_line(std::string_view text) {
    std::size_t end = 0;
    while (end < text.size() && text[end] != '\n') ++end;
    const std::size_t length = end > 0 && text[end - 1] == '\r' ? end - 1 : end;
    return {{text.data(), length}, end < text.size() ? end + 1 : end};
}

/// The value of a text that is only decimal digits; UINT64_MAX if it is larger.
std::optional<std::uint64_t> parse_natural(std::string_view text);

/// The value of decimal digits after an optional '-'; none if it does not fit.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// The text as a JSON string. Every control character is escaped, so it is safe on a terminal
/// too, and a byte that is not UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

/// The text with its control characters spelt out, so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// The same for a message, which keeps its indented further lines, such as a mark under a fault.
std::string printable_message(std::string_view message);

/// A user's text for a message: printable, in single quotes, and cut short if long.
std::string in_quotes(std::string_view text);

/// "; did you mean 'x'?" for the choice nearest to a mistyped name, or "" if none is near.
std::string suggestion(std::string_view typed, const std::vector<std::string_view>& choices);

}  // namespace lastmove

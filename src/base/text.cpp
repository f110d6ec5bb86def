#include "base/text.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numeric>

#include "base/limits.hpp"

namespace lastmove {
namespace {

/// Control characters, and the marks that reorder the text around them.
bool steers_display(int point) {
    return point < 0x20 || (point >= 0x7F && point < 0xA0) ||
           (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

void append_escaped(std::string& out, std::string_view text, bool json) {
    while (!text.empty()) {
        utf8proc_int32_t point = 0;
        auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &point);
        if (length <= 0) {
            out += "\uFFFD";
            length = 1;
        } else if (steers_display(point)) {
            out += fmt::format("\\u{:04x}", point);
        } else {
            if (json && (point == '"' || point == '\\')) out += '\\';
            out += text.substr(0, length);
        }
        text.remove_prefix(length);
    }
}

/// Edits that turn one text into the other, letter case aside; a swap of neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    const auto same = [&](std::size_t i, std::size_t j) {
        return std::tolower(static_cast<unsigned char>(a[i - 1])) ==
               std::tolower(static_cast<unsigned char>(b[j - 1]));
    };
    std::vector<std::vector<std::size_t>> cost(a.size() + 1,
                                               std::vector<std::size_t>(b.size() + 1));
    std::iota(cost[0].begin(), cost[0].end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        cost[i][0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                   cost[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n\f\v";
    const auto first = text.find_first_not_of(space);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::optional<std::uint64_t> parse_natural(std::string_view text) {
    if (text.empty()) return std::nullopt;
    std::uint64_t value = 0;
    for (const char digit : text) {
        if (digit < '0' || digit > '9') return std::nullopt;
        value = saturating_add(saturating_multiply(value, 10), digit - '0');
    }
    return value;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    std::int64_t number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

std::string with_commas(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t at = text.size(); at > 3; at -= 3) text.insert(at - 3, 1, ',');
    return text;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i > 0) text += separator;
        text += parts[i];
    }
    return text;
}

std::string json_string(std::string_view text) {
    std::string out = "\"";
    append_escaped(out, text, true);
    out += '"';
    return out;
}

std::string printable(std::string_view text) {
    std::string out;
    append_escaped(out, text, false);
    return out;
}

std::string printable_message(std::string_view message) {
    std::string out;
    for (std::size_t end = 0; (end = message.find("\n  ")) != message.npos;) {
        out += printable(message.substr(0, end)) + '\n';
        message.remove_prefix(end + 1);
    }
    return out + printable(message);
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 80;
    return "'" + printable(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

std::string suggestion(std::string_view typed, const std::vector<std::string_view>& choices) {
    constexpr std::size_t longest = 64;
    if (typed.size() > longest) return "";
    std::string_view nearest;
    std::size_t least = 2 + typed.size() / 5;
    for (const std::string_view choice : choices) {
        const bool part = typed.size() >= 4 && choice.find(typed) != std::string_view::npos;
        const std::size_t distance = part ? 1 : edit_distance(typed, choice);
        if (distance < least) {
            least = distance;
            nearest = choice;
        }
    }
    return nearest.empty() ? "" : "; did you mean '" + std::string(nearest) + "'?";
}

}  // namespace lastmove

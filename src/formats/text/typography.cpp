#include "formats/text/typography.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <span>

#include "formats/text/encoding.hpp"
#include "formats/text/fields.hpp"

namespace lastmove::io {
namespace {

constexpr std::string_view odd_spaces[] = {"\u00A0", "\u2002", "\u2003", "\u2007", "\u2009",
                                           "\u200B", "\u202F", "\u3000", "\uFEFF"};
constexpr std::string_view odd_dashes[] = {"\u2010", "\u2011", "\u2013", "\u2014", "\u2212"};
constexpr std::string_view odd_quotes[] = {"\u201C", "\u201D", "\u201E"};

std::size_t length_at_front(std::string_view text, std::span<const std::string_view> marks) {
    if (static_cast<unsigned char>(text.front()) < 0x80) return 0;
    for (const std::string_view mark : marks) {
        if (text.starts_with(mark)) return mark.size();
    }
    return 0;
}

std::size_t odd_space_at_back(std::string_view text) {
    if (static_cast<unsigned char>(text.back()) < 0x80) return 0;
    for (const std::string_view mark : odd_spaces) {
        if (text.ends_with(mark)) return mark.size();
    }
    return 0;
}

std::string replaced(std::string_view text, std::span<const std::string_view> marks, char plain) {
    std::string out;
    while (!text.empty()) {
        const std::size_t length = length_at_front(text, marks);
        out += length > 0 ? plain : text.front();
        text.remove_prefix(length > 0 ? length : 1);
    }
    return out;
}

std::string mapped(const std::string& name, utf8proc_uint8_t* (*map)(const utf8proc_uint8_t*)) {
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> text(
        map(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
    return text ? reinterpret_cast<const char*>(text.get()) : name;
}

}  // namespace

std::string_view stripped(std::string_view text) {
    for (std::size_t length = 1; length > 0 && !text.empty(); text.remove_prefix(length)) {
        length = is_space(text.front()) ? 1 : length_at_front(text, odd_spaces);
    }
    for (std::size_t length = 1; length > 0 && !text.empty(); text.remove_suffix(length)) {
        length = is_space(text.back()) ? 1 : odd_space_at_back(text);
    }
    return text;
}

std::string_view without_cell_marks(std::string_view line) {
    if (line == ";") return line;
    line = line.substr(0, line.find_last_not_of(",; \t") + 1);
    const bool quoted = line.size() > 1 && line[0] == '"' && line.find('"', 1) == line.size() - 1;
    return quoted ? line.substr(1, line.size() - 2) : line;
}

std::string with_plain_spaces(std::string_view text) { return replaced(text, odd_spaces, ' '); }

std::string with_plain_marks(std::string_view text) {
    return replaced(replaced(with_plain_spaces(text), odd_dashes, '-'), odd_quotes, '"');
}

std::string spelling_of(std::string_view name) {
    return is_ascii(name) ? std::string(name) : mapped(with_plain_spaces(name), utf8proc_NFC);
}

std::string look_of(std::string_view name) {
    const std::size_t digits = std::ranges::find_if_not(name, is_digit) - name.begin();
    if (digits > 0 &&
        (digits == name.size() ||
         (name[digits] == '.' && name.find_first_not_of('0', digits + 1) == name.npos))) {
        name = name.substr(0, digits);
        return std::string(name.substr(std::min(name.find_first_not_of('0'), digits - 1)));
    }
    std::string look = spelling_of(name);
    const auto starts_character = [](unsigned char byte) { return (byte & 0xC0) != 0x80; };
    if (std::ranges::count_if(look, starts_character) < 3) return look;
    return is_ascii(look) ? in_lower_case(look) : mapped(look, utf8proc_NFKC_Casefold);
}

bool has_letter(std::string_view text) {
    return std::ranges::any_of(
        text, [](unsigned char byte) { return byte >= 0x80 || std::isalpha(byte) != 0; });
}

std::string in_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

}  // namespace lastmove::io

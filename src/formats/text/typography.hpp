// What word processors and web pages make of spaces, dashes and quotes.
#pragma once

#include <string>
#include <string_view>

namespace lastmove::io {

/// Without white space at either end, no-break and zero-width spaces included.
std::string_view stripped(std::string_view text);

/// For a format with one field a line: without the quotes and the empty cells that a spreadsheet
/// puts around it. A lone ';' stays, as it is a line of sparse6.
std::string_view without_cell_marks(std::string_view line);

/// With plain spaces in place of all others.
std::string with_plain_spaces(std::string_view text);

/// With plain spaces, dashes and quotes: for text that holds no names, where they are only syntax.
std::string with_plain_marks(std::string_view text);

/// With plain spaces and composed accents: names with the same spelling are one name.
std::string spelling_of(std::string_view name);

/// The spelling without letter case, unless it is under three letters, and without the zeros that
/// a spreadsheet adds to a whole number or takes off it.
std::string look_of(std::string_view name);

/// Any byte beyond ASCII counts.
bool has_letter(std::string_view text);

/// An empty line, a comment or a code fence.
inline bool is_remark(std::string_view line) {
    return line.empty() || line[0] == '#' || line.starts_with("```");
}

/// For ASCII letters only.
std::string in_lower_case(std::string_view text);

}  // namespace lastmove::io

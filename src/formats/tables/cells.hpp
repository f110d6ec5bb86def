// Cuts a row of a table into cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lastmove::io {

using Cells = std::vector<std::string_view>;

/// A cell in double quotes may hold anything, with "" for a quote. One in brackets, such as
/// NetworkX's (0, 1) or {'weight': 2}, may hold separators. A '#' after a space starts a comment.
class CellSplitter {
public:
    /// ' ' stands for any run of spaces and tabs.
    explicit CellSplitter(char separator) : separator_(separator) {}

    /// False if a quote is still open at the end. Empty cells at the end are dropped.
    /// The cells last as long as the row, and until the next call.
    bool split(std::string_view row, Cells& cells);

    char separator() const { return separator_; }

private:
    bool ends_cell(std::string_view row, std::size_t at) const;
    std::size_t bracket_end(std::string_view row);
    std::string_view take_bare(std::string_view& row);
    std::string_view unquoted(std::string_view inside, char quote);

    char separator_;
    /// Set once a bracket has been found open, so that the row is not searched again.
    bool unbalanced_ = false;
    std::string plain_;
    std::string texts_;
};

/// A decimal number, with a point or a comma.
bool is_number(std::string_view cell);

/// Whether the cell is what programs write for no value.
inline bool is_missing_value(std::string_view cell) {
    return cell == "NaN" || cell == "nan" || cell == "N/A" || cell == "n/a" || cell == "#N/A" ||
           cell == "NULL" || cell == "null" || cell == "-";
}

/// Whether a spreadsheet would take the text for a formula, even after any leading apostrophes.
bool is_formula_like(std::string_view text);

}  // namespace lastmove::io

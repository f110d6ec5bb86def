// Rows of cells, as spreadsheets save them and people type them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/reading.hpp"
#include "formats/tables/cells.hpp"
#include "formats/tables/preamble.hpp"

namespace lastmove::io {

struct SampleRow {
    std::vector<std::string> cells;
    std::size_t line = 0;
    bool after_blank = false;
};

using SampleRows = std::span<const SampleRow>;

/// Titles, comments, rules such as "---", empty rows and empty columns on the left are left out.
class Table {
public:
    /// Looks ahead to find the separator, but gives out nothing. If there is none, spaces divide
    /// the cells, or with `whole_lines` nothing does.
    explicit Table(Reading& reading, bool whole_lines = false);

    /// The first rows, for telling the layout.
    SampleRows sample() const { return SampleRows(sample_).subspan(titles_); }
    bool sample_is_all() const { return sample_is_all_; }
    bool by_spaces() const { return splitter_.separator() == ' '; }
    const Preamble& preamble() const { return preamble_; }

    /// By the comments since the last `end_direction`, or else by the options.
    bool directed() const { return preamble_.directed.value_or(reading_.directed()); }
    void end_direction() { preamble_.directed.reset(); }

    /// The place of a column that the options name: by its heading in the first row, in which
    /// case `headed` is set, or by its number.
    std::size_t column(const std::string& name, bool& headed) const;

    /// The cells last until the next call.
    bool next(Cells& cells);
    /// Whether an empty row came just before the last one.
    bool after_blank() const { return after_blank_; }
    /// Makes `next` give the last row again.
    void hold() { held_ = true; }

private:
    template <class NextLine>
    bool next_row(NextLine next_line, Cells& cells);
    void take_sample(std::string_view text);
    bool is_title(SampleRows rows) const;

    Reading& reading_;
    Preamble preamble_;
    CellSplitter splitter_{' '};
    std::vector<SampleRow> sample_;
    bool sample_is_all_ = false;
    bool sampling_ = true;
    std::size_t titles_ = 0;
    std::size_t titles_skipped_ = 0;
    std::size_t margin_ = 0;
    bool after_blank_ = false;
    bool held_ = false;
    std::string long_row_;
};

/// Whether a row below the first, other than a copy of it, has the name in any cell.
bool comes_again(SampleRows rows, const std::string& name);

/// The columns of the two ends, if the first row is a usual header such as "Source,Target".
std::optional<std::pair<std::size_t, std::size_t>> usual_header(SampleRows rows);

bool all_numbers(std::span<const std::string> cells);

}  // namespace lastmove::io

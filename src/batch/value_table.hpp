// The values of a ranged family, and their forms as text, CSV, LaTeX and an OEIS b-file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "batch/ranges.hpp"
#include "batch/tally.hpp"

namespace lastmove {

class ValueTable {
public:
    /// A cell shows the named quantity. With no name, it shows the first that the options ask for,
    /// or else the score or the winner.
    ValueTable(RangedFamily family, const Options& options, bool for_score = false,
               std::string_view quantity = {});

    const RangedFamily& family() const { return family_; }
    /// The name of the quantity, or "wins/draws/losses".
    std::string heading() const { return counts_wins() ? "wins/draws/losses" : quantity_; }
    const Tally& tally(std::size_t cell) const { return cells_[cell].tally; }

    void add(std::size_t cell, const Position& position, const Result& result);

    /// "unknown" at a limit, and "" for a cell with no position. A cell with several positions
    /// gives the first player's wins, draws and losses as "5/0/1", and then any unknown; or the
    /// range of their scores, as "2 to 4".
    /// Unless it is wanted `whole`, a long canonical form is shortened.
    std::string value(std::size_t cell, bool whole = false) const;

    /// With the period of each row, guessed or proved.
    std::string text() const;
    std::string csv() const;
    std::string latex() const;

    struct BFile {
        std::string text;
        /// If it ends before the range does, a message that says where and why.
        std::string early_end;
    };
    /// For one range. A winner is 1 for the first player and 0 for the second. A b-file has no
    /// gaps, so it ends before the first value that is not known.
    BFile b_file() const;

    /// In a table with one range, `text` is the heading, each cell's line and the guesses.
    std::string text_heading() const;
    std::string text_line(std::size_t cell) const;
    std::string guesses() const;

private:
    struct Cell {
        Tally tally;
        std::optional<std::string> text;
        std::string short_text;
        std::string limit;
    };

    bool counts_wins() const { return several_in_a_cell_ && quantity_ != "score"; }
    /// With a heading row, and the first range down the first column.
    std::vector<std::vector<std::string>> grid(bool whole = false) const;

    RangedFamily family_;
    std::string quantity_;
    std::vector<Cell> cells_;
    std::size_t name_width_ = 8;
    bool several_in_a_cell_ = false;
    /// As `TunedSolver::takes_from_paths` while every cell is a bare path, and else 0.
    std::optional<int> takes_from_paths_;
};

}  // namespace lastmove

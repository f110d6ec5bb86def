// A family whose whole numbers may be ranges, such as grid:2..4x1..20, or with a step
// path:1..19..2. Ranges of settings may
// follow it, as in "cycle:3..9 k=2..4".
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "formats/source.hpp"

namespace lastmove {

class RangedFamily {
public:
    struct Range {
        std::uint64_t first;
        std::uint64_t last;
        std::uint64_t step = 1;

        std::size_t size() const { return (last - first) / step + 1; }
    };

    /// Throws InputError for a range that runs backwards, more than two, or too many cells.
    explicit RangedFamily(const std::string& text);
    /// The positions of a file, as one range that counts them from 1. There is at least one.
    RangedFamily(std::string file, std::vector<Position> listed);

    bool is_list() const { return listed_ != nullptr; }
    /// Throws the InputError of the first cell if no cell is a position.
    void require_some_position(const ReadOptions& options) const;

    const std::string& text() const { return text_; }
    const std::vector<Range>& ranges() const { return ranges_; }

    /// Cells are numbered from 0, row by row: the last range runs fastest.
    std::size_t cells() const;
    /// The value of each range.
    std::vector<std::uint64_t> parameters(std::size_t cell) const;
    /// The family with these values in place of its ranges.
    std::string member(std::size_t cell) const;

    /// What a range is called: the name of its setting, or the letter that `pattern` has for it.
    std::string axis(std::size_t range) const;
    /// The family with N in place of its last range, and M in place of the one before.
    std::string pattern() const;

    /// The positions of every cell. As its line, each has its cell's number plus 1.
    std::unique_ptr<Source> source(const ReadOptions& options) const;

private:
    friend class CellSource;

    std::string text_;
    /// The text before, between and after the ranges.
    std::vector<std::string> pieces_;
    std::vector<Range> ranges_;
    std::shared_ptr<const std::vector<Position>> listed_;
};

}  // namespace lastmove

// What the parser of any format works with.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "formats/text/lines.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"

namespace lastmove {

struct Game;

namespace io {

inline constexpr std::string_view ignore_counts_hint = "; --ignore-counts reads what is there";

/// Does the work, and gives the line to an InputError of it that has none.
template <class Work>
auto on_line(std::size_t line, const Work& work) {
    try {
        return work();
    } catch (const LimitError& error) {
        throw LimitError(error.cause(), {}, error.line() > 0 ? error.line() : line);
    } catch (const InputError& error) {
        throw InputError(error.cause(), {}, error.line() > 0 ? error.line() : line);
    }
}

class Reading {
public:
    Reading(std::unique_ptr<Bytes> bytes, std::string input_name, ReadOptions read_options);
    Reading(const Reading&) = delete;
    Reading& operator=(const Reading&) = delete;

    /// For formats that do not record it.
    bool directed() const;

    /// Whether parallel edges may matter: the game counts them, or is not yet known.
    bool counts_edges() const;

    /// Throws InputError if the two differ, unless the options say to ignore counts.
    void check_count(std::uint64_t declared, std::uint64_t found, std::string_view things) const;

    /// Passes on only the first message of each kind.
    void warn(std::string_view kind, const std::string& message);
    bool would_warn(std::string_view kind) const;
    void warn_of_weights();
    /// For a line above the data, which is skipped.
    void warn_of_title(std::string_view title);

    const ReadOptions options;
    const std::string name;
    /// The game that the options name, or null.
    const Game* const game;
    Lines lines;
    /// Parsers keep these up to date, for `Source::line` and `Source::text`.
    std::size_t line = 0;
    std::string text;
    /// Whether a line has been skipped as a title.
    bool titled = false;

private:
    std::set<std::string, std::less<>> warned_;
    std::size_t titles_told_ = 0;
};

/// Its InputErrors get the input's name and, if they have none, the number of the last line read.
class Parser {
public:
    virtual ~Parser() = default;

    virtual std::optional<Position> next() = 0;

    /// Whether `next` has a position to give without reading.
    virtual bool holds_more() const { return false; }

    /// The last of some lines that were given out without this parser.
    virtual void skipped(std::string_view /*line*/) {}
};

}  // namespace io
}  // namespace lastmove

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/position.hpp"

namespace lastmove {

struct ReadOptions {
    /// The game for input that names none. Input that names another game is refused.
    std::string game{};
    /// As in `Position`.
    std::shared_ptr<const Game> definition{};
    /// Empty: detected from the content and the file's name.
    std::string format{};
    /// An iconv name such as "windows-1250". Empty: UTF-8, or UTF-16 with its mark.
    std::string encoding{};
    /// Read a format that records no direction as directed. Directed games imply it.
    bool directed = false;
    /// The vertex attribute that holds the heights, in formats that have attributes.
    std::string heights_attribute{};
    /// The vertex attribute that holds the names, in place of the ids.
    std::string names_attribute{};
    /// Word lists: "å" and "a" are different letters.
    bool keep_accents = false;

    // Each of these settles an ambiguity. Input that has it is refused while the option is unset.
    /// Whether the first row of a table is a header.
    std::optional<bool> header{};
    /// The columns of a table that hold the two ends, or the words: headings, or numbers from 1.
    std::vector<std::string> columns{};
    /// Whether the rows "a b" and "b a" are one undirected edge, and not two.
    std::optional<bool> merge_reversed{};
    /// Whether "Oslo" and "oslo", or "1" and "1.0", are one vertex.
    std::optional<bool> merge_names{};
    /// Whether a weight is a number of parallel edges.
    std::optional<bool> count_weights{};
    /// An undirected edge among arcs is an arc each way.
    bool split_edges = false;
    /// Read what is there, although the input declares other counts.
    bool ignore_counts = false;

    /// The most text to read, once unpacked.
    std::uint64_t most_bytes = UINT64_MAX;
    /// Leave a named family in `Position::family` and do not build its graph.
    bool defer_families = false;
    /// Told, once for each kind, of what the input holds and the reading ignores or merges.
    std::function<void(const std::string&)> warn{};
};

class Source;

/// Reads the positions or bare graphs of one input, in order and in constant memory.
class Reader {
public:
    /// `input` is a file, "-", a family ("queens:10"), a literal graph ("g6:Ch") or two hands.
    explicit Reader(const std::string& input, const ReadOptions& options = {});
    /// Reads the content of a file. Never opens one.
    static Reader from_text(std::string text, const ReadOptions& options = {});

    Reader(Reader&&) noexcept;
    Reader& operator=(Reader&&) noexcept;
    ~Reader();

    /// The next position, or none at the end. After an InputError, reading goes on with the
    /// next line if the format has a position a line, and ends otherwise.
    std::optional<Position> next();

private:
    explicit Reader(std::unique_ptr<Source> source);

    std::unique_ptr<Source> source_;
};

/// The one position of an input. Throws InputError if there is none, or more than one.
Position read(const std::string& input, const ReadOptions& options = {});

/// The position as the content of a file, with its last newline.
/// Throws InputError if the format cannot hold it.
std::string write(const Position& position, std::string_view format = "json");

}  // namespace lastmove

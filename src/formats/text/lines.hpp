// An input as lines of UTF-8. Packing, encodings, byte-order marks and line ends stop here.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "formats/text/bytes.hpp"
#include "formats/text/encoding.hpp"

namespace lastmove::io {

/// A view that a method returns lasts until the next call that may read.
class Lines {
public:
    /// `encoding` may be empty.
    Lines(std::unique_ptr<Bytes> bytes, const std::string& encoding, std::uint64_t most_bytes);

    /// The next line without its end; false at the end of the input.
    bool next(std::string_view& line);

    /// The same, but trimmed, and never blank.
    bool next_filled(std::string_view& line);

    /// Takes back the line that was just given out.
    void unread();

    /// The number of the line that was given out last.
    std::size_t number() const { return number_; }

    /// Whole lines that are not yet given out: at least `bytes` of them, or all that are left.
    std::string_view ahead(std::size_t bytes = 1);

    /// Those of `ahead` that are read already.
    std::string_view peek() const { return std::string_view(whole_).substr(at_); }

    /// Gives out the start of `ahead`.
    void skip(std::size_t bytes, std::size_t lines);

    /// All that is left.
    std::string rest();

    /// Whether `next_filled` would return without waiting for another process.
    bool ready();

    /// Whether the line that was given out last ends the input, and has no line end.
    bool cut_short() const { return open_ended_ && at_ == whole_.size(); }

    /// Whether a fault in the bytes themselves has been thrown, after which there is no more.
    bool broken() const { return broken_; }

private:
    void read_piece();
    bool read_decoded();
    void accept(std::string_view lines);
    void throw_fault();

    std::unique_ptr<Bytes> bytes_;
    std::optional<Decoder> decoder_;
    std::uint64_t most_bytes_;
    std::uint64_t bytes_read_ = 0;
    /// Text moves from each of these to the next. `whole_` holds only lines that end in '\n'.
    std::string undecoded_;
    std::string partial_;
    std::string whole_;
    std::size_t at_ = 0;
    std::size_t last_at_ = 0;
    std::size_t number_ = 0;
    bool started_ = false;
    bool ended_ = false;
    bool after_return_ = false;
    bool open_ended_ = false;
    bool broken_ = false;
    /// Held back until the good lines before it are given out.
    std::exception_ptr fault_;
};

}  // namespace lastmove::io

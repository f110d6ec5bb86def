// A proof file is lines of text in zstd frames.
#pragma once

#include <zstd.h>

#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace lastmove::proof {

/// The first line is this and the version.
inline constexpr std::string_view signature = "lastmove-proof ";
inline constexpr unsigned version = 2;

class Compressor {
public:
    /// With a checksum. It lasts until the next call.
    std::string_view frame_of(std::string_view text);

private:
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> zstd_{nullptr, ZSTD_freeCCtx};
    std::string frame_;
};

/// Takes one of those frames off the front, and returns its text; none if it is not whole.
std::optional<std::string> take_frame(std::string_view& bytes);

/// Also reads text that is not compressed.
class LineReader {
public:
    /// A line of more than `longest` bytes throws std::bad_alloc.
    LineReader(std::istream& input, std::size_t longest);

    /// The next line, which lasts until the next call; none at the end. Throws an InputError if
    /// the file is damaged or ends inside a line or a frame.
    std::optional<std::string_view> next();

private:
    void read_block();
    bool read_text();

    std::istream& input_;
    std::size_t longest_;
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> zstd_;
    bool compressed_ = false;
    bool in_frame_ = false;
    std::string block_;
    ZSTD_inBuffer unread_{};
    std::string text_;
    std::size_t start_ = 0;
};

}  // namespace lastmove::proof

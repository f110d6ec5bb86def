// The bytes of a checkpoint: a first line with the version, then records that each carry their own
// checksum, so that whatever is left of a damaged file can be trusted. See docs/checkpoints.md.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "lastmove/solve.hpp"

namespace lastmove::checkpoint {

inline constexpr std::string_view signature = "lastmove checkpoint ";
inline constexpr std::uint64_t format_version = 2;

enum class Kind : char {
    run = 'R',
    position = 'P',
    start = 'S',
    answer = 'A',
    lines = 'L',
    entries = 'T',
};

/// Thrown on reading past the end of a record, or a value that cannot be.
struct Malformed {};

class RecordWriter {
public:
    explicit RecordWriter(Kind kind) : kind_(kind) {}

    /// Seven bits a byte, lowest first; the high bit says that more follow.
    void number(std::uint64_t value);
    /// `bytes` bytes, lowest first.
    void fixed(std::uint64_t value, int bytes = 8);
    void text(std::string_view value);
    /// Without its name and game, and without the move, method and cost unless `details`.
    void result(const Result& value, bool details);

    std::size_t size() const { return body_.size(); }
    /// The whole record, as it is stored.
    std::string bytes() const;

private:
    void values(const std::shared_ptr<const Value>& value, std::optional<std::uint32_t> length);

    Kind kind_;
    std::string body_;
};

class Record {
public:
    /// The record at the stream's position, which has `left` bytes after it. None if it is cut
    /// short or damaged.
    static std::optional<Record> read(std::istream& in, std::uint64_t left);

    Kind kind() const { return static_cast<Kind>(bytes_[0]); }
    const std::string& bytes() const { return bytes_; }

    // These read on through the body, and throw Malformed.
    bool at_end() const { return at_ == end_; }
    std::uint64_t number(std::uint64_t most = UINT64_MAX);
    std::uint64_t fixed(int bytes = 8);
    std::string text();
    Result result();

private:
    std::string bytes_;
    std::size_t at_ = 0;
    std::size_t end_ = 0;
};

}  // namespace lastmove::checkpoint

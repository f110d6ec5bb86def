// Writing that never leaves a half-written file in place of a good one.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace lastmove {

/// Buffered output to a file, or to standard output if the path is "" or "-". A regular file is
/// written under another name, and takes its own only on `commit`. A device, a pipe and an open
/// descriptor such as /dev/stdout are written as they stand. Failures throw SystemError, and a
/// read-only file is one.
class OutputFile {
public:
    explicit OutputFile(const std::string& path = {});
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    /// Without `commit`, drops what was written to a regular file.
    ~OutputFile();

    void write(std::string_view bytes) {
        buffer_ += bytes;
        if (buffer_.size() >= buffer_bytes) flush();
    }
    void flush();
    /// Puts the file in its place, and on the disk.
    void commit();

    /// Whether `commit` gives the file its name, as for a regular file.
    bool is_named_file() const { return !target_.empty(); }
    /// Whether `commit` would replace a file that is not empty.
    bool replaces_content() const { return replaces_content_; }
    int descriptor() const { return descriptor_; }

private:
    static constexpr std::size_t buffer_bytes = std::size_t{1} << 16;

    [[noreturn]] void fail() const;
    [[noreturn]] void fail(const std::string& cause) const;
    /// Gives the draft a free name, if it has none. `create` returns below 0 on failure.
    void name_draft(const std::function<int(const char*)>& create);

    std::string path_;
    /// With its links followed; empty unless it is a regular file.
    std::string target_;
    std::string draft_;
    std::string buffer_;
    int descriptor_ = 1;
    bool replaces_content_ = false;
};

/// The absolute path that a write would reach, even if no file is there yet. The link of an open
/// descriptor, in /proc, is not followed.
std::filesystem::path with_links_followed(const std::string& path);

}  // namespace lastmove

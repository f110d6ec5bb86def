// Where the bytes of an input come from.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace lastmove::io {

class Bytes {
public:
    virtual ~Bytes() = default;

    /// Appends the next piece, which may be empty, and waits for it if need be. False at the end.
    virtual bool read(std::string& out) = 0;

    /// Whether `read` would return at once.
    virtual bool ready() { return true; }
};

/// "-" is standard input. Throws InputError if the file cannot be opened.
std::unique_ptr<Bytes> file_bytes(const std::string& path);

std::unique_ptr<Bytes> string_bytes(std::string content);

/// Unpacks `bytes` if they are gzip.
std::unique_ptr<Bytes> unpacked(std::unique_ptr<Bytes> bytes);

}  // namespace lastmove::io

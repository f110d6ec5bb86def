// Reads a file or a pipe piece by piece.
#pragma once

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

}  // namespace lastmove::io

#pragma once

#include <zlib.h>

#include <string>
#include <string_view>

namespace lastmove::io {

/// Turns a text that comes in pieces into the bytes of a file: gzip if its name ends in ".gz".
class Packer {
public:
    explicit Packer(std::string_view file);
    Packer(const Packer&) = delete;
    Packer& operator=(const Packer&) = delete;
    ~Packer() { deflateEnd(&stream_); }

    /// The next bytes of the file, which may lag behind the text.
    std::string pack(std::string text) { return packs_ ? run(text, Z_NO_FLUSH) : std::move(text); }
    /// The last bytes of the file.
    std::string finish() { return packs_ ? run("", Z_FINISH) : ""; }

private:
    std::string run(std::string_view text, int flush);

    bool packs_;
    z_stream stream_{};
};

}  // namespace lastmove::io

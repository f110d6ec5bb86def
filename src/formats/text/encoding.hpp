// From the encodings that people's files are in, to UTF-8.
#pragma once

#include <iconv.h>

#include <string>
#include <string_view>

namespace lastmove::io {

bool is_ascii(std::string_view text);

bool is_utf8(std::string_view text);

/// The encoding that a byte-order mark or an XML declaration names; "" for UTF-8 or none.
std::string_view declared_encoding(std::string_view start);

class Decoder {
public:
    /// Throws InputError if iconv has no such encoding.
    explicit Decoder(std::string_view encoding);
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder();

    /// Appends as much as is valid, and returns what is left: nothing, a character that is cut
    /// short, or all from an invalid one on.
    std::string_view decode(std::string_view bytes, std::string& out);

    const std::string& encoding() const { return encoding_; }

private:
    std::string encoding_;
    iconv_t handle_;
};

}  // namespace lastmove::io

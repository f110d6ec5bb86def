#include "formats/text/encoding.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>

#include "base/text.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {

bool is_ascii(std::string_view text) {
    std::uint64_t seen = 0;
    for (; text.size() >= sizeof seen; text.remove_prefix(sizeof seen)) {
        std::uint64_t word = 0;
        std::memcpy(&word, text.data(), sizeof word);
        seen |= word;
    }
    for (const char byte : text) seen |= static_cast<unsigned char>(byte);
    return (seen & 0x8080808080808080) == 0;
}

bool is_utf8(std::string_view text) {
    if (is_ascii(text)) return true;
    while (!text.empty()) {
        utf8proc_int32_t point = 0;
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             static_cast<utf8proc_ssize_t>(text.size()), &point);
        if (length <= 0) return false;
        text.remove_prefix(length);
    }
    return true;
}

std::string_view declared_encoding(std::string_view start) {
    if (start.starts_with(std::string_view("\xFF\xFE\0\0", 4))) return "UTF-32";
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return "UTF-16";
    const std::string_view declaration = start.substr(0, start.find("?>"));
    const std::size_t key = declaration.find("encoding=");
    if (!start.starts_with("<?xml") || key == start.npos || key + 10 >= declaration.size())
        return "";
    const std::string_view name = declaration.substr(key + 10);
    // If the declaration could be read, the file is in neither UTF-16 nor UTF-32.
    return (name[0] | 0x20) == 'u' ? "" : name.substr(0, name.find_first_of("\"'"));
}

Decoder::Decoder(std::string_view encoding)
    : encoding_(encoding), handle_(iconv_open("UTF-8", encoding_.c_str())) {
    if (handle_ == reinterpret_cast<iconv_t>(-1)) {
        throw InputError("there is no encoding " + in_quotes(encoding) + " (see 'iconv --list')");
    }
}

Decoder::~Decoder() { iconv_close(handle_); }

std::string_view Decoder::decode(std::string_view bytes, std::string& out) {
    char* from = const_cast<char*>(bytes.data());
    std::size_t left = bytes.size();
    for (bool more = true; more;) {
        char piece[4096];
        char* to = piece;
        std::size_t room = sizeof piece;
        more = iconv(handle_, &from, &left, &to, &room) == SIZE_MAX && errno == E2BIG;
        out.append(piece, to);
    }
    return {from, left};
}

}  // namespace lastmove::io

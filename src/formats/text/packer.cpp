#include "formats/text/packer.hpp"

#include <algorithm>
#include <new>

#include "formats/text/typography.hpp"

namespace lastmove::io {

Packer::Packer(std::string_view file) : packs_(in_lower_case(file).ends_with(".gz")) {
    constexpr int gzip_wrapper = 16 + MAX_WBITS;
    constexpr int memory_level = 8;
    if (packs_ && deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_wrapper,
                               memory_level, Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
}

std::string Packer::run(std::string_view text, int flush) {
    std::string out;
    do {
        char piece[1 << 16];
        const std::size_t offered = std::min(text.size(), sizeof piece);
        stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(text.data()));
        stream_.avail_in = static_cast<uInt>(offered);
        stream_.next_out = reinterpret_cast<Bytef*>(piece);
        stream_.avail_out = sizeof piece;
        deflate(&stream_, flush);
        text.remove_prefix(offered - stream_.avail_in);
        out.append(piece, sizeof piece - stream_.avail_out);
    } while (!text.empty() || stream_.avail_out == 0);
    return out;
}

}  // namespace lastmove::io

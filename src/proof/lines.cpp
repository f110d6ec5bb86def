#include "proof/lines.hpp"

#include <new>
#include <utility>

#include "lastmove/error.hpp"

namespace lastmove::proof {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 16;
/// Lemmas are written at millions a second, and higher levels gain little on their numbers.
constexpr int compression_level = 1;

}  // namespace

std::string_view Compressor::frame_of(std::string_view text) {
    if (!zstd_) zstd_.reset(ZSTD_createCCtx());
    if (!zstd_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(zstd_.get(), ZSTD_c_compressionLevel, compression_level);
    ZSTD_CCtx_setParameter(zstd_.get(), ZSTD_c_checksumFlag, 1);
    frame_.resize(ZSTD_compressBound(text.size()));
    const std::size_t size =
        ZSTD_compress2(zstd_.get(), frame_.data(), frame_.size(), text.data(), text.size());
    if (ZSTD_isError(size) != 0) {
        throw SystemError(std::string("cannot compress the proof: ") + ZSTD_getErrorName(size));
    }
    return {frame_.data(), size};
}

std::optional<std::string> take_frame(std::string_view& bytes) {
    const std::size_t size = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
    const auto length = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    // The codes for a length that is unknown or damaged are larger still.
    if (ZSTD_isError(size) != 0 || length > INT32_MAX) return std::nullopt;
    std::string text(length, 0);
    if (ZSTD_decompress(text.data(), length, bytes.data(), size) != length) return std::nullopt;
    bytes.remove_prefix(size);
    return text;
}

LineReader::LineReader(std::istream& input, std::size_t longest)
    : input_(input), longest_(longest), zstd_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!zstd_) throw std::bad_alloc();
    read_block();
    compressed_ = block_.starts_with("\x28\xb5\x2f\xfd");
}

void LineReader::read_block() {
    block_.resize(block_bytes);
    input_.read(block_.data(), block_bytes);
    block_.resize(input_.gcount());
    unread_ = {block_.data(), block_.size(), 0};
}

/// Appends to `text_`, if the file has more.
bool LineReader::read_text() {
    if (unread_.pos == unread_.size) read_block();
    if (block_.empty() && !in_frame_) return false;
    if (!compressed_) {
        text_ += block_;
        unread_.pos = unread_.size;
        return true;
    }
    const std::size_t before = text_.size();
    text_.resize(before + block_bytes);
    ZSTD_outBuffer out{text_.data(), text_.size(), before};
    const std::size_t left = ZSTD_decompressStream(zstd_.get(), &out, &unread_);
    text_.resize(out.pos);
    if (ZSTD_isError(left) != 0) {
        throw InputError(std::string("the file is damaged: ") + ZSTD_getErrorName(left));
    }
    in_frame_ = left > 0;
    if (in_frame_ && block_.empty() && out.pos == before) throw InputError("the file is cut short");
    return true;
}

std::optional<std::string_view> LineReader::next() {
    std::size_t end = text_.find('\n', start_);
    while (end == std::string::npos) {
        text_.erase(0, std::exchange(start_, 0));
        const std::size_t searched = text_.size();
        if (searched > longest_) throw std::bad_alloc();
        if (!read_text()) {
            if (!text_.empty()) throw InputError("the file is cut short, inside a line");
            return std::nullopt;
        }
        end = text_.find('\n', searched);
    }
    const std::size_t begin = std::exchange(start_, end + 1);
    return std::string_view(text_).substr(begin, end - begin);
}

}  // namespace lastmove::proof

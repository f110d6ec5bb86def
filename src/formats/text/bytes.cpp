#include "formats/text/bytes.hpp"

#include <zlib.h>

#include <cstdint>
#include <new>

#include "lastmove/error.hpp"
#include "platform/budget.hpp"

namespace lastmove::io {
namespace {

constexpr std::size_t piece_size = std::size_t{1} << 18;

class StringBytes final : public Bytes {
public:
    explicit StringBytes(std::string content) : content_(std::move(content)) {}

    bool read(std::string& out) override {
        if (at_ >= content_.size()) return false;
        out.append(content_, at_, piece_size);
        at_ += piece_size;
        return true;
    }

private:
    std::string content_;
    std::size_t at_ = 0;
};

class UnpackedBytes final : public Bytes {
public:
    explicit UnpackedBytes(std::unique_ptr<Bytes> inner) : inner_(std::move(inner)) {}
    UnpackedBytes(const UnpackedBytes&) = delete;
    UnpackedBytes& operator=(const UnpackedBytes&) = delete;
    ~UnpackedBytes() override {
        if (kind_ == Kind::gzip) inflateEnd(&stream_);
    }

    bool read(std::string& out) override {
        if (kind_ == Kind::plain) return inner_->read(out);
        if (kind_ == Kind::gzip) return inflate_piece(out);
        const bool more = inner_->read(packed_);
        if (more && (packed_.empty() || packed_ == "\x1f")) return true;
        if (packed_.starts_with("\x1f\x8b")) {
            constexpr int gzip_only = 16 + MAX_WBITS;
            if (inflateInit2(&stream_, gzip_only) != Z_OK) throw std::bad_alloc();
            kind_ = Kind::gzip;
            offer();
            return true;
        }
        kind_ = Kind::plain;
        out += packed_;
        return more || !packed_.empty();
    }

    bool ready() override { return stream_.avail_in > 0 || output_pending_ || inner_->ready(); }

private:
    enum class Kind : std::uint8_t { unknown, plain, gzip };

    void offer() {
        stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
        stream_.avail_in = static_cast<uInt>(packed_.size());
    }

    bool inflate_piece(std::string& out) {
        if (stream_.avail_in == 0 && !output_pending_) {
            packed_.clear();
            const bool more = inner_->read(packed_);
            if (!more && !whole_) throw InputError("the gzip data is cut short");
            offer();
            return more;
        }
        const std::size_t before = out.size();
        out.resize(before + piece_size);
        stream_.next_out = reinterpret_cast<Bytef*>(out.data() + before);
        stream_.avail_out = piece_size;
        const int status = inflate(&stream_, Z_NO_FLUSH);
        out.resize(out.size() - stream_.avail_out);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
            throw InputError("the gzip data is damaged");
        }
        whole_ = status == Z_STREAM_END;
        output_pending_ = !whole_ && stream_.avail_out == 0;
        // Another member may follow: `cat a.gz b.gz` is a gzip file.
        if (whole_) inflateReset(&stream_);
        return true;
    }

    std::unique_ptr<Bytes> inner_;
    Kind kind_ = Kind::unknown;
    std::string packed_;
    z_stream stream_{};
    bool whole_ = false;
    bool output_pending_ = false;
};

}  // namespace

std::unique_ptr<Bytes> string_bytes(std::string content) {
    return std::make_unique<StringBytes>(std::move(content));
}

std::unique_ptr<Bytes> unpacked(std::unique_ptr<Bytes> bytes) {
    return std::make_unique<UnpackedBytes>(std::move(bytes));
}

}  // namespace lastmove::io

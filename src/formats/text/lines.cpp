#include "formats/text/lines.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/foreign.hpp"
#include "formats/text/typography.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

constexpr Limit held_limit{4'000'000'000, "bytes in one line or document"};

bool is_graphic(char byte) { return byte > ' ' && byte <= '~'; }

}  // namespace

Lines::Lines(std::unique_ptr<Bytes> bytes, const std::string& encoding, std::uint64_t most_bytes)
    : bytes_(unpacked(std::move(bytes))), most_bytes_(most_bytes) {
    if (!encoding.empty()) decoder_.emplace(encoding);
}

bool Lines::next(std::string_view& line) {
    if (at_ == whole_.size() && ahead().empty()) return false;
    const std::size_t end = whole_.find('\n', at_);
    line = {whole_.data() + at_, end - at_};
    last_at_ = std::exchange(at_, end + 1);
    ++number_;
    return true;
}

bool Lines::next_filled(std::string_view& line) {
    while (next(line)) {
        if (line.empty()) continue;
        if (!is_graphic(line.front()) || !is_graphic(line.back())) line = stripped(line);
        if (!line.empty()) return true;
    }
    return false;
}

void Lines::unread() {
    at_ = last_at_;
    --number_;
}

std::string_view Lines::ahead(std::size_t bytes) {
    while (whole_.size() - at_ < bytes && !ended_) read_piece();
    if (at_ == whole_.size()) throw_fault();
    return std::string_view(whole_).substr(at_);
}

void Lines::skip(std::size_t bytes, std::size_t lines) {
    at_ += bytes;
    number_ += lines;
}

std::string Lines::rest() {
    while (!ended_) read_piece();
    throw_fault();
    whole_.erase(0, std::exchange(at_, 0));
    return std::exchange(whole_, {});
}

bool Lines::ready() {
    while (!ended_ && whole_.find_first_not_of(" \t\n", at_) == std::string::npos) {
        skip(whole_.size() - at_, std::count(whole_.begin() + at_, whole_.end(), '\n'));
        if (!bytes_->ready()) return false;
        read_piece();
    }
    return true;
}

void Lines::throw_fault() {
    if (!fault_) return;
    broken_ = true;
    std::rethrow_exception(std::exchange(fault_, nullptr));
}

/// Appends to `partial_`. False at the end.
bool Lines::read_decoded() {
    if (started_ && !decoder_) return bytes_->read(partial_);
    const bool more = bytes_->read(undecoded_);
    if (!started_) {
        if (more && undecoded_.size() < 4 && !undecoded_.ends_with('\n')) return true;
        started_ = true;
        const std::string_view declared = declared_encoding(undecoded_);
        if (!decoder_ && !declared.empty()) decoder_.emplace(declared);
    }
    if (!decoder_) {
        partial_ = std::exchange(undecoded_, {});
        return more;
    }
    undecoded_ = std::string(decoder_->decode(undecoded_, partial_));
    constexpr std::size_t longest_character = 4;
    if (undecoded_.size() >= (more ? longest_character : 1)) {
        throw InputError("the text is not valid " + printable(decoder_->encoding()));
    }
    return more;
}

void Lines::read_piece() {
    whole_.erase(0, std::exchange(at_, 0));
    try {
        const std::size_t before = partial_.size();
        ended_ = !read_decoded();
        held_limit.check(partial_.size() + whole_.size());
        Limit{most_bytes_, "bytes of text"}.check(bytes_read_ += partial_.size() - before);
        const std::string_view fresh = std::string_view(partial_).substr(before);
        if (fresh.find('\0') != fresh.npos) {
            refuse_foreign(partial_, "");
            throw InputError("this is binary data, or UTF-16 that needs --encoding");
        }
        std::size_t length = ended_ ? partial_.size() : 0;
        if (length == 0 && (fresh.find('\n') != fresh.npos || fresh.find('\r') != fresh.npos)) {
            length = before + fresh.find_last_of("\r\n") + 1;
        }
        if (length > 0) accept(std::string_view(partial_).substr(0, length));
        partial_.erase(0, length);
        if (length > 1'000'000) partial_.shrink_to_fit();
    } catch (const InputError&) {
        fault_ = std::current_exception();
        ended_ = true;
    }
}

void Lines::accept(std::string_view lines) {
    if (std::exchange(after_return_, lines.back() == '\r') && lines.front() == '\n') {
        lines.remove_prefix(1);
    }
    // DOS programs end a text file with Ctrl-Z.
    if (ended_ && lines.ends_with('\x1A')) lines.remove_suffix(1);
    const bool ascii = is_ascii(lines);
    if (ascii && lines.ends_with('\n') && lines.find('\r') == std::string_view::npos) {
        // One long line, as of JSON, is not copied.
        if (whole_.empty() && lines.size() == partial_.size()) return whole_.swap(partial_);
        whole_ += lines;
        return;
    }
    while (!lines.empty()) {
        const auto ends_line = [](char byte) { return byte == '\n' || byte == '\r'; };
        const std::size_t end = std::find_if(lines.begin(), lines.end(), ends_line) - lines.begin();
        std::string_view line = lines.substr(0, end);
        // Files that were joined with `cat` have marks in the middle too.
        while (line.starts_with("\uFEFF")) line.remove_prefix(3);
        if (!ascii && !is_utf8(line)) {
            throw InputError(
                in_quotes(line) + " is not UTF-8: name its encoding, as in --encoding windows-1252",
                {}, number_ + std::ranges::count(whole_, '\n') + 1);
        }
        whole_.append(line) += '\n';
        open_ended_ = end == lines.size();
        lines.remove_prefix(end);
        // A file that was given Windows line ends twice has "\r\r\n".
        lines.remove_prefix(lines.starts_with("\r\r\n") ? 3
                            : lines.starts_with("\r\n") ? 2
                                                        : std::min<std::size_t>(lines.size(), 1));
    }
}

}  // namespace lastmove::io

#include "checkpoint/records.hpp"

#include <zlib.h>

#include <algorithm>

#include "base/limits.hpp"
#include "lastmove/value.hpp"

namespace lastmove::checkpoint {
namespace {

constexpr std::size_t head_bytes = 5;
constexpr std::size_t checksum_bytes = 4;
/// Added to the winner of a result that has an outcome class, a value or a length.
constexpr int with_values = 5;

std::uint32_t checksum(std::string_view bytes) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

void append_fixed(std::string& out, std::uint64_t value, std::size_t bytes) {
    for (std::size_t i = 0; i < bytes; ++i) out += static_cast<char>(value >> 8 * i);
}

std::uint64_t fixed_value(std::string_view bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = bytes.size(); i-- > 0;) {
        value = value << 8 | static_cast<unsigned char>(bytes[i]);
    }
    return value;
}

/// An optional number is stored as 0, or one more than its value.
template <class Number>
std::uint64_t shifted(const std::optional<Number>& value) {
    return value ? static_cast<std::uint64_t>(*value) + 1 : 0;
}

template <class Number>
std::optional<Number> unshifted(std::uint64_t stored) {
    return stored == 0 ? std::nullopt : std::optional(static_cast<Number>(stored - 1));
}

}  // namespace

void RecordWriter::number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) body_ += static_cast<char>(value | 0x80);
    body_ += static_cast<char>(value);
}

void RecordWriter::fixed(std::uint64_t value, int bytes) { append_fixed(body_, value, bytes); }

void RecordWriter::text(std::string_view value) {
    number(value.size());
    body_ += value;
}

void RecordWriter::values(const std::shared_ptr<const Value>& value,
                          std::optional<std::uint32_t> length) {
    number(shifted(length));
    const std::vector<std::int64_t> packed = value ? value->packed() : std::vector<std::int64_t>{};
    number(packed.size());
    for (const std::int64_t each : packed) number(each);
}

void RecordWriter::result(const Result& value, bool details) {
    const bool has_values =
        value.outcome || value.length ||
        (value.moves && std::ranges::any_of(*value.moves, [](const MoveValue& each) {
             return each.length.has_value();
         }));
    number(static_cast<int>(value.winner) + (has_values ? with_values : 0));
    if (has_values) {
        number(shifted(value.outcome));
        values(value.value, value.length);
    }
    if (value.winner == Winner::none) fixed(value.score.value());
    number(shifted(value.nimber));
    text(value.limit);
    number(value.tokens.size());
    for (const Vertex token : value.tokens) number(token);
    if (!details && !value.largest) return;
    number(shifted(value.to_move));
    number(value.move ? 1 : 0);
    if (value.move) text(*value.move);
    number(value.moves ? value.moves->size() + 1 : 0);
    for (const MoveValue& each : value.moves.value_or(std::vector<MoveValue>{})) {
        text(each.move);
        number(static_cast<int>(each.winner));
        number(shifted(each.nimber));
        if (each.winner == Winner::none) fixed(each.score.value());
        if (has_values) values(each.value, each.length);
    }
    number(value.line ? value.line->size() + 1 : 0);
    for (const Move& move : value.line.value_or(std::vector<Move>{})) text(move);
    number(shifted(value.largest));
    text(value.method);
    number(value.nodes);
    number(static_cast<std::uint64_t>(value.seconds * 1e9));
}

std::string RecordWriter::bytes() const {
    std::string out(1, static_cast<char>(kind_));
    append_fixed(out, body_.size(), head_bytes - 1);
    out += body_;
    append_fixed(out, checksum(out), checksum_bytes);
    return out;
}

std::optional<Record> Record::read(std::istream& in, std::uint64_t left) {
    Record record;
    std::string& bytes = record.bytes_;
    bytes.resize(head_bytes);
    if (left < head_bytes || !in.read(bytes.data(), head_bytes)) return std::nullopt;
    record.at_ = head_bytes;
    record.end_ = head_bytes + fixed_value(std::string_view(bytes).substr(1));
    if (record.end_ + checksum_bytes > left) return std::nullopt;
    bytes.resize(record.end_ + checksum_bytes);
    if (!in.read(bytes.data() + head_bytes, bytes.size() - head_bytes)) return std::nullopt;
    const std::string_view view = bytes;
    if (checksum(view.substr(0, record.end_)) != fixed_value(view.substr(record.end_))) {
        return std::nullopt;
    }
    return record;
}

std::uint64_t Record::number(std::uint64_t most) {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const std::uint64_t byte = fixed(1);
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80 && value <= most) return value;
        if (byte < 0x80) break;
    }
    throw Malformed{};
}

std::uint64_t Record::fixed(int bytes) {
    if (end_ - at_ < static_cast<std::size_t>(bytes)) throw Malformed{};
    at_ += bytes;
    return fixed_value(std::string_view(bytes_).substr(at_ - bytes, bytes));
}

std::string Record::text() {
    const std::uint64_t size = number();
    if (size > end_ - at_) throw Malformed{};
    at_ += size;
    return bytes_.substr(at_ - size, size);
}

Result Record::result() {
    const auto winner = [&] { return static_cast<Winner>(number(4)); };
    const auto score = [&](Winner of) {
        return of == Winner::none ? std::optional(static_cast<Score>(fixed())) : std::nullopt;
    };
    const auto nimber = [&] { return unshifted<Nimber>(number(edge_limit.most)); };
    Result value;
    const std::uint64_t first = number(2 * with_values - 1);
    const auto read_values = [&](auto& holder) {
        if (first < with_values) return;
        holder.length = unshifted<std::uint32_t>(number(UINT32_MAX));
        std::vector<std::int64_t> packed;
        for (auto left = number(); left > 0; --left)
            packed.push_back(static_cast<std::int64_t>(number()));
        if (!packed.empty()) holder.value = std::make_shared<const Value>(Value::unpacked(packed));
    };
    value.winner = static_cast<Winner>(first % with_values);
    if (first >= with_values) value.outcome = unshifted<Outcome>(number(4));
    read_values(value);
    value.score = score(value.winner);
    value.nimber = nimber();
    value.limit = text();
    for (auto left = number(); left > 0; --left) value.tokens.push_back(number(UINT32_MAX));
    if (at_end()) return value;
    value.to_move = unshifted<Player>(number(2));
    if (number(1) == 1) value.move = text();
    if (auto left = number()) {
        // Braces evaluate their arguments in order.
        for (value.moves.emplace(); --left > 0;) {
            MoveValue& each = value.moves->emplace_back(MoveValue{text(), winner(), nimber()});
            each.score = score(each.winner);
            read_values(each);
        }
    }
    if (auto left = number()) {
        for (value.line.emplace(); --left > 0;) value.line->push_back(text());
    }
    value.largest = unshifted<std::uint64_t>(number());
    value.method = text();
    value.nodes = number();
    value.seconds = static_cast<double>(number()) / 1e9;
    return value;
}

}  // namespace lastmove::checkpoint

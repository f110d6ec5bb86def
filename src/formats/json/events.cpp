#include "formats/json/events.hpp"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/decimal.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/reading.hpp"

namespace lastmove::io {
namespace {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON sets these names.

/// A text that ends in a zero byte. Each string is unescaped into `unescaped`, with one too.
struct JsonStream {
    using Ch = char;

    const char* at;
    std::vector<char> unescaped{};

    char Peek() const { return *at; }
    char Take() { return *at++; }
    static std::size_t Tell() { return 0; }
    char* PutBegin() {
        unescaped.assign(1, 0);
        return unescaped.data();
    }
    void Put(char byte) { unescaped.push_back(byte); }
    std::size_t PutEnd(const char* /*begin*/) const { return unescaped.size() - 1; }
    const char* text() const { return unescaped.data() + 1; }
};

class Flattener : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Flattener> {
public:
    using Kind = JsonValue::Kind;

    /// With no `events`, the whole value is gathered.
    Flattener(const std::string& text, JsonEvents* events) : text_(text), events_(events) {}

    /// The text starts on line `line`, if that is not 0.
    void run(std::size_t line) {
        try {
            const auto result =
                rapidjson::Reader().Parse<rapidjson::kParseInsituFlag>(stream_, *this);
            if (!result.IsError()) return;
            std::string cause = rapidjson::GetParseError_En(result.Code());
            cause.pop_back();
            throw InputError("this is not valid JSON: " + cause);
        } catch (const InputError&) {
            const char* const at = std::min(stream_.at, text_.data() + text_.size());
            on_line(line == 0 ? 0 : line + std::count(text_.data(), at, '\n'), [] { throw; });
        }
    }

    bool Null() { return scalar({}); }
    bool Bool(bool value) { return scalar({Kind::boolean, value ? 1U : 0U}); }
    bool Uint(unsigned value) { return Uint64(value); }
    bool Int(int value) { return Int64(value); }
    bool Uint64(std::uint64_t value) { return scalar({Kind::natural, value}); }
    bool Int64(std::int64_t value) {
        if (value >= 0) return Uint64(value);
        return scalar({Kind::negative, 0 - static_cast<std::uint64_t>(value)});
    }
    bool Double(double value) {
        const std::string_view before(text_.data(), stream_.at);
        const auto text = before.substr(before.find_last_not_of("0123456789.eE+-") + 1);
        read_decimal(text, value);
        // Programs that have only one type of number write 3.0 for 3.
        const bool whole =
            gathering_from_ == 0 && value == std::trunc(value) && std::abs(value) < 0x1p53;
        return whole ? Int64(static_cast<std::int64_t>(value)) : scalar({Kind::real, 0, text});
    }
    bool String(const char* /*text*/, std::size_t size, bool /*copy*/) {
        const std::string_view view(stream_.text(), size);
        // An escape may stand for half of a surrogate pair.
        if (!is_utf8(view)) throw InputError(in_quotes(view) + " is not valid text");
        return scalar({Kind::text, 0, view});
    }
    bool Key(const char* /*text*/, std::size_t size, bool /*copy*/) {
        key_.clear();
        key_.append(stream_.text(), size);
        if (gathering_from_ > 0) gather(json_string(key_) + ':');
        return true;
    }
    bool StartObject() { return open('{'); }
    bool StartArray() { return open('['); }
    bool EndObject(std::size_t /*size*/) { return close('}'); }
    bool EndArray(std::size_t /*size*/) { return close(']'); }

    // NOLINTEND(readability-identifier-naming)

    const std::string& gathered() const { return gathered_; }

private:
    void gather(std::string_view piece) {
        if (!gathered_.empty() && std::string_view("[{:").find(gathered_.back()) == piece.npos) {
            gathered_ += ',';
        }
        gathered_ += piece;
    }

    bool scalar(const JsonValue& value) {
        if (gathering_from_ > 0) {
            gather(value.json());
        } else if (depth_ == 3) {
            events_->field(key_, value);
        } else if (depth_ == 2) {
            events_->item(value);
        } else if (depth_ == 1) {
            events_->member(key_, value);
        }
        return true;
    }

    bool open(char bracket) {
        nesting_limit.check(++depth_);
        if (gathering_from_ == 0 &&
            (events_ == nullptr || depth_ > 3 || (depth_ == 2 && bracket == '{'))) {
            gathering_from_ = depth_;
            gathered_.clear();
            gathered_key_ = key_;
        }
        if (gathering_from_ > 0) {
            gather({&bracket, 1});
        } else if (depth_ == 3) {
            key_.clear();
            events_->begin_record(bracket == '{');
        } else if (depth_ == 2) {
            events_->begin_list(key_);
        }
        return true;
    }

    bool close(char bracket) {
        const std::size_t closed = depth_--;
        if (gathering_from_ == 0) {
            if (closed == 3) events_->end_record();
            return true;
        }
        gathered_ += bracket;
        if (closed > gathering_from_) return true;
        gathering_from_ = 0;
        key_ = gathered_key_;
        return scalar({bracket == '}' ? Kind::object : Kind::array, 0, gathered_});
    }

    const std::string& text_;
    JsonStream stream_{text_.c_str()};
    JsonEvents* events_;
    std::size_t depth_ = 0;
    std::size_t gathering_from_ = 0;
    std::string key_;
    std::string gathered_key_;
    std::string gathered_;
};

}  // namespace

std::string JsonValue::json() const {
    switch (kind) {
        case Kind::null: return "null";
        case Kind::boolean: return number != 0 ? "true" : "false";
        case Kind::natural: return std::to_string(number);
        case Kind::negative: return "-" + std::to_string(number);
        case Kind::text: return json_string(text);
        default: return std::string(text);
    }
}

void read_json_object(const std::string& text, std::size_t line, JsonEvents& events) {
    Flattener(text, &events).run(line);
}

std::string compact_json_object(const std::string& text) {
    if (!trimmed(text).starts_with('{')) throw InputError("'meta' must be a JSON object");
    Flattener flattener(text, nullptr);
    flattener.run(0);
    return flattener.gathered();
}

}  // namespace lastmove::io

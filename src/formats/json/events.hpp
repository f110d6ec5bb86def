// A JSON object as a flat series of events, so that a long list never becomes a tree in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace lastmove::io {

struct JsonValue {
    enum class Kind : std::uint8_t { null, boolean, natural, negative, real, text, array, object };

    Kind kind = Kind::null;
    /// A truth value, or the size of a whole number.
    std::uint64_t number = 0;
    /// The content of a text; the JSON of a real number, an array or an object.
    std::string_view text{};

    std::string json() const;
};

/// A member that is an array is a list, and an array or object in a list is a record. Anything else
/// that is nested comes whole, as one value.
class JsonEvents {
public:
    virtual ~JsonEvents() = default;

    virtual void member(const std::string& key, const JsonValue& value) = 0;
    virtual void begin_list(const std::string& key) = 0;
    virtual void item(const JsonValue& value) = 0;
    virtual void begin_record(bool is_object) = 0;
    /// The key is empty in an array.
    virtual void field(std::string_view key, const JsonValue& value) = 0;
    virtual void end_record() = 0;
};

/// `text` starts with '{', on line `line` of its file. Errors name the line that they are on.
void read_json_object(const std::string& text, std::size_t line, JsonEvents& events);

/// The same JSON object on one line, with its texts escaped as by `json_string`.
std::string compact_json_object(const std::string& text);

}  // namespace lastmove::io

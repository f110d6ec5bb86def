// An answer is lines of JSON, each with one key: any number of "progress" and "partial" lines, and
// then one "result", "error" or "limit".
#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"

namespace lastmove::api {

inline std::string error_line(std::string_view message) {
    return "{\"error\":" + json_string(message) + "}\n";
}

/// `limit` is "time" or "memory".
inline std::string limit_line(std::string_view limit) {
    return "{\"limit\":" + json_string(limit) + "}\n";
}

}  // namespace lastmove::api

// Reads a number with a fraction, whatever the locale.
#pragma once

#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <string>
#include <string_view>

namespace lastmove {

/// Reads the number that the text begins with, and returns how many bytes it took. If there is
/// none, or it is out of range, `value` stays as it is.
inline std::size_t read_decimal(std::string_view text, double& value) {
#ifdef __EMSCRIPTEN__
    // Its library has no from_chars for fractions, and no locale but the plain one.
    const std::string ended(text);
    char* end = nullptr;
    errno = 0;
    const double read = std::strtod(ended.c_str(), &end);
    if (end != ended.c_str() && errno == 0) value = read;
    return end - ended.c_str();
#else
    return std::from_chars(text.data(), text.data() + text.size(), value).ptr - text.data();
#endif
}

}  // namespace lastmove

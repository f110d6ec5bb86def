// Reads a number with a fraction, whatever the locale.
#pragma once

#include <cerrno>
#include <charconv>
#include <clocale>
#include <cstdlib>
#include <string>
#include <string_view>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace lastmove {

/// Reads the number that the text begins with, and returns how many bytes it took. If there is
/// none, or it is out of range, `value` stays as it is.
inline std::size_t read_decimal(std::string_view text, double& value) {
#if defined(__EMSCRIPTEN__) || defined(__APPLE__)
    // Their libraries have no from_chars for fractions, or only the newest have.
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    const std::string ended(text);
    char* end = nullptr;
    errno = 0;
    const double read = strtod_l(ended.c_str(), &end, plain);
    if (end != ended.c_str() && errno == 0) value = read;
    return end - ended.c_str();
#else
    return std::from_chars(text.data(), text.data() + text.size(), value).ptr - text.data();
#endif
}

}  // namespace lastmove

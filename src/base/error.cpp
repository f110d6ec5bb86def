#include "lastmove/error.hpp"

namespace lastmove {
namespace {

std::string located(const std::string& cause, const std::string& file, std::size_t line) {
    if (line == 0) return file.empty() ? cause : file + ": " + cause;
    return (file.empty() ? "line " : file + ":") + std::to_string(line) + ": " + cause;
}

}  // namespace

InputError::InputError(const std::string& cause, const std::string& file, std::size_t line)
    : Error(located(cause, file, line)), cause_(cause), file_(file), line_(line) {}

}  // namespace lastmove

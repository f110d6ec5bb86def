// A picture as a file.
#pragma once

#include <string>
#include <string_view>

#include "draw/picture.hpp"
#include "lastmove/draw.hpp"

namespace lastmove::drawing {

bool is_picture_format(std::string_view format);

/// The picture format that a file's name asks for, or "".
std::string picture_format_of(const std::string& path);

/// Throws InputError for an unknown format.
std::string render(const Picture& picture, std::string_view format, const Look& look = {});

/// The points in a length such as "12cm". Throws InputError.
double parse_width(std::string_view text);

std::string to_svg(const Picture& picture, const Look& look);

/// One `tikzpicture`, which needs no package but TikZ.
std::string to_tikz(const Picture& picture, const Look& look);

}  // namespace lastmove::drawing

#include "draw/render.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "platform/process.hpp"

namespace lastmove::drawing {

bool is_picture_format(std::string_view format) {
    return format == "svg" || format == "png" || format == "pdf" || format == "tikz";
}

std::string picture_format_of(const std::string& path) {
    const std::size_t dot = path.rfind('.');
    if (dot == std::string::npos) return "";
    std::string ending = path.substr(dot + 1);
    for (char& letter : ending) letter = std::tolower(static_cast<unsigned char>(letter));
    if (ending == "tex") return "tikz";
    return is_picture_format(ending) ? ending : "";
}

double parse_width(std::string_view text) {
    constexpr std::pair<std::string_view, double> units[] = {
        {"cm", 72 / 2.54}, {"mm", 7.2 / 2.54}, {"in", 72}, {"pt", 72 / 72.27}};
    double number = 0;
    const std::string_view unit = trimmed(text.substr(read_decimal(text, number)));
    for (const auto& [name, points] : units) {
        if (unit == name && number * points >= 10 && number < 1e5) return number * points;
    }
    throw InputError("a width is such as 12cm, 90mm, 5in or 345pt, not " + in_quotes(text));
}

std::string render(const Picture& picture, std::string_view format, const Look& look) {
    if (!look.legend)
        return render(picture.without_legend(), format, {look.width, true, look.math_labels});
    if (!is_picture_format(format)) {
        throw InputError("a picture is svg, png, pdf or tikz, not " + in_quotes(format));
    }
    if (format == "tikz") return to_tikz(picture, look);
    std::string svg = to_svg(picture, look);
    if (format == "svg") return svg;

    constexpr double most_pixels_across = 6000;
    const Point size = picture.high() - picture.low();
    const double zoom =
        format == "png" ? std::min(2.5, most_pixels_across / std::max({size.x, size.y, 1.0})) : 1;
    ProcessResult run = run_program({"rsvg-convert", "--unlimited", "--format", std::string(format),
                                     fmt::format("--zoom={}", zoom)},
                                    {.input = svg, .package = "librsvg2-bin"});
    if (!run.succeeded()) {
        throw SystemError(fmt::format("rsvg-convert {}: {}", run.ending(), trimmed(run.errors)));
    }
    return std::move(run.output);
}

}  // namespace lastmove::drawing

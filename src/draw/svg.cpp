#include <fmt/core.h>

#include "base/tex.hpp"
#include "base/text.hpp"
#include "draw/render.hpp"

namespace lastmove::drawing {
namespace {

std::string xml_text(std::string_view text) {
    std::string out;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view three = text.substr(at, 3);
        // XML cannot hold U+FFFE and U+FFFF.
        if (three == "\xEF\xBF\xBE" || three == "\xEF\xBF\xBF") {
            out += "\xEF\xBF\xBD";
            at += 2;
        } else if (std::string_view("<>&\"'").find(text[at]) != std::string_view::npos) {
            out += fmt::format("&#{};", static_cast<int>(text[at]));
        } else {
            out += text[at];
        }
    }
    return out;
}

std::string svg_paint(const Paint& paint) {
    std::string out =
        paint.fill == no_colour ? R"(fill="none")" : fmt::format(R"(fill="#{:06x}")", paint.fill);
    if (paint.stroke == no_colour) return out;
    out += fmt::format(R"( stroke="#{:06x}" stroke-width="{:g}")", paint.stroke, paint.width);
    if (paint.dash == Dash::dashed) out += R"( stroke-dasharray="3 3.5")";
    if (paint.dash == Dash::dotted) out += R"( stroke-dasharray="0.1 3")";
    return out;
}

std::string svg_points(const std::vector<Point>& points, char command) {
    std::string out;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const char before = i == 0 ? 'M' : (i == 1 ? command : ' ');
        out += fmt::format("{}{:.1f},{:.1f}", before, points[i].x, points[i].y);
    }
    return out;
}

std::string svg_shape(const Curve& curve) {
    return fmt::format(R"(<path d="{}" {}/>)", svg_points(curve.points, 'C'),
                       svg_paint(curve.paint));
}

std::string svg_shape(const Polygon& polygon) {
    return fmt::format(R"(<path d="{}{}" {}/>)", svg_points(polygon.points, 'L'),
                       polygon.paint.fill == no_colour ? "" : "Z", svg_paint(polygon.paint));
}

std::string svg_shape(const Box& box) {
    const Point corner = box.centre - box.size * 0.5;
    return fmt::format(
        R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{:g}" {}/>)", corner.x,
        corner.y, box.size.x, box.size.y, box.corner, svg_paint(box.paint));
}

std::string svg_math(const std::vector<MathPiece>& pieces) {
    std::string out;
    for (const auto& [place, text] : pieces) {
        const bool is_number = parse_natural(text).has_value();
        const char* const shift = place == '_' ? "sub" : "super";
        out += fmt::format(
            R"(<tspan font-family="serif"{}{}>{}</tspan>)",
            is_number ? "" : R"( font-style="italic")",
            place == 0 ? "" : fmt::format(R"( font-size="75%" baseline-shift="{}")", shift),
            xml_text(text));
    }
    return out;
}

std::string svg_text(const Text& text, bool as_math) {
    const auto pieces = as_math ? math_pieces(text.text) : std::nullopt;
    constexpr const char* anchors[] = {"start", "middle", "end"};
    // Not every renderer knows dominant-baseline, so the baseline is placed here.
    return fmt::format(
        R"(<text x="{:.1f}" y="{:.1f}" font-size="{:g}" fill="#{:06x}" text-anchor="{}"{}{}>{}</text>)",
        text.at.x, text.at.y + 0.36 * text.size, text.size, text.colour,
        anchors[static_cast<int>(text.anchor)], text.bold ? R"( font-weight="bold")" : "",
        text.upward ? fmt::format(" transform=\"rotate(-90 {:.1f} {:.1f})\"", text.at.x, text.at.y)
                    : "",
        pieces ? svg_math(*pieces) : xml_text(text.text));
}

std::string svg_shape(const Text& text) { return svg_text(text, false); }

}  // namespace

std::string to_svg(const Picture& picture, const Look& look) {
    const Point margin{8, 8};
    const Point low = picture.low() - margin;
    const Point size = picture.high() + margin - low;
    // A length with no unit is in pixels, 96 to the inch.
    const double scale =
        look.width > 0 ? std::min(1.0, std::floor(look.width * 96 / 72) / size.x) : 1;
    std::string out = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{4:.0f}" height="{5:.0f}" )"
        R"(viewBox="{0:.0f} {1:.0f} {2:.0f} {3:.0f}" stroke-linecap="round" stroke-linejoin="round" )"
        R"(font-family="Helvetica, Arial, 'DejaVu Sans', sans-serif">)"
        "\n"
        R"(<rect x="{0:.0f}" y="{1:.0f}" width="{2:.0f}" height="{3:.0f}" fill="#ffffff"/>)"
        "\n",
        low.x, low.y, size.x, size.y, size.x * scale, size.y * scale);
    for (auto tag = picture.tags().begin(); const Picture::Shape& shape : picture.shapes()) {
        out += (tag++)->role == Role::label
                   ? svg_text(std::get<Text>(shape), look.math_labels)
                   : std::visit([](const auto& each) { return svg_shape(each); }, shape);
        out += '\n';
    }
    return out + "</svg>\n";
}

}  // namespace lastmove::drawing

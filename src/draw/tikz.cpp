#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/tex.hpp"
#include "draw/render.hpp"

namespace lastmove::drawing {
namespace {

constexpr const char* style_names[] = {"other", "vertex", "edge",  "label",
                                       "badge", "gadget", "legend"};
constexpr Point tikz_margin{2, 2};

class TikzWriter {
public:
    TikzWriter(const Picture& picture, const Look& look)
        : origin_(picture.low() - tikz_margin),
          size_(picture.high() + tikz_margin - origin_),
          math_labels_(look.math_labels) {
        // TeX knows no length above 16,383 pt.
        scale_ = std::min(0.75, 8000 / std::max(size_.x, size_.y));
        if (look.width > 0) scale_ = std::min(scale_, look.width / size_.x);
    }

    std::string line(const Picture::Shape& drawn, const Picture::Tag& tag) {
        tag_ = tag;
        return std::visit([&](const auto& each) { return shape(each); }, drawn) + ";\n";
    }

    /// A style that the document has set stays, and any other is empty.
    std::string head() const {
        std::string out =
            "\\begin{tikzpicture}[x=1pt,y=-1pt,inner sep=0pt,line cap=round,line join=round";
        for (const char* name : style_names)
            out += fmt::format(",\n  lastmove {}/.append style={{}}", name);
        out += "]\n";
        for (const Colour used : colours_) {
            out += fmt::format("\\definecolor{{lm{0:06X}}}{{HTML}}{{{0:06X}}}\n", used);
        }
        return out + "\\useasboundingbox (0,0) rectangle " + at(origin_ + size_) + ";\n";
    }

private:
    std::string shape(const Curve& curve) {
        const std::vector<Point>& points = curve.points;
        std::string out = path(curve.paint) + at(points[0]);
        for (std::size_t i = 1; i + 2 < points.size(); i += 3) {
            out += fmt::format(" .. controls {} and {} .. {}", at(points[i]), at(points[i + 1]),
                               at(points[i + 2]));
        }
        return out;
    }

    std::string shape(const Polygon& polygon) {
        std::string out = path(polygon.paint) + at(polygon.points[0]);
        for (std::size_t i = 1; i < polygon.points.size(); ++i)
            out += " -- " + at(polygon.points[i]);
        return polygon.paint.fill == no_colour ? out : out + " -- cycle";
    }

    std::string shape(const Box& box) {
        const bool is_disc = box.size.x == 2 * box.corner && box.size.y == box.size.x;
        if (tag_.vertex) {
            const std::string outline =
                is_disc ? ",circle,minimum size=" + length(box.size.x)
                        : fmt::format(",rounded corners={},minimum width={},minimum height={}",
                                      length(box.corner), length(box.size.x), length(box.size.y));
            return fmt::format("\\node{}(v{}) at {} {{}}", options(box.paint, outline),
                               *tag_.vertex, at(box.centre));
        }
        if (is_disc) {
            return path(box.paint) + at(box.centre) + " circle[radius=" + length(box.corner) + "]";
        }
        return path(box.paint, box.corner > 0 ? ",rounded corners=" + length(box.corner) : "") +
               at(box.centre - box.size * 0.5) + " rectangle " + at(box.centre + box.size * 0.5);
    }

    std::string shape(const Text& text) {
        const auto pieces =
            math_labels_ && tag_.role == Role::label ? math_pieces(text.text) : std::nullopt;
        constexpr const char* anchors[] = {"mid west", "mid", "mid east"};
        return fmt::format(
            R"(\node[text={},anchor={}{},font=\sffamily\fontsize{{10}}{{12}}\selectfont{},scale={:.3f}{}] at {} {{{}}})",
            colour(text.colour), anchors[static_cast<int>(text.anchor)],
            text.upward ? ",rotate=90" : "", text.bold ? "\\bfseries" : "", text.size * scale_ / 10,
            style(), at(text.at + (text.upward ? Point{0.12, 0} : Point{0, 0.12}) * text.size),
            pieces ? tex_math(*pieces) : tex_text(text.text));
    }

    std::string length(double points) const { return fmt::format("{:.2f}pt", points * scale_); }

    std::string at(Point point) const {
        const Point moved = (point - origin_) * scale_;
        return fmt::format("({:.1f},{:.1f})", moved.x, moved.y);
    }

    std::string colour(Colour value) {
        colours_.insert(value);
        return fmt::format("lm{:06X}", value);
    }

    /// It comes last among the options, so that it overrides them.
    std::string style() const {
        return fmt::format(",lastmove {}", style_names[static_cast<int>(tag_.role)]);
    }

    std::string path(const Paint& paint, const std::string& more = {}) {
        return "\\path" + options(paint, more);
    }

    std::string options(const Paint& paint, const std::string& more) {
        std::string out = "[line width=" + length(paint.width) + more;
        if (paint.fill != no_colour) out += ",fill=" + colour(paint.fill);
        if (paint.stroke != no_colour) out += ",draw=" + colour(paint.stroke);
        if (paint.dash == Dash::dashed) out += ",dash pattern=on 2.2pt off 2.6pt";
        if (paint.dash == Dash::dotted) out += ",dash pattern=on 0.1pt off 2.2pt";
        return out + style() + "] ";
    }

    Point origin_;
    Point size_;
    bool math_labels_;
    double scale_;
    Picture::Tag tag_{};
    std::set<Colour> colours_;
};

}  // namespace

std::string to_tikz(const Picture& picture, const Look& look) {
    TikzWriter writer(picture, look);
    std::string body;
    for (auto tag = picture.tags().begin(); const Picture::Shape& shape : picture.shapes())
        body += writer.line(shape, *tag++);
    return "% Needs \\usepackage{tikz}.\n" + writer.head() + body + "\\end{tikzpicture}%\n";
}

}  // namespace lastmove::drawing

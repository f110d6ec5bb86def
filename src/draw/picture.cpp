#include "draw/picture.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace lastmove::drawing {

Colour blend(Colour from, Colour to, double share) {
    Colour mixed = 0;
    for (const int shift : {0, 8, 16}) {
        const double level = (from >> shift & 255) * (1 - share) + (to >> shift & 255) * share;
        mixed |= static_cast<Colour>(std::lround(level)) << shift;
    }
    return mixed;
}

Colour readable_on(Colour background) {
    const double luma =
        0.3 * (background >> 16) + 0.59 * (background >> 8 & 255) + 0.11 * (background & 255);
    return luma > 135 ? ink : white;
}

double text_width(std::string_view text, double size) {
    double ems = 0;
    for (const unsigned char byte : text) {
        if (std::string_view(" iljtfr.,:;'|!").find(byte) != std::string_view::npos) {
            ems += 0.38;
        } else if (byte >= 0xE3 || byte == 'W' || byte == 'M' || byte == 'm') {
            ems += 1;
        } else if ((byte & 0xC0) != 0x80) {
            ems += 0.64;
        }
    }
    return ems * size;
}

void Picture::cover(Point centre, Point size) {
    const Point low = centre - size * 0.5;
    const Point high = centre + size * 0.5;
    low_ = empty_ ? low : Point{std::min(low_.x, low.x), std::min(low_.y, low.y)};
    high_ = empty_ ? high : Point{std::max(high_.x, high.x), std::max(high_.y, high.y)};
    empty_ = false;
}

void Picture::keep(Shape shape) {
    shapes_.push_back(std::move(shape));
    tags_.push_back({role_, std::nullopt});
}

void Picture::add_vertex(std::uint32_t vertex, const Box& box) {
    add(box);
    tags_.back() = {Role::vertex, vertex};
}

void Picture::add_label(Text text) {
    if (text.text.empty()) return;
    add(std::move(text));
    tags_.back().role = Role::label;
}

Picture Picture::without_legend() const {
    Picture bare;
    for (std::size_t index = 0; index < shapes_.size(); ++index) {
        if (tags_[index].role == Role::legend) continue;
        std::visit([&](const auto& shape) { bare.add(shape); }, shapes_[index]);
        bare.tags_.back() = tags_[index];
    }
    return bare;
}

void Picture::add(Curve curve) {
    const std::vector<Point>& points = curve.points;
    for (std::size_t i = 0; i + 3 < points.size(); i += 3) {
        for (int step = 0; step <= 8; ++step) cover(head_of(&points[i], step / 8.0)[3], {4, 4});
    }
    keep(std::move(curve));
}

void Picture::add(Polygon polygon) {
    for (const Point point : polygon.points) cover(point, {});
    keep(std::move(polygon));
}

void Picture::add(const Box& box) {
    cover(box.centre, box.size);
    keep(box);
}

void Picture::add(Text text) {
    if (text.text.empty()) return;
    text.text = printable(text.text);
    const double width = text_width(text.text, text.size);
    const double shift = width * (1 - static_cast<int>(text.anchor)) / 2;
    if (text.upward) {
        cover(text.at - Point{0, shift}, {text.size, width});
    } else {
        cover(text.at + Point{shift, 0}, {width, text.size});
    }
    keep(std::move(text));
}

}  // namespace lastmove::drawing

#include <algorithm>

#include "draw/pictures.hpp"

namespace lastmove::drawing {

// By custom the stops grow towards the left, so that Left's wall is on the left.
Picture thermograph_picture(const Value& value) {
    const Thermograph graph = value.thermograph();
    const double mean = graph.mean.approximate();
    const double peak = graph.left.back().tax.approximate();
    const double width = graph.left[0].stop.approximate() - graph.right[0].stop.approximate();
    const double scale = width > 0 ? std::min(240 / width, 160 / peak) : 1;
    const auto at = [&](const Thermograph::Corner& corner) {
        return Point{(mean - corner.stop.approximate()) * scale, -corner.tax.approximate() * scale};
    };
    const double top = -peak * scale - 44;
    const double axis = at(graph.left[0]).x - 36;

    Picture picture;
    // A mark that would run into an earlier one is left out.
    std::vector<Point> marked;
    const auto mark = [&](Point place, const Dyadic& number, Anchor anchor) {
        const double room = text_width(number.text(), 10) + 6;
        const auto is_near = [&](Point other) {
            return std::abs(other.x - place.x) < room && std::abs(other.y - place.y) < 11;
        };
        if (std::ranges::any_of(marked, is_near)) return false;
        marked.push_back(place);
        picture.add(Text{place, number.text(), 10, grey, anchor});
        return true;
    };
    std::vector<Thermograph::Corner> corners{graph.left.back(), graph.left[0], graph.right[0]};
    corners.insert(corners.end(), graph.left.begin(), graph.left.end());
    corners.insert(corners.end(), graph.right.begin(), graph.right.end());
    const Paint guide{.stroke = faint, .dash = Dash::dotted};
    for (const Thermograph::Corner& corner : corners) {
        const Point place = at(corner);
        if (mark({place.x, 12}, corner.stop, Anchor::middle))
            picture.add_line({place.x, 3}, place, guide);
        if (mark({axis - 6, place.y}, corner.tax, Anchor::end))
            picture.add_line({axis - 3, place.y}, place, guide);
    }
    picture.add(
        Polygon{{{axis, top}, {axis, 0}, {at(graph.right[0]).x + 36, 0}}, {.stroke = grey}});
    picture.add(Text{{axis, top - 10}, "tax", 10, grey});
    for (const auto& [wall, colour] :
         {std::pair{&graph.left, 0x0072B2U}, {&graph.right, 0xD55E00U}}) {
        Polygon line{{}, {.stroke = colour, .width = 2}};
        for (const Thermograph::Corner& corner : *wall) line.points.push_back(at(corner));
        if (line.points.size() > 1) picture.add(std::move(line));
    }
    picture.add_line(at(graph.left.back()), {0, top}, {.stroke = ink, .width = 2});
    const double middle = (axis + picture.high().x) / 2;
    picture.add(Text{.at = {middle, top - 32}, .text = value.short_text(48), .bold = true});
    picture.add(Text{{middle, 34},
                     "mean " + graph.mean.text() + ", temperature " + graph.temperature.text()});
    return picture;
}

}  // namespace lastmove::drawing

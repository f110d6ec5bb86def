#include <algorithm>

#include "base/text.hpp"
#include "draw/pictures.hpp"

namespace lastmove::drawing {
namespace {

/// From light to dark, so that it reads in grey too.
Colour heat_colour(double share) {
    constexpr Colour stops[] = {0xFDF6D8, 0xBFE3B4, 0x5DBBC0, 0x1F7DB6, 0x223A85};
    constexpr int last = std::size(stops) - 1;
    const int stop = std::min<int>(share * last, last - 1);
    return blend(stops[stop], stops[stop + 1], share * last - stop);
}

struct HeatCell {
    std::string text;
    Colour fill = white;
};

HeatCell heat_cell(const ValueTable& table, std::size_t cell, double least, double largest,
                   Legend& legend) {
    const std::string value = table.value(cell);
    if (value.empty()) return {};
    if (const auto number = parse_integer(value))
        return {value, heat_colour((*number - least) / (largest - least))};
    if (value.find(" to ") != std::string::npos) return {value};
    if (const Tally& tally = table.tally(cell); table.heading().find('/') != std::string::npos) {
        const double score = tally.count(Winner::first) + tally.count(Winner::draw) / 2.0;
        return {value, heat_colour(score / tally.total())};
    }
    if (table.heading() != "winner" && value != "unknown") {
        const std::size_t outcome =
            table.heading() == "outcome" ? std::string_view("LRNP").find(value) : 4;
        constexpr Colour colours[] = {0x0072B2, 0xD55E00, 0x8FD3BE, 0xF6CB82, paper};
        return {value, colours[outcome]};
    }
    Badge badge{Outcome::unknown, "?"};
    if (value == "first") badge = {Outcome::win, "1"};
    if (value == "second") badge = {Outcome::loss, "2"};
    if (value == "draw") badge = {Outcome::draw, "D"};
    const bool won = badge.outcome == Outcome::win || badge.outcome == Outcome::loss;
    legend.add_badge(won ? value + " player wins" : value, badge);
    return {badge.text, colour_of(badge.outcome)};
}

}  // namespace

Picture heat_map(const ValueTable& table) {
    const RangedFamily& family = table.family();
    const auto& ranges = family.ranges();
    check_drawable(family.cells(), 100'000, "cells");
    double least = 0;
    double largest = 1;
    for (std::size_t cell = 0; cell < family.cells(); ++cell) {
        const double number = parse_integer(table.value(cell)).value_or(0);
        least = std::min(least, number);
        largest = std::max(largest, number);
    }
    Legend legend;
    std::vector<HeatCell> cells;
    Point size{24, 24};
    for (std::size_t cell = 0; cell < family.cells(); ++cell) {
        cells.push_back(heat_cell(table, cell, least, largest, legend));
        size.x = std::max(size.x, text_width(cells.back().text, 11) + 8);
    }
    if (!ranges.empty())
        size.x = std::max(size.x, text_width(std::to_string(ranges.back().last), 10) + 4);

    Picture picture;
    const std::size_t columns = ranges.empty() ? 1 : ranges.back().size();
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const std::size_t row = cell / columns;
        const Point at{cell % columns * size.x, row * size.y};
        picture.add(Box{at, size - Point{1.5, 1.5}, 2, {cells[cell].fill}});
        picture.add(Text{at, cells[cell].text, 11, readable_on(cells[cell].fill)});
        const std::vector<std::uint64_t> parameters = family.parameters(cell);
        if (row == 0 && !ranges.empty()) {
            picture.add(Text{at - Point{0, 21}, std::to_string(parameters.back()), 10, grey});
        }
        if (cell % columns == 0 && ranges.size() == 2) {
            picture.add(Text{at - Point{size.x / 2 + 5, 0}, std::to_string(parameters[0]), 10, grey,
                             Anchor::end});
        }
    }
    const Point middle = Point{size.x * (columns - 1), picture.high().y - size.y / 2} * 0.5;
    if (ranges.size() == 2)
        picture.add(Text{{picture.low().x - 6, middle.y}, family.axis(0), 11, ink, Anchor::end});
    if (!ranges.empty()) picture.add(Text{{middle.x, -38}, family.axis(ranges.size() - 1)});
    picture.add(Text{
        .at = {middle.x, -58}, .text = table.heading() + " of " + family.pattern(), .bold = true});
    legend.draw_below(picture);
    return picture;
}

}  // namespace lastmove::drawing

#include "draw/badges.hpp"

#include <algorithm>

namespace lastmove::drawing {
namespace {

std::string letter_of(Outcome outcome) { return {"LD?W"[static_cast<int>(outcome)]}; }

}  // namespace

Badge badge_for(Player player, Winner winner, std::optional<Nimber> nimber) {
    Outcome outcome = winner == win_for(player) ? Outcome::win : Outcome::loss;
    if (winner == Winner::draw) outcome = Outcome::draw;
    if (winner == Winner::unknown) outcome = Outcome::unknown;
    return {outcome, nimber ? "*" + std::to_string(*nimber) : letter_of(outcome)};
}

Badge score_badge(Score score, int sign, bool is_best) {
    return {is_best ? Outcome::win : Outcome::loss, std::to_string(score), sign * score};
}

void merge(std::optional<Badge>& held, const Badge& badge) {
    if (!held || badge.outcome > held->outcome) {
        held = badge;
    } else if (badge.outcome == held->outcome && badge.worth) {
        if (badge.worth > held->worth) held = badge;
    } else if (badge.outcome == held->outcome && badge.text != held->text) {
        held->text = letter_of(badge.outcome);
    }
}

Colour colour_of(Outcome outcome) {
    constexpr Colour colours[] = {0xF6CB82, 0x8FD3BE, 0xDADDE2, 0x0072B2};
    return colours[static_cast<int>(outcome)];
}

void add_tag(Picture& picture, Point centre, const std::string& text, Colour fill, Colour stroke) {
    const Point size{std::max(14.0, text_width(text, 9) + 6), 14};
    const Role outer = picture.role();
    picture.begin(Role::badge);
    picture.add(Box{centre, size, 7, {fill, stroke, 0.9}});
    picture.add(
        Text{.at = centre, .text = text, .size = 8.5, .colour = readable_on(fill), .bold = true});
    picture.begin(outer);
}

void add_badge(Picture& picture, Point centre, const Badge& badge) {
    add_tag(picture, centre, badge.text, colour_of(badge.outcome));
}

std::map<std::string, Colour> gadget_colours(const std::vector<std::string>& gadgets) {
    constexpr Colour palette[] = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                  0xE69F00, 0x56B4E9, 0x7B68B5, 0x8C7A2B};
    const auto kind_of = [](const std::string& name) { return name.substr(0, name.find(' ')); };
    const bool one_kind = std::ranges::all_of(
        gadgets, [&](const std::string& name) { return kind_of(name) == kind_of(gadgets[0]); });
    // The parts of a formula have the same colours in every picture.
    std::map<std::string, std::size_t> kinds;
    if (!one_kind) kinds = {{"variable", 0}, {"clause", 1}};
    std::map<std::string, Colour> colours;
    for (const std::string& name : gadgets) {
        if (name.empty()) continue;
        const auto kind = kinds.emplace(one_kind ? name : kind_of(name), kinds.size()).first;
        colours[name] = palette[kind->second % std::size(palette)];
    }
    return colours;
}

}  // namespace lastmove::drawing

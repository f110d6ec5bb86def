#include "draw/legend.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lastmove::drawing {
namespace {

std::string meaning_of(Outcome outcome, BadgesOf badges_of, Player player) {
    const bool wins = outcome == Outcome::win;
    if (outcome == Outcome::unknown) return "unknown";
    if (outcome == Outcome::draw) return "draws";
    if (badges_of == BadgesOf::start_pairs) {
        return wins ? "first player wins from here against all n other starts"
                    : "against only k of them";
    }
    if (badges_of == BadgesOf::starts)
        return wins ? "first player wins from here" : "loses from here";
    return wins ? fmt::format("wins for the {} player", to_string(player))
                : fmt::format("loses for the {} player", to_string(player));
}

}  // namespace

void Legend::add(const std::string& meaning, Sample sample) {
    const auto same = [&](const auto& entry) { return entry.first == meaning; };
    if (std::ranges::none_of(entries_, same)) entries_.emplace_back(meaning, std::move(sample));
}

void Legend::add_disc(const std::string& meaning, const Paint& paint) {
    add(meaning, [paint](Picture& picture, Point at) { picture.add_disc(at, 6, paint); });
}

void Legend::add_line(const std::string& meaning, const Paint& paint) {
    add(meaning, [paint](Picture& picture, Point at) {
        picture.add_line(at - Point{8, 0}, at + Point{8, 0}, paint);
    });
}

void Legend::add_badge(const std::string& meaning, const Badge& badge) {
    add(meaning, [badge](Picture& picture, Point at) { drawing::add_badge(picture, at, badge); });
}

void Legend::add_numbers(const std::vector<NamedNumber>& numbers) {
    for (const auto& [name, value] : numbers) {
        add(fmt::format("{} = {}", name, value), [](Picture&, Point) {});
    }
}

void Legend::add_badges(std::vector<Badge> badges, BadgesOf badges_of, Player player) {
    std::ranges::stable_sort(badges, std::greater{}, &Badge::outcome);
    for (Badge& badge : badges) {
        std::string meaning = meaning_of(badge.outcome, badges_of, player);
        if (!badge.shows.empty()) {
            meaning.append(", marked with its ").append(badge.shows);
            badge.text.clear();
        } else if (badge.worth) {
            meaning =
                badge.outcome == Outcome::win ? "a best move, with its score s" : "another move";
            badge.text = "s";
        } else if (badge.text.starts_with('*')) {
            if (badge.text != "*0") badge.text = "*k";
            meaning += (badges_of == BadgesOf::moves ? ", leaving nimber " : ", nimber ") +
                       badge.text.substr(1);
        } else if (badge.text.find('/') != std::string::npos) {
            badge.text = badge.outcome == Outcome::win ? "n/n" : "k/n";
        }
        add_badge(meaning, badge);
    }
}

void Legend::draw_below(Picture& picture) const {
    const double left = picture.low().x;
    const double right = std::max(picture.high().x, left + 260);
    Point at{left, picture.high().y + 22};
    picture.begin(Role::legend);
    for (const auto& [meaning, sample] : entries_) {
        const double width = 25 + text_width(meaning, 10);
        if (at.x > left && at.x + width > right) at = {left, at.y + 19};
        sample(picture, at + Point{10, 0});
        picture.add(Text{at + Point{25, 0}, meaning, 10, ink, Anchor::start});
        at.x += width + 12;
    }
    picture.end_legend();
}

}  // namespace lastmove::drawing

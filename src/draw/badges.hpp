// How values and gadgets look in every kind of picture. The colours are those of Okabe and Ito,
// "Color Universal Design", and every value also carries a letter or a number.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "draw/picture.hpp"
#include "lastmove/value.hpp"

namespace lastmove::drawing {

/// From worst to best. An unknown move may be better than a draw.
enum class Outcome : std::uint8_t { loss, draw, unknown, win };

/// The value of a move or a start, as a small plate on the picture.
struct Badge {
    Outcome outcome = Outcome::unknown;
    /// "W", "D", "L", "?", a nimber as "*3", or a count of wins.
    std::string text;
    /// For a score, which is its text: what that is worth to the player.
    std::optional<Score> worth{};
    /// If its text is a value, a length or an outcome class: that word, for a legend.
    std::string_view shows{};
};

Badge badge_for(Player player, Winner winner, std::optional<Nimber> nimber = {});

/// The same for a MoveValue or a Result, with its value or its length if it has one.
template <class Valued>
Badge badge_of(Player player, const Valued& valued) {
    Badge badge = badge_for(player, valued.winner, valued.nimber);
    if (valued.length) {
        badge.text += " in " + std::to_string(*valued.length);
        badge.shows = "length";
    }
    if (valued.value) {
        badge.text = valued.value->short_text(14);
        badge.shows = "value";
    }
    return badge;
}

/// A score has the colour of a win if it is the best on offer, and else that of a loss.
Badge score_badge(Score score, int sign, bool is_best);

/// For several moves that share a place in the picture: it shows the best.
void merge(std::optional<Badge>& held, const Badge& badge);

Colour colour_of(Outcome outcome);

/// A small label on a rounded plate.
void add_tag(Picture& picture, Point centre, const std::string& text, Colour fill,
             Colour stroke = white);
void add_badge(Picture& picture, Point centre, const Badge& badge);

/// A colour for each gadget. Those whose names start with the same word share one, unless all do.
std::map<std::string, Colour> gadget_colours(const std::vector<std::string>& gadgets);

}  // namespace lastmove::drawing

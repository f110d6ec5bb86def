#include <algorithm>

#include "draw/legend.hpp"
#include "gadgets/report.hpp"

namespace lastmove::gadgets {
namespace {

using namespace drawing;

constexpr double move_size = 11;
constexpr double row_height = 28;
constexpr double move_height = 20;
constexpr double move_gap = 16;

/// The first player's moves are light and the second's dark, as in a board game.
Paint paint_of(Player player) { return {player == Player::first ? white : ink, ink}; }

std::string move_text(const Branch& branch) { return branch.move + (branch.blunder ? "?" : ""); }

double widest_move(const Branch& branch) {
    double widest = text_width(move_text(branch), move_size);
    for (const Branch& next : branch.next) widest = std::max(widest, widest_move(next));
    return widest;
}

/// A branch is drawn in the row of its first leaf. Returns the row after its last.
double draw_branch(Picture& picture, const Branch& branch, Point at, double width,
                   const Paint& paint) {
    const double right = at.x + width / 2;
    double row = at.y;
    for (const Branch& next : branch.next) {
        const double fork = right + move_gap / 2;
        picture.add(Polygon{{{right, at.y}, {fork, at.y}, {fork, row}, {right + move_gap, row}},
                            {.stroke = grey}});
        row = draw_branch(picture, next, {at.x + width + move_gap, row}, width,
                          paint_of(next.player));
    }
    picture.add(Box{at, {width, move_height}, move_height / 2, paint});
    picture.add(Text{
        .at = at, .text = move_text(branch), .size = move_size, .colour = readable_on(paint.fill)});
    if (!branch.next.empty()) return row;
    picture.add(Text{.at = {right + move_gap / 2, at.y},
                     .text = branch.ending,
                     .size = move_size,
                     .anchor = Anchor::start});
    return row + row_height;
}

}  // namespace

Picture own_games_picture(const std::vector<OwnGame>& games) {
    Picture picture;
    double row = 0;
    for (const OwnGame& game : games) {
        const double width = std::max(move_height, widest_move(game.tree) + 12);
        picture.add(Text{.at = {0, row},
                         .text = "From " + game.port,
                         .size = 13,
                         .anchor = Anchor::start,
                         .bold = true});
        row = draw_branch(picture, game.tree, {width / 2, row + row_height}, width, {faint, ink}) +
              row_height / 2;
    }
    Legend legend;
    legend.add_disc("first moves", paint_of(Player::first));
    legend.add_disc("second moves", paint_of(Player::second));
    legend.add("loses inside", [](Picture& sample, Point at) {
        sample.add(Text{.at = at, .text = "?", .bold = true});
    });
    legend.draw_below(picture);
    return picture;
}

}  // namespace lastmove::gadgets

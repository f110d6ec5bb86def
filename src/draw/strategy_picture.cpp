#include "draw/strategy_picture.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace lastmove::drawing {
namespace {

using proof::StrategyMove;

/// A column for each turn and a row for each line of play, which starts in the row of its first.
class TreeLayout {
public:
    explicit TreeLayout(Picture& picture) : picture_(picture) {}

    void add(const std::string& heading, const StrategyMove& start) {
        picture_.add(Text{{0, y_}, heading, 12, ink, Anchor::start, true});
        y_ += 1.5 * row;
        widths_.clear();
        measure(start, 0);
        add(start, 0, 0);
        y_ += row;
    }

    void add_key() {
        double x = 0;
        for (const Player player : {Player::first, Player::second}) {
            const std::string name = std::string(to_string(player)) + " player's move";
            add_box(name, player, Dash::solid, {x, y_}, text_width(name, size) + padding);
            x += text_width(name, size) + 2 * padding;
        }
    }

private:
    static constexpr double row = 22;
    static constexpr double size = 10;
    static constexpr double padding = 12;
    static constexpr double gap = 20;

    static std::string text_of(const StrategyMove& move) {
        std::string text = move.move.empty() ? "start" : printable(move.move);
        if (move.nimber && !move.next.empty()) text += ", nimber " + std::to_string(*move.nimber);
        return move.label == 0 ? text : text + " (" + std::to_string(move.label) + ")";
    }

    void measure(const StrategyMove& move, std::size_t depth) {
        widths_.resize(std::max(widths_.size(), depth + 1));
        widths_[depth] = std::max(widths_[depth], text_width(text_of(move), size) + padding);
        for (const StrategyMove& next : move.next) measure(next, depth + 1);
    }

    /// Light and dark, so that the players are told apart in grey too.
    void add_box(const std::string& text, std::optional<Player> mover, Dash dash, Point left,
                 double width) {
        const Colour fill = !mover ? paper : mover == Player::first ? white : grey;
        const Point centre = left + Point{width / 2, 0};
        picture_.add(Box{centre, {width, 16}, 4, {fill, mover ? ink : no_colour, 0.8, dash}});
        picture_.add(Text{centre, text, size, readable_on(fill)});
    }

    void add(const StrategyMove& move, std::size_t depth, double x) {
        const bool offered = move.role == StrategyMove::Role::offered;
        add_box(text_of(move), depth == 0 ? std::nullopt : std::optional(move.mover),
                offered ? Dash::dashed : Dash::solid, {x, y_}, widths_[depth]);
        const Point end{x + widths_[depth], y_};
        for (const StrategyMove& next : move.next) {
            const double bend = end.x + gap / 2;
            picture_.add(
                Polygon{{end, {bend, end.y}, {bend, y_}, {end.x + gap, y_}}, {no_colour, grey}});
            add(next, depth + 1, end.x + gap);
        }
        if (!move.next.empty()) return;
        picture_.add(Text{end + Point{6, 0}, proof::remark_on(move), size, grey, Anchor::start});
        y_ += row;
    }

    Picture& picture_;
    std::vector<double> widths_;
    double y_ = 0;
};

}  // namespace

Picture strategy_picture(const proof::Strategy& strategy) {
    Picture picture;
    TreeLayout layout(picture);
    const std::string& name = strategy.result.name;
    for (const proof::StrategyTree& tree : strategy.trees) {
        layout.add((name.empty() ? "" : name + ": ") + tree.claim, tree.start);
    }
    layout.add_key();
    return picture;
}

}  // namespace lastmove::drawing

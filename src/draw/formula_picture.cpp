#include <fmt/core.h>

#include <algorithm>

#include "core/formula.hpp"
#include "draw/pictures.hpp"
#include "draw/view_parts.hpp"

namespace lastmove::drawing {

Picture formula_picture(const Formula& given, const State& state,
                        const std::vector<MoveValue>& moves) {
    const LevelledFormula formula(given);
    const View view = state.view();
    const std::set<int> literals = true_literals(view);
    const auto holds = [&](int level) { return literals.contains(formula.named(level)); };
    const std::size_t clauses = formula.clauses.size();
    check_drawable((formula.levels() + 1) * (clauses + 1), 1'000'000, "places for literals");
    const Point step{text_width(fmt::format("∃x{}", formula.levels()), 11) + 10, 21};
    const double height = clauses * step.y;
    Picture picture;
    Legend legend;
    for (int level = 1; level <= formula.levels(); ++level) {
        const double x = level * step.x;
        if (formula.universal(level)) {
            picture.add(Box{{x, height / 2}, {step.x - 2, height + step.y}, 4, {paper}});
        }
        picture.add_line({x, step.y / 2}, {x, height + step.y / 2},
                         {.stroke = faint, .width = 0.6});
        picture.add(
            Text{{x, 0},
                 fmt::format("{}x{}", formula.universal(level) ? "∀" : "∃", formula.named(level))});
        if (holds(level) || holds(-level)) {
            picture.add(Text{{x, -16}, holds(level) ? "true" : "false", 9, grey});
        }
    }
    for (std::size_t row = 0; row < clauses; ++row) {
        const std::vector<int>& clause = formula.clauses[row];
        const double y = (row + 1) * step.y;
        picture.add_line({step.x / 2, y}, {(formula.levels() + 0.5) * step.x, y},
                         {.stroke = faint, .width = 0.6});
        picture.add(
            Text{{step.x / 2 - 6, y}, fmt::format("clause {}", row + 1), 10, ink, Anchor::end});
        for (const int literal : clause) {
            const bool both = std::ranges::count(clause, -literal) > 0;
            const Point at{std::abs(literal) * step.x + (both ? (literal > 0 ? -6 : 6) : 0), y};
            const Colour colour = holds(-literal) ? faint : ink;
            picture.add_disc(at, 5.5, {literal > 0 ? colour : white, colour, 1.6});
        }
        if (std::ranges::any_of(clause, holds)) {
            picture.add(
                Text{{(formula.levels() + 0.5) * step.x + 6, y}, "holds", 9, grey, Anchor::start});
        }
    }
    legend.add_disc("x", {ink, ink, 1.6});
    legend.add_disc("¬x", {white, ink, 1.6});
    std::vector<Badge> badges;
    for (const MoveValue& value : moves) {
        badges.push_back(badge_for(state.to_move(), value.winner));
        const Touch touch = state.touch(value.move);
        if (touch.played.empty()) {
            legend.add_badge(value.move, badges.back());
            continue;
        }
        const std::int64_t literal = touch.played[0].index;
        const auto bound =
            std::ranges::find(formula.prefix, std::abs(literal), &Quantifier::variable);
        const Point at{(bound - formula.prefix.begin() + 1) * step.x, literal < 0 ? -18.0 : -35.0};
        add_badge(picture, at, badges.back());
        picture.add(Text{at + Point{11, 0}, literal < 0 ? "false" : "true", 9, ink, Anchor::start});
    }
    legend.add_badges(badges, BadgesOf::moves, state.to_move());
    legend.add_numbers(view.numbers);
    legend.draw_below(picture);
    return picture;
}

}  // namespace lastmove::drawing

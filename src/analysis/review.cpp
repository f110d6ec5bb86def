#include "analysis/review.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "games/setup.hpp"
#include "lastmove/error.hpp"
#include "solvers/measure.hpp"
#include "solvers/session.hpp"

namespace lastmove {

Review review(const Position& position, std::string_view line, const Options& options) {
    return review(position, line, options, [](const Review& /*so_far*/) {});
}

std::size_t unjudged_moves(const Review& review) {
    if (review.winner != Winner::unknown) return 0;
    const std::size_t unsolved =
        std::ranges::count(review.moves, Winner::unknown, &ReviewedMove::winner);
    return std::min(unsolved + 1, review.moves.size());
}

Review review(const Position& position, std::string_view line, const Options& options,
              FunctionRef<void(const Review&)> on_step) {
    constexpr double usual_seconds = 30;
    const Options limits = with_time_for_stock(options, position, usual_seconds);
    Review found;
    std::optional<Session> made;
    found.limit = limit_met([&] { made.emplace(position, limits); });
    if (!made) return found;
    Session& session = *made;
    // The state before each move, and then the one after the last.
    std::vector<std::unique_ptr<State>> states;
    states.push_back(session.root().clone());
    for (const Move& typed : split_moves(session.position(), line)) {
        auto next = states.back()->clone();
        try {
            found.moves.push_back({next->play(typed), states.back()->to_move()});
        } catch (const InputError& error) {
            throw InputError(fmt::format("move {} of the review, {}: {}", states.size(),
                                         in_quotes(typed), error.cause()));
        }
        states.push_back(std::move(next));
    }

    // Late states are the cheap ones, and what the table learns there serves the earlier ones.
    const Result cost = measured(position, session.context(), [&](Result& /*result*/) {
        Solver& solver = session.solver();
        Answer later = solver.answer(*states.back(), {});
        for (std::size_t index = found.moves.size(); index-- > 0;) {
            ReviewedMove& move = found.moves[index];
            move.winner = later.winner;
            move.score = later.score;
            if (later.winner == win_for(move.player)) continue;
            on_step(found);
            later = solver.answer(*states[index], {});
            if (later.winner != move.winner || later.score != move.score)
                move.better = solver.answer(*states[index], {.move = true}).move;
        }
        found.winner = later.winner;
        found.score = later.score;
    });
    found.limit = cost.limit;
    found.nodes = cost.nodes;
    found.seconds = cost.seconds;
    return found;
}

}  // namespace lastmove

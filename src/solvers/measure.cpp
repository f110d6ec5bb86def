#include "solvers/measure.hpp"

#include <fmt/core.h>

#include "games/sides.hpp"
#include "solvers/registry.hpp"

namespace lastmove {

void record(Result& result, Answer answer, const Options& wanted) {
    result.winner = answer.winner;
    result.score = answer.score;
    if (wanted.nimber) result.nimber = answer.nimber;
    result.move = std::move(answer.move);
    result.method = std::move(answer.method);
}

Result measured(const Position& position, Context& context, FunctionRef<void(Result&)> work) {
    Result result{.name = position.name, .game = position.game};
    result.left = left_player(game_of(position), position);
    result.limit = limit_met([&] {
        const Budget::Scope scope(&context.budget());
        work(result);
    });
    if (!result.limit.empty() && context.nodes() > 0) context.save_tables();
    result.nodes = context.nodes();
    result.seconds = context.seconds();
    return result;
}

Result unknown_if_stopped(const Position& position, FunctionRef<Result()> work) {
    const Budget clock({});
    Result result;
    const std::string_view limit = limit_met([&] { result = work(); });
    if (limit.empty()) return result;
    return {.name = position.name,
            .game = game_of(position).name,
            .limit = std::string(limit),
            .seconds = clock.seconds()};
}

std::string outcome_json(Winner winner, std::optional<Score> score) {
    return score ? fmt::format(R"("winner":null,"score":{})", *score)
                 : fmt::format(R"("winner":"{}")", to_string(winner));
}

bool asks_only_for_value(const Position& position, const Options& options) {
    const bool more = options.moves || options.line || options.largest || options.outcome ||
                      options.value || options.length;
    if (more || !position.after.empty()) return false;
    const Game& game = game_of(position);
    return !options.nimber || !game.misere.value_or(position.misere) ||
           tuned_solver_of(game).misere_nimbers;
}

}  // namespace lastmove

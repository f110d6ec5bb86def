#include "solvers/starts.hpp"

#include "games/prepare.hpp"
#include "lastmove/error.hpp"
#include "solvers/measure.hpp"
#include "solvers/registry.hpp"
#include "solvers/session.hpp"

namespace lastmove {
namespace {

/// Calls `visit` with each start that begins with `tokens`, in increasing order, until it returns
/// false, and then returns false.
bool for_each_start(const Game& game, const Position& board, std::vector<Vertex> tokens,
                    FunctionRef<bool(const std::vector<Vertex>&)> visit) {
    if (std::ssize(tokens) == game.tokens)
        return (game.allows_start && !game.allows_start(board, tokens)) || visit(tokens);
    for (tokens.push_back(0); tokens.back() < board.graph.vertices; ++tokens.back()) {
        if (!for_each_start(game, board, tokens, visit)) return false;
    }
    return true;
}

}  // namespace

void solve_starts(const Position& position, const Options& options, const Tuning& tuning,
                  std::size_t skipped, const std::function<bool(const Result&)>& each) {
    Position board;
    const Result unready = unknown_if_stopped(position, [&] {
        board = within_limits(options, [&] { return prepared(position); });
        return Result{};
    });
    if (!unready.limit.empty()) {
        if (skipped == 0) each(unready);
        return;
    }
    const Game& game = game_of(board);
    if (game.tokens == 0) throw InputError(board.game + " has no start vertex");
    check_options(game, board.misere, options);
    board.settings.erase("tokens");

    std::optional<std::vector<Answer>> answers;
    Result together;
    if (game.tokens == 1 && tuned_solver_of(game).all_starts != nullptr &&
        asks_only_for_value(board, options)) {
        Context context(options);
        together = measured(board, context, [&](Result&) {
            answers = tuned_solver_of(game).all_starts(board, {options.nimber, true}, context);
        });
    }
    for_each_start(game, board, {}, [&](const std::vector<Vertex>& tokens) {
        if (skipped > 0) {
            --skipped;
            return true;
        }
        board.settings["tokens"] = tokens;
        Result result = answers ? together : solve(board, options, tuning);
        if (answers) record(result, std::move((*answers)[tokens[0]]), options);
        // The shared work was done once, so the first result carries all of its cost.
        together.nodes = 0;
        together.seconds = 0;
        result.tokens = tokens;
        return each(result) && !(options.cancel != nullptr && *options.cancel);
    });
}

void solve_all_starts(const Position& position, const Options& options,
                      const std::function<bool(const Result&)>& each) {
    solve_starts(position, options, {}, 0, each);
}

}  // namespace lastmove

#include "check/judge.hpp"

#include <fmt/core.h>

#include "games/game.hpp"
#include "search/context.hpp"
#include "solvers/registry.hpp"

namespace lastmove::checking {
namespace {

/// With nothing left that tells where it came from.
Position anonymous(Position position) {
    position.name.clear();
    position.meta.clear();
    position.graph.roles.clear();
    position.deal.roles.clear();
    if (position.after.empty()) {
        position.graph.labels.clear();
        position.deal.labels.clear();
    }
    return position;
}

Winner flipped(Winner winner) {
    if (winner == Winner::draw || winner == Winner::none) return winner;
    return winner == Winner::first ? Winner::second : Winner::first;
}

std::string verdict_on(const Position& position, const Result& solved, std::string_view side) {
    const Winner winner = solved.winner;
    if (solved.score) return fmt::format("the {} has the score {}", side, *solved.score);
    if (side == "source" && game_of(position).board == Board::formula) {
        return fmt::format("the formula is {}", winner == Winner::first);
    }
    if (winner == Winner::draw) return fmt::format("the {} is a draw", side);
    return fmt::format("the {} player wins the {}", to_string(winner), side);
}

/// For results that are far past plain search, such as the deals of qbf-to-durak.
/// The expected winner is tried first, which saves time and proves nothing by itself.
Result solve_by_proof(const Position& position, Winner expected, const Options& limits) {
    const Player likely = expected == Winner::first ? Player::first : Player::second;
    for (const Player player : {likely, other(likely)}) {
        Context context(limits);
        const Budget::Scope scope(&context.budget());
        if (tuned_solver_of(game_of(position)).proves_win(position, player, context))
            return {.winner = win_for(player)};
    }
    return {.limit = "no proof was found for either player"};
}

Judgement compare(const Subject& subject, const Position& source, const Result& solved,
                  const Product& product, const Options& limits) {
    const Winner winner = solved.winner;
    const std::optional<Score> score =
        solved.score && product.flips ? -*solved.score : solved.score;
    const Winner expected = product.flips ? flipped(winner) : winner;
    const Position result = anonymous(product.position);
    const Result target = !subject.own && tuned_solver_of(game_of(result)).proves_win
                              ? solve_by_proof(result, expected, limits)
                              : solve(result, limits);
    if (target.winner == expected && target.score == score) return {Outcome::agrees, winner};
    const std::string known = verdict_on(source, solved, "source");
    if (target.winner == Winner::unknown) {
        return {Outcome::unknown, winner,
                fmt::format("{}, and the result is unknown ({})", known, target.limit)};
    }
    return {Outcome::other_winner, winner,
            fmt::format("{}, but {}{}", known, verdict_on(product.position, target, "result"),
                        product.flips ? ", although the reduction is to flip the winner" : "")};
}

}  // namespace

Judgement judge(const Subject& subject, const Position& source, const Options& limits,
                std::optional<Position> answer) {
    const Result solved = solve(source, limits);
    try {
        const Product product = subject.reduce(source, limits, std::move(answer));
        if (product.breach) return {Outcome::breach, solved.winner, *product.breach};
        if (solved.winner == Winner::unknown) {
            return {Outcome::unknown, solved.winner,
                    fmt::format("the source is unknown ({})", solved.limit)};
        }
        return compare(subject, source, solved, product, limits);
    } catch (const Runaway& runaway) {
        return {Outcome::runaway, solved.winner, runaway.what()};
    } catch (const Failure& failure) {
        return {Outcome::failure, solved.winner, failure.what()};
    } catch (const Stopped& stopped) {
        return {Outcome::unknown, solved.winner,
                fmt::format("the result is unknown ({})", stopped.what())};
    }
}

}  // namespace lastmove::checking

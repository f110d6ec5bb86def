#include "games/sides.hpp"

#include <fmt/core.h>

#include "lastmove/error.hpp"

namespace lastmove {
namespace {

/// Why the game has no outcome classes, or nothing.
std::string_view lack_of_outcomes(const Game& game) {
    if (game.for_score) return "it is played for a score";
    if (game.board != Board::graph) return "its turns do not alternate";
    return game.may_draw ? "it can end in a draw" : "";
}

}  // namespace

std::optional<Player> left_player(const Game& game, const Position& position) {
    if (game.impartial || game.board != Board::graph) return std::nullopt;
    return position.settings.flag("mover") ? Player::second : Player::first;
}

std::unique_ptr<State> with_mover(const State& state, Player mover) {
    std::unique_ptr<State> copy =
        state.to_move() == mover ? state.clone() : state.with_turn_passed();
    if (copy) return copy;
    throw InputError(
        "this game is not impartial, and does not say how the other player would start, so it has "
        "no outcome class or value");
}

void require_outcomes(const Game& game) {
    const std::string_view why = lack_of_outcomes(game);
    if (!why.empty()) throw InputError(fmt::format("{} has no outcome class: {}", game.name, why));
}

void require_values(const Game& game, bool misere) {
    std::string_view why = lack_of_outcomes(game);
    if (why.empty()) why = game.lacks_values;
    if (why.empty() && misere) why = "values and sums are for normal play, and this is misere play";
    if (!why.empty()) throw InputError(fmt::format("{} has no value: {}", game.name, why));
}

}  // namespace lastmove

#include "games/game.hpp"
#include "rules/durak/durak.hpp"
#include "rules/durak/explain.hpp"
#include "solvers/durak/solver.hpp"

namespace lastmove {
namespace {

template <durak::Goal Aim>
Game durak_game(std::string_view name, std::string_view summary) {
    return {.name = name,
            .summary = summary,
            .board = Board::cards,
            .start = durak::start_durak<Aim>,
            .solver = durak::make_solver,
            .split_moves = durak::split_line,
            .comment = durak::comment_on_hands};
}

}  // namespace

void add_durak_games(std::vector<Game>& list) {
    using durak::Goal;
    list.push_back(durak_game<Goal::whole_game>(
        "durak", "two-player durak with an empty stock: go out first"));
    list.push_back(durak_game<Goal::force_take>(
        "durak-defence", "one round of durak, which the attacker wins by forcing a take"));
    list.push_back(durak_game<Goal::attack_only>(
        "durak-attack-only", "durak that the leader must win before the other starts a round"));
}

}  // namespace lastmove

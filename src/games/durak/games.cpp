#include "games/durak/durak.hpp"
#include "games/durak/explain.hpp"
#include "games/durak/house_rules.hpp"
#include "games/game.hpp"

namespace lastmove {
namespace {

Setting attack_only_setting() {
    return {.name = "attack-only",
            .help = "The leader must win before the other starts a round",
            .option = "--attack-only",
            .change_board = [](Position& position, std::string_view value) {
                if (parse_flag("attack-only", value)) position.game = "durak-attack-only";
            }};
}

template <durak::Goal Aim>
Game durak_game(const char* name, const char* summary) {
    Game game{.name = name,
              .summary = summary,
              .tuned_solver = "durak",
              .board = Board::cards,
              .settings = house_rules(),
              .start = durak::start_durak<Aim>,
              .split_moves = durak::split_line,
              .comment = durak::comment_on_hands};
    if (Aim != durak::Goal::force_take) game.settings.push_back(attack_only_setting());
    return game;
}

}  // namespace

void add_durak_games(std::vector<Game>& list) {
    using durak::Goal;
    list.push_back(
        durak_game<Goal::whole_game>("durak", "two-player durak with open cards: go out first"));
    list.push_back(durak_game<Goal::force_take>(
        "durak-defence", "one round of durak, which the attacker wins by forcing a take"));
    list.push_back(durak_game<Goal::attack_only>(
        "durak-attack-only", "durak that the leader must win before the other starts a round"));
}

}  // namespace lastmove

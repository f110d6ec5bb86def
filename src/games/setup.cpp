#include "games/setup.hpp"

#include "base/text.hpp"
#include "core/names.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"

namespace lastmove {

bool Setup::is_on(const std::string& flag) const {
    return settings.contains(flag) && parse_flag(flag, settings.at(flag));
}

void Setup::check(const Game* game) const {
    if (places_tokens && game != nullptr && game->tokens == 0 &&
        game->setting("tokens") != nullptr) {
        throw InputError(game->name +
                         " declares 'tokens' itself, so its starts are given by --set");
    }
    for (const auto& [name, text] : settings) {
        const Setting& setting = setting_named(game, name);
        const bool of_numbers =
            setting.is_scalar() || setting.kind == Setting::Kind::number_per_vertex;
        const bool changes_nothing =
            of_numbers && setting.is_default(setting.parse_numbers(text)) && !setting.change_board;
        // A bare graph can carry numbers, but only a game gives meaning to the rest.
        const bool applies =
            game != nullptr ? game->setting(name) != nullptr : of_numbers && !setting.change_board;
        if (applies || changes_nothing) continue;
        throw InputError(setting.option_name() + " does not apply to " +
                         (game != nullptr ? game->name : "a graph that has no game"));
    }
}

void Setup::apply(Position& position) const {
    position.misere |= misere;
    if (!settings.empty()) {
        const Game* const game = find_game_of(position);
        check(game);
        for (const Setting& setting : game != nullptr ? game->settings : standard_settings()) {
            const auto typed = settings.find(setting.name);
            if (typed == settings.end()) continue;
            if (setting.change_board) {
                setting.change_board(position, typed->second);
                continue;
            }
            if (!setting.is_scalar()) build_family(position);
            SettingValue& value = position.settings[setting.name];
            value = setting.parse(typed->second, position.graph);
            if (setting.is_default(value)) position.settings.erase(setting.name);
        }
    }
    if (after.empty()) return;
    for (Move& move : split_moves(position, after)) position.after.push_back(std::move(move));
}

std::vector<Move> split_moves(const Position& position, std::string_view line) {
    const Game& game = game_of(position);
    if (game.split_moves == nullptr || trimmed(line).starts_with('[')) return split_list(line);
    return game.split_moves(position, line);
}

}  // namespace lastmove

#include "games/game.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "games/library.hpp"
#include "lastmove/error.hpp"

namespace lastmove {

namespace {

const Setting* find_among(const std::vector<Setting>& settings, std::string_view name) {
    const auto found = std::ranges::find(settings, name, &Setting::name);
    return found == settings.end() ? nullptr : &*found;
}

struct Registry {
    Registry() {
        std::vector<Game> list;
        add_placement_games(list);
        add_geography_games(list);
        add_edge_geography_games(list);
        add_durak_games(list);
        add_qbf_games(list);
        for (Game& game : list) add(std::move(game));
    }

    const Game& add(Game game) {
        for (const Setting& setting : game.settings) {
            const bool is_standard = setting.own_key || !setting.option.empty();
            if (is_standard && find_among(standard, setting.name) == nullptr) {
                standard.push_back(setting);
            }
        }
        return games.emplace_back(std::move(game));
    }

    std::deque<Game> games;
    std::vector<Setting> standard;
};

Registry& registry() {
    static Registry only;
    return only;
}

}  // namespace

const Setting* Game::setting(std::string_view setting_name) const {
    return find_among(settings, setting_name);
}

bool Game::lacks_setting(const Position& position) const {
    return std::ranges::any_of(settings, [&](const Setting& each) {
        return each.required && position.settings.value(each.name).empty();
    });
}

const std::deque<Game>& games() { return registry().games; }

std::vector<const Game*> games_with_library() {
    std::vector<const Game*> all;
    for (const Game& game : games()) all.push_back(&game);
    for (const LibraryFile& file : library_files()) all.push_back(find_library_game(file.name));
    return all;
}

const Game& register_game(Game game) {
    if (game.name.empty() || find_game(game.name) != nullptr) {
        throw InputError("a new game needs a name of its own, not " + in_quotes(game.name));
    }
    return registry().add(std::move(game));
}

std::shared_ptr<const Game> unregistered(Game game) {
    auto shared = std::make_shared<Game>(std::move(game));
    shared->self = shared;
    return shared;
}

const Game* find_game(std::string_view name) {
    for (const Game& game : games()) {
        if (game.name == name || (!name.empty() && game.alias == name)) return &game;
    }
    return find_library_game(name);
}

std::string game_suggestion(std::string_view typed) {
    std::vector<std::string_view> names;
    for (const Game& game : games()) {
        names.push_back(game.name);
        if (!game.alias.empty()) names.push_back(game.alias);
    }
    for (const LibraryFile& file : library_files()) names.push_back(file.name);
    return suggestion(typed, names);
}

const Game& game_named(std::string_view name) {
    if (const Game* const game = find_game(name)) return *game;
    if (name.empty()) {
        throw InputError("no game is named: put one before the input (see 'lastmove list games')");
    }
    const std::string hint = game_suggestion(name);
    throw InputError("there is no game " + in_quotes(name) +
                     (hint.empty() ? " (see 'lastmove list games')" : hint));
}

std::vector<const Game*> games_named(const std::vector<std::string_view>& names) {
    std::vector<const Game*> named;
    named.reserve(names.size());
    for (const std::string_view name : names) named.push_back(&game_named(name));
    return named;
}

Position blank_position(const Game& game) {
    Position position;
    set_game(position, game);
    return position;
}

const Game& default_game(Board board) { return *std::ranges::find(games(), board, &Game::board); }

const Game& game_with_setting(std::string_view name) {
    for (const Game& game : games()) {
        if (game.setting(name) != nullptr) return game;
    }
    throw InputError("no game has the setting " + in_quotes(name));
}

const std::vector<Setting>& standard_settings() { return registry().standard; }

const Setting* find_setting(const Game* game, std::string_view name) {
    const Setting* const own = game != nullptr ? game->setting(name) : nullptr;
    return own != nullptr ? own : find_among(standard_settings(), name);
}

const Setting& setting_named(const Game* game, std::string_view name) {
    if (const Setting* const setting = find_setting(game, name)) return *setting;
    std::vector<std::string_view> names;
    for (const Setting& setting : game != nullptr ? game->settings : standard_settings()) {
        names.push_back(setting.name);
    }
    throw InputError((game != nullptr ? game->name : "a graph") + " has no setting " +
                     in_quotes(name) + suggestion(name, names));
}

}  // namespace lastmove

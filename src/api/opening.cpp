// From what is typed, pasted or dropped, and the rules that are set beside it, to a position.
#include <fmt/core.h>

#include "api/board_json.hpp"
#include "api/catalog.hpp"
#include "base/text.hpp"
#include "formats/source.hpp"
#include "games/library.hpp"
#include "games/prepare.hpp"
#include "games/setup.hpp"
#include "lastmove/error.hpp"

namespace lastmove::api {
namespace {

/// A file that is not plain text comes in base 64.
std::string content_in(const Json& request) {
    // Text that is typed, unlike a file, needs no last line end.
    const char* const end = request.value("name", "").empty() ? "\n" : "";
    if (!request.contains("bytes")) return request.at("text").get<std::string>() + end;
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::uint32_t bits = 0;
    int held = 0;
    for (const char digit : request["bytes"].get<std::string>()) {
        if (digit == '=') break;
        const std::size_t value = digits.find(digit);
        if (value == digits.npos) throw InputError("the request's bytes are not in base 64");
        bits = bits << 6 | value;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes += static_cast<char>(bits >> held);
    }
    return bytes;
}

/// The name serves only to tell the format and in messages: no file is opened.
Position first_position(const Json& request, const Game* game, bool directed,
                        std::vector<std::string>& notes) {
    notes.clear();
    const auto source = text_source(content_in(request), request.value("name", ""),
                                    {.game = game != nullptr ? game->name : "",
                                     .definition = game != nullptr ? game->self.lock() : nullptr,
                                     .format = request.value("format", ""),
                                     .directed = directed,
                                     .most_bytes = 100'000'000,
                                     .defer_families = true,
                                     .warn = [&](const auto& note) { notes.push_back(note); }});
    std::optional<Position> position = source->next();
    if (!position) throw InputError("there is no position in this text");
    check_fits_page(*position);
    try {
        if (source->next()) notes.emplace_back("only the first position is shown");
    } catch (const InputError& error) {
        notes.emplace_back(error.what());
    }
    return *std::move(position);
}

/// A field that is empty, or that belongs to another game, sets nothing.
Setup setup_in(const Json& rules, const Game& game) {
    Setup setup{.misere = !game.misere && rules.value("misere", false)};
    const Json fields = rules.value("settings", Json::object());
    for (const Setting& setting : game.settings) {
        const std::string typed(trimmed(fields.value(field_key(setting), "")));
        if (setting.is_typed() && !typed.empty()) setup.settings[setting.name] = typed;
    }
    return setup;
}

/// Keeps the board of a position, and puts it under another game and rules.
Position under_rules(Position read, const Game& game, const Json& rules) {
    set_game(read, game);
    if (game.board != Board::graph) return read;
    Position position{.name = std::move(read.name),
                      .graph = std::move(read.graph),
                      .family = std::move(read.family)};
    set_game(position, game);
    for (const Setting& setting : game.settings) {
        if (setting.is_typed() || !read.settings.contains(setting.name)) continue;
        position.settings[setting.name] = std::move(read.settings[setting.name]);
    }
    build_family(position);
    setup_in(rules, game).apply(position);
    // Tokens that a game cannot begin without start on the first vertex and the last.
    if (game.tokens > 0 && game.lacks_setting(position) && position.graph.vertices > 0) {
        position.settings["tokens"] = {0, position.graph.vertices - 1};
        position.settings["tokens"].numbers.resize(game.tokens);
    }
    return position;
}

/// As the page's fields show them.
Json rules_json(const Position& position) {
    Json rules{{"misere", position.misere},
               {"directed", position.graph.directed},
               {"settings", Json::object()}};
    for (const Setting& setting : game_of(position).settings) {
        if (!setting.is_typed()) continue;
        rules["settings"][field_key(setting)] =
            setting.spell(position.settings.value(setting.name), position.graph);
    }
    return rules;
}

}  // namespace

Json open_input(const Json& request, const Asker& /*asker*/) {
    const std::string text = request.value("written", "");
    const std::shared_ptr<const Game> written = text.empty() ? nullptr : game_with_rules(text);
    const Game& game = written ? *written : game_named(request.at("game").get<std::string>());
    const Json rules = request.value("rules", Json::object());
    const bool directed = game.direction == Direction::either && rules.value("directed", false);
    std::vector<std::string> notes;
    Position position = first_position(request, nullptr, directed, notes);
    // Input that names its game brings its own rules, until the user sets others.
    const bool names_game = !position.game.empty();
    // Typed hands are read as durak, but serve each of its variants.
    const bool is_variant = !position.definition &&
                            position.game == default_game(Board::cards).name &&
                            game.board == Board::cards;
    const bool adopted = names_game && !is_variant && request.value("adopt", false);
    if (!adopted) {
        // Reading it for the game gives its edges a direction, or says why it does not fit.
        if (!names_game || game_of(position).board != game.board) {
            position = first_position(request, &game, directed, notes);
        }
        position = under_rules(std::move(position), game, rules);
    }
    position = prepared(std::move(position));
    Json answer = position_json(position, request.value("layout", true), std::move(notes));
    if (adopted) answer["rules"] = rules_json(position);
    if (position.definition) answer["written"] = game_json(*position.definition);
    return answer;
}

}  // namespace lastmove::api

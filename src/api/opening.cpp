// From what is typed, pasted or dropped, and the rules that are set beside it, to a position.
#include <fmt/core.h>

#include <algorithm>

#include "api/board_json.hpp"
#include "core/names.hpp"
#include "core/text.hpp"
#include "formats/families.hpp"
#include "formats/source.hpp"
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
Position first_position(const Json& request, const std::string& game, bool directed,
                        std::vector<std::string>& notes) {
    notes.clear();
    const auto source = text_source(content_in(request), request.value("name", ""),
                                    {.game = game,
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

Setup setup_in(const Json& rules, const Game& game) {
    const auto typed = [&](const char* key) {
        return game.has_key(key) ? std::string(trimmed(rules.value(key, ""))) : "";
    };
    Setup setup{.misere = !game.misere && rules.value("misere", false),
                .distinct = game.has_key("distinct") && rules.value("distinct", false)};
    if (game.has_key("mover")) setup.mover = rules.value("mover", 0);
    if (!typed("tokens").empty()) setup.start = split_list(typed("tokens"));
    if (!typed("chosen").empty()) setup.chosen = split_list(typed("chosen"));
    if (!typed("heights").empty()) setup.heights = parse_heights(typed("heights"));
    return setup;
}

/// Keeps the board of a position, and puts it under another game and rules.
Position under_rules(Position read, const Game& game, const Json& rules) {
    if (game.board != Board::graph) return read;
    Position position{.game = std::string(game.name),
                      .name = std::move(read.name),
                      .graph = std::move(read.graph),
                      .family = std::move(read.family)};
    if (game.has_key("words")) position.words = std::move(read.words);
    build_family(position);
    setup_in(rules, game).apply(position);
    // Vertex geography cannot begin without its tokens.
    if (game.has_key("heights") && position.tokens.empty() && position.graph.vertices > 0) {
        position.tokens = {0, position.graph.vertices - 1};
        position.tokens.resize(game.tokens);
    }
    return position;
}

/// As the page's fields show them.
Json rules_json(const Position& position) {
    const VertexNames names(position.graph);
    const auto list = [](const auto& items, auto spell) {
        std::vector<std::string> parts(items.size());
        std::transform(items.begin(), items.end(), parts.begin(), spell);
        return joined(parts, ", ");
    };
    const auto name = [&](Vertex vertex) { return names.spell(vertex); };
    return {{"misere", position.misere},
            {"distinct", position.distinct},
            {"directed", position.graph.directed},
            {"mover", position.mover},
            {"tokens", list(position.tokens, name)},
            {"chosen", list(position.chosen, name)},
            {"heights", list(position.heights, [](int height) { return std::to_string(height); })}};
}

}  // namespace

Json open_input(const Json& request, const Asker& /*asker*/) {
    const Game& game = game_named(request.at("game").get<std::string>());
    const Json rules = request.value("rules", Json::object());
    const bool directed = game.has_key("directed") && rules.value("directed", false);
    std::vector<std::string> notes;
    Position position = first_position(request, "", directed, notes);
    // Input that names its game brings its own rules, until the user sets others.
    const bool names_game = !position.game.empty();
    // Typed hands are read as durak, but serve each of its variants.
    const bool is_variant = position.game == "durak" && game.board == Board::cards;
    const bool adopted = names_game && !is_variant && request.value("adopt", false);
    if (!adopted) {
        // Reading it for the game gives its edges a direction, or says why it does not fit.
        if (!names_game || game_named(position.game).board != game.board) {
            position = first_position(request, std::string(game.name), directed, notes);
        }
        position.game = game.name;
        position = under_rules(std::move(position), game, rules);
    }
    position = prepared(std::move(position));
    Json answer = position_json(position, request.value("layout", true), std::move(notes));
    if (adopted) answer["rules"] = rules_json(position);
    return answer;
}

}  // namespace lastmove::api

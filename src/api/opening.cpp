// From what is typed, pasted or dropped, and the rules that are set beside it, to a position.
#include <utility>

#include "api/board_json.hpp"
#include "api/catalog.hpp"
#include "base/text.hpp"
#include "core/families.hpp"
#include "core/names.hpp"
#include "formats/source.hpp"
#include "formats/text/typography.hpp"
#include "games/library.hpp"
#include "games/prepare.hpp"
#include "games/setup.hpp"
#include "lastmove/error.hpp"

namespace lastmove::api {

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

namespace {

/// Whether typed text is meant as a family, if perhaps mistyped. Detection would take
/// "peterson:5,2" or "queens 8" for an edge list of one edge.
bool means_family(std::string_view text) {
    const std::string line = io::in_lower_case(trimmed(first_line(trimmed(text)).text));
    const std::size_t end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
    if (end == line.npos || end < 3) return false;
    const std::string_view rest = trimmed(std::string_view(line).substr(end));
    const bool alone = trimmed(text).find('\n') == text.npos;
    const bool has_mark = rest.starts_with(':') || rest.starts_with('(');
    if (alone && has_mark) return true;
    std::vector<std::string_view> names;
    for (const FamilyInfo& family : families()) names.push_back(family.name);
    return (alone || has_mark) && rest.find_first_not_of("0123456789x:;,.-=_() ") == rest.npos &&
           !suggestion(line.substr(0, end), names).empty();
}

/// The request's "reading" has a text for each option that is set; a choice is "yes" or "no".
ReadOptions reading_in(const Json& request, const Game& game) {
    const Json fields = request.value("reading", Json::object());
    const auto text = [&](const char* key) { return std::string(trimmed(fields.value(key, ""))); };
    const auto choice = [&](const char* key) {
        return text(key).empty() ? std::nullopt : std::optional(text(key) == "yes");
    };
    ReadOptions options{.format = request.value("format", ""),
                        .encoding = request.contains("bytes") ? text("encoding") : "",
                        .directed = game.direction != Direction::undirected &&
                                    request.value("rules", Json::object()).value("directed", false),
                        .heights_attribute = text("heights_attribute"),
                        .names_attribute = text("names_attribute"),
                        .keep_accents = choice("keep_accents") == true,
                        .header = choice("header"),
                        .columns = split_list(text("columns")),
                        .merge_reversed = choice("merge_reversed"),
                        .merge_names = choice("merge_names"),
                        .count_weights = choice("count_weights"),
                        .split_edges = choice("split_edges") == true,
                        .ignore_counts = choice("ignore_counts") == true,
                        .most_bytes = 100'000'000,
                        .defer_families = true};
    const bool typed = request.value("name", "").empty() && game.board == Board::graph;
    if (typed && options.format.empty() && means_family(request.value("text", ""))) {
        options.format = "families";
    }
    return options;
}

/// The name serves only to tell the format and in messages: no file is opened.
Position first_position(const Json& request, ReadOptions options, std::vector<std::string>& notes) {
    notes.clear();
    options.warn = [&](const std::string& note) { notes.push_back(note); };
    const auto source = text_source(content_in(request), request.value("name", ""), options);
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

/// Keeps the board of a position, and puts it under another game and rules. The settings that the
/// input gives hold where the fields are empty, unless they were given for another game.
Position under_rules(Position read, const Game& game, const Json& rules) {
    const bool same_game = read.game == game.name;
    set_game(read, game);
    if (game.board != Board::graph) return read;
    Position position{.name = std::move(read.name),
                      .graph = std::move(read.graph),
                      .family = std::move(read.family)};
    set_game(position, game);
    for (const Setting& setting : game.settings) {
        if ((setting.is_typed() && !same_game) || !read.settings.contains(setting.name)) continue;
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

/// Why the game cannot start under these rules; empty if it can.
std::string fault_under(const Position& read, const Game& game, const Json& rules) {
    try {
        start(under_rules(read, game, rules));
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

/// A fault is that of the first setting without which it would not be the same.
void check_settings(const Position& read, const Game& game, const Json& rules) {
    const std::string fault = fault_under(read, game, rules);
    if (fault.empty()) return;
    for (const Setting& setting : game.settings) {
        Json others = rules;
        others["settings"][field_key(setting)] = "";
        if (fault_under(read, game, others) == fault) continue;
        throw InputError(fault, "field " + field_key(setting));
    }
}

/// The position as the input gives it, if it names a game.
std::optional<Position> with_own_game(const Json& request, const ReadOptions& options,
                                      std::vector<std::string>& notes) {
    try {
        Position position = first_position(request, options, notes);
        if (!position.game.empty()) return position;
    } catch (const InputError&) {
        // Reading it for the chosen game may settle what is ambiguous, or else says what is wrong.
    }
    return std::nullopt;
}

/// The game, rules and moves that an input brings with it, as a text to compare.
std::string rules_brought(const Position& position) {
    Json settings;
    for (const auto& [name, value] : position.settings) settings[name] = value.numbers;
    return Json::array(
               {position.game, game_of(position).rules, position.misere, settings, position.after})
        .dump();
}

}  // namespace

Json open_input(const Json& request, const Asker& /*asker*/) {
    const std::string text = request.value("written", "");
    const std::shared_ptr<const Game> written = text.empty() ? nullptr : game_with_rules(text);
    const Game& game = written ? *written : game_named(request.at("game").get<std::string>());
    const Json rules = request.value("rules", Json::object());
    ReadOptions options = reading_in(request, game);
    std::vector<std::string> notes;
    std::optional<Position> read = with_own_game(request, options, notes);
    // Typed hands are read as durak, but serve each of its variants.
    bool brings_rules = read && (read->definition || game.board != Board::cards ||
                                 read->game != default_game(Board::cards).name);
    const auto read_for_game = [&] {
        set_game(options, game);
        return first_position(request, options, notes);
    };
    if (!read) {
        read = read_for_game();
        brings_rules = read->misere || !read->after.empty();
    }
    // Rules that the input brings take the place of the user's, unless it has brought them before.
    const std::string brought = brings_rules ? rules_brought(*read) : "";
    const bool adopted =
        brings_rules && request.value("adopt", false) && brought != request.value("brought", "");
    // Its moves hold as long as its game does.
    const bool keeps_moves = adopted || (request.value("adopt", false) && read->game == game.name);
    std::vector<Move> moves = std::exchange(read->after, {});
    if (!adopted) {
        if (game_of(*read).board != game.board) read = read_for_game();
        check_settings(*read, game, rules);
        read = under_rules(*std::move(read), game, rules);
    } else if (game_of(*read).lacks_setting(*read)) {
        read = under_rules(*read, game_of(*read), {{"misere", read->misere}});
    }
    if (keeps_moves) read->after = std::move(moves);
    build_family(*read);
    const Json listed{{"directed", read->graph.directed}, {"edges", read->graph.edges.size()}};
    const Position position = prepared(*std::move(read));
    Json answer = position_json(position, request.value("layout", true), std::move(notes));
    answer.update({{"rules", rules_json(position)},
                   {"adopted", adopted},
                   {"brought", brought},
                   {"listed", listed}});
    if (position.definition) answer["written"] = game_json(*position.definition);
    return answer;
}

}  // namespace lastmove::api

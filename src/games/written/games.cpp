// Makes a Game of rules: each declared name is a setting.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "games/game.hpp"
#include "games/written/settings.hpp"

namespace lastmove {
namespace written {
namespace {

using SharedRules = std::shared_ptr<const Rules>;

bool declares(const Rules& rules, std::string_view name) {
    return std::ranges::count(rules.variables, name, &Variable::name) > 0;
}

/// Those that "tokens" places. Where the rules take that name for themselves, it places none.
int placed_tokens(const Rules& rules) {
    if (declares(rules, "tokens")) return 0;
    return static_cast<int>(
        std::ranges::count(rules.variables, Variable::Kind::token, &Variable::kind));
}

Setting setting_of(const Variable& variable) {
    Setting setting{.name = variable.name, .kind = Setting::Kind::number, .usual = std::nullopt};
    if (variable.type() == Type::vertices) setting.kind = Setting::Kind::vertex_set;
    if (variable.type() == Type::edges) setting.kind = Setting::Kind::edge_set;
    if (variable.kind == Variable::Kind::numbers) {
        setting.kind = Setting::Kind::number_per_vertex;
        setting.least = 0;
        setting.most = UINT8_MAX;
    }
    return setting;
}

std::vector<Setting> settings_of(const Rules& rules) {
    std::vector<Setting> settings;
    if (placed_tokens(rules) > 0) settings.push_back(tokens_setting());
    for (const Variable& variable : rules.variables) {
        if (rules.uses_columns && variable.name == columns_setting().name) {
            throw rules.error(variable.span,
                              "beside 'horizontal' or 'vertical', 'columns' is the "
                              "width of the board; choose another name");
        }
        settings.push_back(setting_of(variable));
    }
    if (rules.uses_columns) settings.push_back(columns_setting());
    settings.push_back(mover_setting());
    settings.back().label = "Right starts";
    return settings;
}

std::unique_ptr<State> start_of(const SharedRules& rules, const Position& position) {
    if (std::ranges::any_of(position.graph.edges, [](Edge edge) { return edge.length > 1; }))
        throw InputError("a path [from,to,length] is for edge geography, not for " + rules->name);
    const auto columns =
        static_cast<Vertex>(rules->uses_columns ? position.settings.number("columns") : 0);
    if (rules->uses_columns && columns == 0) {
        throw InputError(
            rules->name +
            " has horizontal and vertical edges, so it needs a family that is a board, "
            "such as grid:3x4, or the setting 'columns'");
    }
    return std::make_unique<WrittenState>(
        std::make_shared<const Instance>(
            Instance{rules, GraphBoard(position.graph, columns, rules->uses_edges), position.misere,
                     first_side(position)}),
        starts_in(*rules, position.settings));
}

bool every_move_is_one(const Rules& rules, Type type) {
    return std::ranges::all_of(rules.moves, [&](const MoveLine& line) {
        return line.label.empty() && line.picks.size() == 1 && line.picks[0].type() == type;
    });
}

/// The comment that the text begins with.
std::string summary_of(std::string_view text) {
    return text.starts_with('#') ? printable(trimmed(first_line(text.substr(1)).text)) : "";
}

Game game_from(const SharedRules& rules) {
    Game game{
        .name = rules->name,
        .summary = summary_of(rules->text),
        .rules = rules->text,
        .tuned_solver = "written",
        .direction = rules->directed ? Direction::directed : Direction::undirected,
        .settings = settings_of(*rules),
        .impartial = rules->is_impartial(),
        .may_draw = rules->finish == Finish::draw,
        .lacks_values =
            rules->is_plain()
                ? ""
                : "its rules have an ending or 'otherwise', so it is not won by the last move",
        .for_score = rules->is_for_score(),
        .multigraph = true,
        .plays_edges = every_move_is_one(*rules, Type::edges),
        .ignores_repeats = !rules->uses_edges,
        .tokens = placed_tokens(*rules),
        .start = [rules](const Position& position) { return start_of(rules, position); }};
    game.compound_moves = !game.plays_edges && !every_move_is_one(*rules, Type::vertices);
    if (rules->finish != Finish::last_move) game.misere = false;
    game.allows_start = [](const Position& /*board*/, const std::vector<Vertex>& tokens) {
        return std::set(tokens.begin(), tokens.end()).size() == tokens.size();
    };
    return game;
}

}  // namespace

std::vector<GivenStart> starts_in(const Rules& rules, const Settings& settings) {
    const int tokens = placed_tokens(rules);
    const auto places = tokens > 0 ? settings.numbers("tokens") : std::vector<std::int64_t>{};
    if (std::ssize(places) > tokens) {
        throw InputError(fmt::format("{} has {} token{}, not {}", rules.name, tokens,
                                     tokens == 1 ? "" : "s", places.size()));
    }
    auto place = places.begin();
    std::vector<GivenStart> starts;
    for (const Variable& variable : rules.variables) {
        GivenStart& start = starts.emplace_back();
        if (settings.contains(variable.name)) start = settings.numbers(variable.name);
        if (variable.kind != Variable::Kind::token || place == places.end()) continue;
        if (start) throw InputError("the token " + in_quotes(variable.name) + " is placed twice");
        start = std::vector{*place++};
    }
    return starts;
}

Side first_side(const Position& position) {
    return position.settings.flag("mover") ? Side::right : Side::left;
}

}  // namespace written

std::shared_ptr<const Game> written_game(std::string text, std::string file) {
    return unregistered(written::game_from(std::make_shared<const written::Rules>(
        written::read_rules(std::move(text), std::move(file)))));
}

}  // namespace lastmove

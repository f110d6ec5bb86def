#include "games/prepare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "core/families.hpp"
#include "core/graph.hpp"
#include "lastmove/error.hpp"
#include "platform/budget.hpp"

namespace lastmove {
namespace {

void check_board(const Game& game, const Position& position) {
    const auto refuse_if = [&](bool given, Board board, std::string_view what) {
        if (given && game.board != board) {
            throw InputError(fmt::format("{} is not played on {}", game.name, what));
        }
    };
    refuse_if(position.graph != Graph{} || !position.family.empty(), Board::graph, "a graph");
    refuse_if(position.deal != Deal{}, Board::cards, "cards");
    refuse_if(position.formula != Formula{}, Board::formula, "a formula");
}

void check_keys(const Game& game, const Position& position) {
    for (const auto& [name, value] : position.settings) {
        const Setting* const setting = game.setting(name);
        if (setting == nullptr || setting->change_board) {
            throw InputError(fmt::format("'{}' does not apply to {}", name, game.name));
        }
    }
    if (position.misere && (game.board != Board::graph || !game.misere.value_or(true))) {
        throw InputError(fmt::format("{} has no misere play", game.name));
    }
}

void check_graph(const Game& game, const Graph& graph) {
    validate(graph);
    if (graph.directed && game.direction == Direction::undirected) {
        throw InputError(
            fmt::format("{} is played on undirected graphs, and this one is directed", game.name));
    }
    for (const Edge& edge : graph.edges) {
        if (edge.length > 1 && !game.multigraph) {
            throw InputError(fmt::format("the path [{},{},{}] is for edge geography, not for {}",
                                         edge.from, edge.to, edge.length, game.name));
        }
    }
}

}  // namespace

void drop_default_settings(Position& position) {
    for (auto next = position.settings.begin(); next != position.settings.end();) {
        const auto& [name, value] = *next++;
        const Setting& setting = setting_named(find_game_of(position), name);
        if (setting.is_default(value)) position.settings.erase(setting.name);
    }
}

void check_setting_values(const Position& position) {
    for (const auto& [name, value] : position.settings) {
        const Setting& setting = setting_named(find_game_of(position), name);
        if (!setting.is_default(value)) setting.check(value, position.graph);
    }
}

std::vector<std::pair<std::string, std::vector<std::int64_t>>> vertex_numbers_of(
    const Position& position) {
    std::vector<std::pair<std::string, std::vector<std::int64_t>>> found;
    for (const auto& [name, value] : position.settings) {
        const Setting::Kind kind = setting_named(find_game_of(position), name).kind;
        if (kind == Setting::Kind::number_per_vertex && !value.empty())
            found.emplace_back(name, value.numbers);
    }
    return found;
}

void make_arcs(Position& position) {
    Graph& graph = position.graph;
    const std::size_t count = graph.edges.size();
    edge_limit.check(2 * count);
    graph.edges.reserve(2 * count);
    std::vector<std::uint32_t> reverse(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Edge edge = graph.edges[i];
        if (edge.from == edge.to) continue;
        reverse[i] = graph.edges.size();
        graph.edges.push_back({edge.to, edge.from, edge.length});
    }
    graph.directed = true;
    for (const Setting& setting : game_of(position).settings) {
        if (!position.settings.contains(setting.name)) continue;
        SettingValue& value = position.settings[setting.name];
        if (setting.kind == Setting::Kind::edge_set) {
            for (const std::int64_t edge : std::vector(value.numbers)) {
                if (reverse[edge] != 0) value.numbers.push_back(reverse[edge]);
            }
        } else if (setting.kind == Setting::Kind::text_per_edge && !value.empty()) {
            for (std::size_t i = 0; i < count; ++i) {
                if (reverse[i] != 0) value.texts.push_back(value.texts[i]);
            }
        }
    }
}

void build_family(Position& position) {
    if (position.family.empty()) return;
    const Family family = parse_family(position.family);
    position.graph = build(family);
    position.family.clear();
    const Game* const game = find_game_of(position);
    const Setting* const columns = game != nullptr ? game->setting("columns") : nullptr;
    if (columns == nullptr || !columns->own_key || position.settings.contains("columns")) return;
    const FamilyInfo& info = *std::ranges::find(families(), family.name, &FamilyInfo::name);
    if (info.parameters.find('x') != std::string_view::npos && family.numbers[1] > 0)
        position.settings["columns"] = static_cast<std::int64_t>(family.numbers[1]);
}

Position with_checked_keys(Position position) {
    const Game& game = game_of(position);
    set_game(position, game);
    check_board(game, position);
    drop_default_settings(position);
    check_keys(game, position);
    position.misere = game.misere.value_or(position.misere);
    return position;
}

Position prepared(Position position) {
    position = with_checked_keys(std::move(position));
    build_family(position);
    const Game& game = game_of(position);
    if (game.board == Board::graph) check_graph(game, position.graph);
    check_setting_values(position);
    if (game.direction == Direction::directed && !position.graph.directed) make_arcs(position);
    return position;
}

std::unique_ptr<State> start_prepared(const Game& game, const Position& position) {
    auto state = game.start(position);
    for (std::size_t i = 0; i < position.after.size(); ++i) {
        count_work(1024);
        try {
            state->play(position.after[i]);
        } catch (const InputError& error) {
            throw InputError(
                fmt::format("move {}, {}: {}", i + 1, in_quotes(position.after[i]), error.cause()));
        }
    }
    return state;
}

std::unique_ptr<State> start(const Position& position) {
    return start_prepared(game_of(position), prepared(position));
}

}  // namespace lastmove

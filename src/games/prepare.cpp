#include "games/prepare.hpp"

#include <fmt/core.h>

#include "core/graph.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "formats/families.hpp"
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
    const std::pair<std::string_view, bool> given[] = {
        {"chosen", !position.chosen.empty()},   {"tokens", !position.tokens.empty()},
        {"heights", !position.heights.empty()}, {"mover", position.mover != 0},
        {"distinct", position.distinct},        {"words", !position.words.empty()}};
    for (const auto& [key, is_given] : given) {
        if (is_given && !game.has_key(key)) {
            throw InputError(fmt::format("'{}' does not apply to {}", key, game.name));
        }
    }
    if (position.mover != 0 && position.mover != 1) {
        throw InputError(fmt::format("the mover is 0 or 1, not {}", position.mover));
    }
    if (position.misere && (game.board != Board::graph || !game.misere.value_or(true))) {
        throw InputError(fmt::format("{} has no misere play", game.name));
    }
}

void fit_graph(const Game& game, Graph& graph) {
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
    if (!graph.directed && game.direction == Direction::directed) {
        const std::size_t count = graph.edges.size();
        edge_limit.check(2 * count);
        graph.edges.reserve(2 * count);
        for (std::size_t i = 0; i < count; ++i) {
            const Edge edge = graph.edges[i];
            if (edge.from != edge.to) graph.edges.push_back({edge.to, edge.from});
        }
        graph.directed = true;
    }
}

}  // namespace

Position with_checked_keys(Position position) {
    const Game& game = game_named(position.game);
    position.game = game.name;
    check_board(game, position);
    check_keys(game, position);
    position.misere = game.misere.value_or(position.misere);
    return position;
}

Position prepared(Position position) {
    position = with_checked_keys(std::move(position));
    build_family(position);
    const Game& game = game_named(position.game);
    if (game.board == Board::graph) fit_graph(game, position.graph);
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
    return start_prepared(game_named(position.game), prepared(position));
}

}  // namespace lastmove

#include "api/board_json.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/text.hpp"
#include "core/card_names.hpp"
#include "core/families.hpp"
#include "core/formula.hpp"
#include "core/names.hpp"
#include "draw/diagram.hpp"
#include "draw/layout.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"

namespace lastmove::api {
namespace {

constexpr std::uint64_t most_items = 2'000;
constexpr std::uint64_t most_edges = 20'000;

void check_count(std::uint64_t count, std::uint64_t most, std::string_view unit) {
    if (count <= most) return;
    throw LimitError(
        fmt::format("the page shows up to {} {}, and this has {}; the command line "
                    "takes larger positions",
                    with_commas(most), unit, with_commas(count)));
}

/// Where Graphviz is missing or slow, the vertices stand in a circle.
VertexLayout layout_in_time(const Position& position, std::vector<std::string>& notes) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point due = Clock::now() + std::chrono::seconds(8);
    try {
        return layout_of(position, [due] { return Clock::now() > due; });
    } catch (const Error& error) {
        notes.push_back(fmt::format("drawn in a circle: {}", error.what()));
    }
    VertexLayout circle;
    for (Vertex vertex = 0; vertex < position.graph.vertices; ++vertex) {
        const double angle = 2 * std::numbers::pi * vertex / position.graph.vertices;
        circle.points.push_back({std::sin(angle), -std::cos(angle)});
    }
    return circle;
}

Json graph_json(const Position& position, const State& state, const VertexLayout& layout) {
    const Graph& graph = position.graph;
    const VertexNames names(graph);
    // Squares have no edges to click.
    const bool squares = layout.squares && !drawing::plays_edges(position, state);
    Json board{{"kind", "graph"},    {"directed", graph.directed}, {"columns", layout.columns},
               {"squares", squares}, {"vertices", Json::array()},  {"edges", Json::array()}};
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        const auto point = layout.points.empty() ? Point{} : layout.points[vertex];
        board["vertices"].push_back(
            {{"label", graph.labels.empty() ? std::to_string(vertex) : graph.labels[vertex]},
             {"spelt", names.spell(vertex)},
             {"role", graph.roles.empty() ? "" : graph.roles[vertex]},
             {"x", point.x},
             {"y", point.y}});
    }
    const std::vector<std::string> texts = drawing::edge_texts(position);
    for (std::size_t index = 0; index < graph.edges.size(); ++index) {
        const Edge& edge = graph.edges[index];
        Json entry{{"from", edge.from}, {"to", edge.to}, {"length", edge.length}};
        if (index < texts.size()) entry["word"] = texts[index];
        board["edges"].push_back(std::move(entry));
    }
    return board;
}

Json cards_json(const Deal& deal) {
    const CardNames names(deal);
    const std::vector<Card> cards = all_cards(deal);
    Json board{{"kind", "cards"},
               {"trump", deal.trump ? Json(*deal.trump) : Json()},
               {"playing", names.playing()},
               {"cards", Json::array()}};
    for (std::size_t id = 0; id < cards.size(); ++id) {
        const Card card = cards[id];
        board["cards"].push_back({{"suit", card.suit},
                                  {"rank", card.rank},
                                  {"spelt", names.spell(card)},
                                  {"suit_name", names.suit(card.suit)},
                                  {"role", deal.roles.empty() ? "" : deal.roles[id]}});
    }
    return board;
}

}  // namespace

void check_fits_page(const Position& position) {
    const FamilySize size = position.family.empty()
                                ? FamilySize{position.graph.vertices, position.graph.edges.size()}
                                : size_of(parse_family(position.family));
    check_count(size.vertices, most_items, "vertices");
    check_count(size.edges, most_edges, "edges");
    check_count(count_cards(position.deal), most_items, "cards");
    check_count(position.formula.prefix.size(), most_items, "variables");
    check_count(position.formula.clauses.size(), most_items, "clauses");
}

Json formula_json(const Formula& formula) {
    Json board{{"kind", "formula"}, {"prefix", Json::array()}, {"clauses", formula.clauses}};
    for (const auto& [universal, variable] : LevelledFormula(formula).prefix) {
        board["prefix"].push_back({{"universal", universal}, {"variable", variable}});
    }
    return board;
}

Json position_json(Position position, bool with_layout, std::vector<std::string> notes) {
    check_fits_page(position);
    const std::unique_ptr<State> state = start(position);
    const std::vector<Move> moves = std::exchange(position.after, {});
    const Board kind = game_of(position).board;
    const VertexLayout layout =
        with_layout && kind == Board::graph ? layout_in_time(position, notes) : VertexLayout{};
    return {{"game", position.game},
            {"name", position.name},
            {"notes", notes},
            {"position", write(position)},
            {"moves", moves},
            {"board", kind == Board::graph   ? graph_json(position, *state, layout)
                      : kind == Board::cards ? cards_json(position.deal)
                                             : formula_json(position.formula)}};
}

}  // namespace lastmove::api

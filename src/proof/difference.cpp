#include "proof/difference.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "games/prepare.hpp"
#include "platform/budget.hpp"

namespace lastmove::proof {
namespace {

template <class Item>
std::vector<Item> sorted(std::vector<Item> items, bool distinct = false) {
    std::sort(items.begin(), items.end(), counting());
    if (distinct) items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
}

const std::string& main_name(const Game& game) {
    return game.variant_of.empty() ? game.name : game.variant_of;
}

auto graph_of(const Position& position) {
    const Graph& graph = position.graph;
    const bool multigraph = game_of(position).multigraph;
    std::vector<std::tuple<Vertex, Vertex, std::uint64_t>> edges;
    for (Edge edge : graph.edges) {
        if (!graph.directed && edge.from > edge.to) std::swap(edge.from, edge.to);
        if (multigraph || edge.from != edge.to) edges.emplace_back(edge.from, edge.to, edge.length);
    }
    return std::tuple(graph.vertices, graph.directed, sorted(std::move(edges), !multigraph));
}

bool is_on_edges(const Setting& setting) {
    return setting.kind == Setting::Kind::edge_set || setting.kind == Setting::Kind::text_per_edge;
}

/// Each edge with all that the settings say of it, so that the order of the edges does not matter.
auto edges_with_settings(const Position& position) {
    std::vector<std::tuple<Vertex, Vertex, std::uint64_t, std::string>> edges;
    for (Edge edge : position.graph.edges) {
        if (!position.graph.directed && edge.from > edge.to) std::swap(edge.from, edge.to);
        edges.emplace_back(edge.from, edge.to, edge.length, "");
    }
    for (const auto& [name, value] : position.settings) {
        if (!is_on_edges(*game_of(position).setting(name))) continue;
        for (const std::int64_t edge : sorted(value.numbers, true))
            std::get<3>(edges[edge]) += json_string(name);
        for (std::size_t edge = 0; edge < value.texts.size(); ++edge) {
            std::get<3>(edges[edge]) += json_string(value.texts[edge]);
        }
    }
    return sorted(std::move(edges));
}

/// With the default filled in, and in one order if the order does not matter.
std::vector<std::int64_t> numbers_of(const Position& position, const Setting& setting) {
    std::vector<std::int64_t> numbers = position.settings.numbers(setting.name);
    if (setting.kind == Setting::Kind::vertex_set) return sorted(std::move(numbers), true);
    if (setting.kind == Setting::Kind::number_per_vertex && setting.usual) {
        numbers.resize(position.graph.vertices, *setting.usual);
    }
    return numbers;
}

/// For two positions of one game on the same graph.
std::string setting_difference(const Position& a, const Position& b) {
    for (const Setting& setting : game_of(a).settings) {
        const bool in_a = a.settings.contains(setting.name);
        const bool in_b = b.settings.contains(setting.name);
        if (!in_a && !in_b) continue;
        const bool same = is_on_edges(setting) ? edges_with_settings(a) == edges_with_settings(b)
                                               : numbers_of(a, setting) == numbers_of(b, setting);
        if (same && (setting.usual || in_a == in_b)) continue;
        switch (setting.kind) {
            case Setting::Kind::flag: return "its " + setting.name + " rule differs";
            case Setting::Kind::number: return "its " + setting.name + " differs";
            case Setting::Kind::vertex_set: return "its " + setting.name + " vertices differ";
            default: return "its " + setting.name + " differ";
        }
    }
    return "";
}

std::vector<std::pair<int, int>> hand_of(const std::vector<Card>& cards) {
    std::vector<std::pair<int, int>> hand(cards.size());
    std::transform(cards.begin(), cards.end(), hand.begin(),
                   [](Card card) { return std::pair(card.suit, card.rank); });
    return sorted(std::move(hand));
}

std::vector<std::vector<int>> clauses_of(const Position& position) {
    std::vector<std::vector<int>> clauses = position.formula.clauses;
    for (std::vector<int>& clause : clauses) clause = sorted(std::move(clause), true);
    return sorted(std::move(clauses), true);
}

/// Moves name labels, words and the indices of edges, so where there are moves those must agree
/// too.
bool same_moves(const Position& position, const Position& other) {
    const Game& game = game_of(position);
    if (position.after.size() != other.after.size()) return false;
    if (position.after.empty()) return true;
    if (position.graph.labels != other.graph.labels || position.deal.labels != other.deal.labels) {
        return false;
    }
    if (game.multigraph && position.graph.edges != other.graph.edges) return false;
    for (const Setting& setting : game.settings) {
        const auto& texts = position.settings.texts(setting.name);
        if (texts != other.settings.texts(setting.name)) return false;
    }
    const auto state = game.start(position);
    for (const Move& move : other.after) state->play(move);
    return state->key() == start_prepared(game, position)->key();
}

}  // namespace

std::string difference(const Position& proved, const Position& wanted) {
    const Position a = prepared(proved);
    if (wanted.game.empty()) return "its game is " + a.game + ", and the input names none";
    const Position b = prepared(wanted);
    start_prepared(game_of(b), b);
    if (main_name(game_of(a)) != main_name(game_of(b)))
        return "its game is " + a.game + ", not " + b.game;
    if (game_of(a).rules != game_of(b).rules) return "its rules differ";
    if (a.misere != b.misere) return a.misere ? "its play is misere" : "its play is normal";
    if (graph_of(a) != graph_of(b)) return "its graph differs";
    if (std::string what = setting_difference(a, b); !what.empty()) return what;
    const std::pair<bool, const char*> parts[] = {
        {hand_of(a.deal.attacker) == hand_of(b.deal.attacker), "its attacker's hand differs"},
        {hand_of(a.deal.defender) == hand_of(b.deal.defender), "its defender's hand differs"},
        {a.deal.stock == b.deal.stock, "its stock differs"},
        {a.deal.stock.empty() || a.deal.hand == b.deal.hand, "its size of a hand differs"},
        {a.deal.first_five == b.deal.first_five, "its limit of five cards differs"},
        {a.deal.trump == b.deal.trump, "its trump differs"},
        {a.deal.threshold == b.deal.threshold, "its threshold differs"},
        {a.deal.cap == b.deal.cap, "its cap rule differs"},
        {a.deal.transfer == b.deal.transfer, "its transfer rule differs"},
        {a.formula.prefix == b.formula.prefix, "its prefix differs"},
        {clauses_of(a) == clauses_of(b), "its clauses differ"}};
    for (const auto& [same, what] : parts) {
        if (!same) return what;
    }
    return same_moves(a, b) ? "" : "the moves already played differ";
}

}  // namespace lastmove::proof

#include "reductions/graph_gadgets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "core/graph.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"
#include "reductions/planarity.hpp"

namespace lastmove::reducing {
namespace {

void play_into(Position& position, const Game& game) {
    const auto state = game.start(position);
    const VertexNames names(position.graph);
    for (const Move& typed : position.after) {
        const Move move = state->play(typed);
        if (game.placement) {
            position.settings["chosen"].numbers.push_back(names.find(move));
            continue;
        }
        auto& tokens = position.settings["tokens"].numbers;
        auto& heights = position.settings["heights"].numbers;
        const int mover = tokens.size() == 2 && position.settings.flag("mover") ? 1 : 0;
        const Hop hop = read_hop(names, move, tokens[mover]);
        heights.resize(position.graph.vertices, 1);
        --heights[hop.lowered];
        tokens[mover] = hop.entered;
        if (tokens.size() == 2) position.settings["mover"] = 1 - mover;
    }
    position.after.clear();
    drop_default_settings(position);
}

/// Returns how many edges it dropped. The rest keep their order.
std::size_t drop_idle_edges(Position& position) {
    Graph& graph = position.graph;
    const Adjacency adjacency(graph);
    if (graph.vertices == 0) return 0;
    const Vertex* const first_arc = adjacency[0].data();
    std::vector<bool> seen(adjacency.arcs());
    return std::erase_if(graph.edges, [&](Edge edge) {
        if (edge.from == edge.to) return true;
        if (height_of(position, edge.from) == 0 || height_of(position, edge.to) == 0) return true;
        if (!graph.directed && edge.from > edge.to) std::swap(edge.from, edge.to);
        const auto heads = adjacency[edge.from];
        const auto arc = &*std::lower_bound(heads.begin(), heads.end(), edge.to) - first_arc;
        const bool repeated = seen[arc];
        seen[arc] = true;
        return repeated;
    });
}

}  // namespace

std::string label_of(const Graph& graph, Vertex vertex) {
    return graph.labels.empty() ? std::to_string(vertex) : graph.labels[vertex];
}

std::string inherited_role(const Graph& graph, Vertex vertex) {
    return graph.roles.empty() ? "vertex " + label_of(graph, vertex) : graph.roles[vertex];
}

Graph named(Graph graph) {
    std::vector<std::string> labels;
    std::vector<std::string> roles;
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        labels.push_back(label_of(graph, vertex));
        roles.push_back(inherited_role(graph, vertex));
    }
    graph.labels = std::move(labels);
    graph.roles = std::move(roles);
    return graph;
}

bool is_bipartite(const Graph& graph) {
    return bipartition(Adjacency(graph, Adjacency::Follow::both)).has_value();
}

bool is_planar(const Graph& graph) {
    std::vector<std::pair<Vertex, Vertex>> edges;
    edges.reserve(graph.edges.size());
    for (const Edge& edge : graph.edges) edges.emplace_back(edge.from, edge.to);
    return is_planar(graph.vertices, std::move(edges));
}

const Setting* stacked_setting(const Game& game) {
    const auto found =
        std::ranges::find(game.settings, Setting::Kind::number_per_vertex, &Setting::kind);
    return found == game.settings.end() ? nullptr : &*found;
}

void admit_heights_of_one(const Position& position) {
    for (const unsigned height : position.settings.numbers("heights")) {
        if (height > 1) {
            throw InputError(fmt::format(
                "the reductions from {} take heights up to 1, not {}; unstack lowers those of 2",
                position.game, height));
        }
    }
}

void admit_plain_dir(const Input& input) {
    if (input.position.misere) throw InputError("the reductions from dir take normal play only");
    admit_heights_of_one(input.position);
}

Hop read_hop(const VertexNames& names, std::string_view move, Vertex from) {
    const auto parts = split_outside_quotes(move, "/");
    return {names.find(parts[0]), parts.size() > 1 ? names.find(parts[1]) : from};
}

Move spell_hop(const VertexNames& names, Hop hop, Vertex from) {
    const Move entered = names.spell(hop.entered);
    return hop.lowered == from ? entered : entered + "/" + names.spell(hop.lowered);
}

std::pair<Position, bool> settled(Position position, std::vector<std::string>& notes) {
    const Game& game = game_of(position);
    const bool swapped = start_prepared(game, position)->to_move() == Player::second;
    if (game.multigraph || position.definition) {
        if (position.after.empty()) return {std::move(position), swapped};
        throw InputError(
            fmt::format("a position of {} is reduced without 'after' moves", game.name));
    }
    if (!position.after.empty()) {
        notes.push_back(fmt::format("played the moves in 'after'; the {} player is to move",
                                    swapped ? "second" : "first"));
        play_into(position, game);
    }
    if (const std::size_t dropped = drop_idle_edges(position); dropped > 0) {
        notes.push_back(
            fmt::format("dropped loops, repeated edges or edges at deleted vertices: {}",
                        with_commas(dropped)));
    }
    return {std::move(position), swapped};
}

}  // namespace lastmove::reducing

#include "edge_geography/positions.hpp"

#include "solvers/edge_geography/pruning.hpp"

namespace lastmove::test {
namespace {

Vertex any_vertex(Random& random, Vertex vertices) {
    return static_cast<Vertex>(random.below(vertices));
}

std::uint64_t any_length(Random& random, int longest) {
    return random.chance(0.5) ? 1 : random.between(1, longest);
}

}  // namespace

Graph random_multigraph(Random& random, Vertex vertices, int edges, int longest) {
    Graph graph{.vertices = vertices};
    for (int edge = 0; edge < edges; ++edge) {
        graph.edges.push_back({any_vertex(random, vertices), any_vertex(random, vertices),
                               any_length(random, longest)});
    }
    return graph;
}

Graph random_forest(Random& random, Vertex vertices, int longest) {
    Graph graph{.vertices = vertices};
    for (Vertex vertex = 1; vertex < vertices; ++vertex) {
        if (random.chance(0.05)) continue;
        const Vertex parent = vertex - 1 - any_vertex(random, std::min<Vertex>(vertex, 3));
        graph.edges.push_back({parent, vertex, any_length(random, longest)});
        if (random.chance(0.3)) std::swap(graph.edges.back().from, graph.edges.back().to);
    }
    return graph;
}

Graph grid_graph(Vertex rows, Vertex columns) {
    Graph graph{.vertices = rows * columns};
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        if ((vertex + 1) % columns != 0) graph.edges.push_back({vertex, vertex + 1});
        if (vertex + columns < graph.vertices) graph.edges.push_back({vertex, vertex + columns});
    }
    return graph;
}

Position rooted_position(Random& random, const std::string& game, Graph graph) {
    Position position{.game = game, .graph = std::move(graph)};
    position.settings["tokens"] = {any_vertex(random, position.graph.vertices)};
    if (game == impartial) return position;
    position.settings["tokens"].numbers.push_back(any_vertex(random, position.graph.vertices));
    position.settings["mover"] = random.between(0, 1);
    position.settings["distinct"] =
        position.settings.numbers("tokens")[0] != position.settings.numbers("tokens")[1] &&
        random.chance(0.5);
    return position;
}

std::vector<Variant> without_bare_endgames(std::vector<Variant> variants) {
    for (Variant& variant : variants)
        variant.tuning.disabled_rules |= edges::pruning::bare_endgames;
    return variants;
}

}  // namespace lastmove::test

#include "solvers/canonical_form.hpp"

#include <algorithm>

#include "core/symmetry.hpp"
#include "games/game.hpp"

namespace lastmove {

std::string canonical_form(const Position& position, const State& state) {
    const Graph& graph = position.graph;
    std::vector<std::uint32_t> colours(graph.vertices);
    for (const Vertex vertex : game_of(position).deciding_vertices(state)) colours.at(vertex) = 1;
    const Symmetry symmetry =
        find_symmetry(Adjacency(graph), {.colours = colours, .canonical = true});
    std::vector<Vertex> place(graph.vertices);
    std::string form;
    for (const Vertex vertex : symmetry.canonical_order) {
        place[vertex] = form.size();
        form += static_cast<char>(colours[vertex]);
    }
    std::vector<std::uint64_t> edges;
    for (const Edge& edge : graph.edges) {
        const auto [low, high] = std::minmax(place[edge.from], place[edge.to]);
        edges.push_back(std::uint64_t{low} << 32 | high);
    }
    std::sort(edges.begin(), edges.end());
    return form.append(reinterpret_cast<const char*>(edges.data()), edges.size() * sizeof edges[0]);
}

}  // namespace lastmove

#include "solvers/general_position/recognise.hpp"

#include <algorithm>

#include "solvers/general_position/closed_forms.hpp"

namespace lastmove::general_position {
namespace {

Group of_degree(const Adjacency& graph, std::size_t degree) {
    Group group;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        if (graph[vertex].size() == degree && group.size++ == 0) group.member = vertex;
    }
    return group;
}

/// The parts of a complete multipartite graph: each is all that its first vertex does not see, and
/// the others see the same.
std::optional<std::vector<Group>> complete_parts(const Adjacency& graph) {
    std::vector<Group> parts;
    std::vector<bool> placed(graph.size());
    for (Vertex first = 0; first < graph.size(); ++first) {
        if (placed[first]) continue;
        const auto seen = graph[first];
        auto next_seen = seen.begin();
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
            if (next_seen != seen.end() && *next_seen == vertex) {
                ++next_seen;
            } else if (std::equal(seen.begin(), seen.end(), graph[vertex].begin(),
                                  graph[vertex].end())) {
                placed[vertex] = true;
            } else {
                return std::nullopt;
            }
        }
        parts.push_back({graph.size() - seen.size(), first});
    }
    return parts;
}

/// It is the only cubic graph of diameter 2 on ten vertices.
bool is_petersen(const Adjacency& graph) {
    if (graph.size() != 10 || of_degree(graph, 3).size != 10) return false;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        const std::vector<std::uint32_t> distances = distances_from(graph, vertex);
        if (*std::max_element(distances.begin(), distances.end()) > 2) return false;
    }
    return true;
}

}  // namespace

std::optional<PointAnswer> closed_form_for(const Adjacency& graph, bool misere) {
    const std::size_t size = graph.size();
    if (graph.arcs() == 0) return on_edgeless(size, misere);
    if (graph.arcs() == size * (size - 1)) return on_complete(size, misere);

    const std::uint64_t inner = of_degree(graph, 2).size;
    if (inner + of_degree(graph, 1).size == size && components(graph).size() == 1) {
        return inner == size ? on_cycle(size, misere) : on_path(size, misere);
    }
    if (const auto parts = complete_parts(graph)) return on_multipartite(*parts, misere);
    if (!misere && bipartition(graph)) return on_bipartite(of_degree(graph, 0));
    if (is_petersen(graph)) return on_petersen(misere);
    return std::nullopt;
}

}  // namespace lastmove::general_position

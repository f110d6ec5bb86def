#include "core/graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/limits.hpp"
#include "lastmove/error.hpp"
#include "platform/budget.hpp"

namespace lastmove {
namespace {

/// Fills in the distances of the vertices not yet reached, and returns them nearest first.
std::vector<Vertex> breadth_first(const Adjacency& graph, Vertex source,
                                  std::vector<std::uint32_t>& distance) {
    std::vector<Vertex> order{source};
    distance[source] = 0;
    for (std::size_t next = 0; next < order.size(); ++next) {
        const Vertex from = order[next];
        count_work(4 + graph[from].size());
        for (const Vertex to : graph[from]) {
            if (distance[to] != unreachable) continue;
            distance[to] = distance[from] + 1;
            order.push_back(to);
        }
    }
    return order;
}

}  // namespace

void validate(const Graph& graph) {
    vertex_limit.check(graph.vertices);
    edge_limit.check(graph.edges.size());
    for (const Edge& edge : graph.edges) {
        if (edge.from >= graph.vertices || edge.to >= graph.vertices) {
            throw InputError(fmt::format("the edge [{},{}] leaves the graph, which has {} vertices",
                                         edge.from, edge.to, graph.vertices));
        }
        if (edge.length == 0) {
            throw InputError(fmt::format("the path [{},{},0] has no edge", edge.from, edge.to));
        }
    }
    for (const auto& [key, texts] : {std::pair{"labels", &graph.labels}, {"roles", &graph.roles}}) {
        if (!texts->empty() && texts->size() != graph.vertices) {
            throw InputError(
                fmt::format("there are {} {} for {} vertices", texts->size(), key, graph.vertices));
        }
    }
}

Adjacency::Adjacency(const Graph& graph, Follow follow) : first_(graph.vertices + 1) {
    const bool forwards = !graph.directed || follow != Follow::in;
    const bool backwards = !graph.directed || follow != Follow::out;
    const auto each_arc = [&](auto visit) {
        for (const Edge& edge : graph.edges) {
            count_work();
            if (edge.from == edge.to) continue;
            if (forwards) visit(edge.from, edge.to);
            if (backwards) visit(edge.to, edge.from);
        }
    };
    each_arc([&](Vertex from, Vertex) { ++first_[from]; });
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    neighbours_.resize(first_.back());
    each_arc([&](Vertex from, Vertex to) { neighbours_[--first_[from]] = to; });

    std::uint32_t kept = 0;
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        const auto begin = neighbours_.begin() + first_[vertex];
        const auto end = neighbours_.begin() + first_[vertex + 1];
        count_work(4 + 8 * (end - begin));
        std::sort(begin, end);
        first_[vertex] = kept;
        std::for_each(begin, std::unique(begin, end), [&](Vertex to) { neighbours_[kept++] = to; });
    }
    first_.back() = kept;
    neighbours_.resize(kept);
}

bool Adjacency::adjacent(Vertex from, Vertex to) const {
    const auto list = (*this)[from];
    return std::binary_search(list.begin(), list.end(), to);
}

std::vector<std::uint32_t> distances_from(const Adjacency& graph, Vertex source) {
    std::vector<std::uint32_t> distance(graph.size(), unreachable);
    breadth_first(graph, source, distance);
    return distance;
}

std::vector<std::vector<Vertex>> components(const Adjacency& graph) {
    std::vector<std::uint32_t> distance(graph.size(), unreachable);
    std::vector<std::vector<Vertex>> parts;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        if (distance[vertex] == unreachable)
            parts.push_back(breadth_first(graph, vertex, distance));
    }
    return parts;
}

std::optional<std::vector<std::uint8_t>> bipartition(const Adjacency& graph) {
    std::vector<std::uint32_t> distance(graph.size(), unreachable);
    std::vector<std::uint8_t> side(graph.size());
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        if (distance[vertex] == unreachable) breadth_first(graph, vertex, distance);
        side[vertex] = distance[vertex] % 2;
        for (const Vertex next : graph[vertex]) {
            if (distance[next] == distance[vertex]) return std::nullopt;
        }
    }
    return side;
}

Graph complement(const Graph& graph) {
    const Adjacency adjacency(graph, Adjacency::Follow::both);
    const std::uint64_t size = graph.vertices;
    edge_limit.check((size * size - size - adjacency.arcs()) / 2);
    Graph result{.vertices = graph.vertices, .labels = graph.labels, .roles = graph.roles};
    for (Vertex from = 0; from < graph.vertices; ++from) {
        for (Vertex to = from + 1; to < graph.vertices; ++to) {
            count_work(4);
            if (!adjacency.adjacent(from, to)) result.edges.push_back({from, to});
        }
    }
    return result;
}

Graph line_graph(const Graph& graph) {
    vertex_limit.check(graph.edges.size());
    std::vector<std::vector<Vertex>> incident(graph.vertices);
    std::uint64_t pairs = 0;
    for (Vertex index = 0; index < graph.edges.size(); ++index) {
        const Edge& edge = graph.edges[index];
        pairs += incident[edge.from].size();
        incident[edge.from].push_back(index);
        if (edge.to == edge.from) continue;
        pairs += incident[edge.to].size();
        incident[edge.to].push_back(index);
    }
    edge_limit.check(pairs);
    Graph result{.vertices = static_cast<Vertex>(graph.edges.size())};
    for (const auto& edges : incident) {
        for (std::size_t i = 0; i < edges.size(); ++i) {
            count_work(i);
            for (std::size_t j = 0; j < i; ++j) result.edges.push_back({edges[j], edges[i]});
        }
    }
    return result;
}

}  // namespace lastmove

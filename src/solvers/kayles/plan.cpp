#include "solvers/kayles/plan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "solvers/kayles/line_graphs.hpp"

namespace lastmove::kayles {
namespace {

/// Appends the component of `start` to `order`, breadth first and with low degrees first.
void sweep(const Adjacency& graph, Vertex start, std::vector<bool>& reached,
           std::vector<Vertex>& order) {
    reached[start] = true;
    order.push_back(start);
    for (std::size_t next = order.size() - 1; next < order.size(); ++next) {
        const std::size_t before = order.size();
        for (const Vertex vertex : graph[order[next]]) {
            if (!reached[vertex]) order.push_back(vertex);
            reached[vertex] = true;
        }
        std::sort(order.begin() + before, order.end(), [&](Vertex a, Vertex b) {
            return std::pair(graph[a].size(), a) < std::pair(graph[b].size(), b);
        });
    }
}

/// How many vertices lie within two steps of one, as a share of those in a random graph with these
/// degrees. It is low where the graph is laid out in space, like a board.
double spread(const Adjacency& graph) {
    constexpr Vertex most_samples = 64;
    const double size = graph.size();
    double found = 0;
    double expected = 0;
    std::vector<Vertex> seen_from(graph.size(), UINT32_MAX);
    for (Vertex centre = 0; centre < graph.size(); centre += graph.size() / most_samples + 1) {
        const double near = 1 + graph[centre].size();
        double walks = 0;
        for (const Vertex next : graph[centre]) seen_from[next] = centre;
        for (const Vertex next : graph[centre]) {
            walks += static_cast<double>(graph[next].size()) - 1;
            for (const Vertex far : graph[next]) {
                if (far != centre && std::exchange(seen_from[far], centre) != centre) ++found;
            }
        }
        expected += (size - near) * (1 - std::exp(-walks / size));
    }
    return expected > 0 ? found / expected : 1;
}

/// The greatest distance from the first vertex of a component.
std::uint32_t length_of(const Adjacency& graph) {
    std::vector<std::uint32_t> depths(graph.size());
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        const auto neighbours = graph[vertex];
        if (!neighbours.empty() && neighbours[0] < vertex)
            depths[vertex] = depths[neighbours[0]] + 1;
    }
    return *std::max_element(depths.begin(), depths.end());
}

std::optional<Plan> plan_on_root(const Adjacency& graph) {
    if (graph.size() > most_root_edges) return std::nullopt;
    const std::optional<Graph> found = triangle_free_root(graph);
    if (!found || found->vertices > most_root_vertices) return std::nullopt;
    Graph root = in_order(*found, sweep_order(Adjacency(*found)));
    const int rounds = std::clamp(static_cast<int>(length_of(Adjacency(root)) / 2 + 1), 4, 24);
    return Plan{.by_shape = true, .rounds = rounds, .root = std::move(root)};
}

}  // namespace

Graph in_order(const Graph& graph, const std::vector<Vertex>& order) {
    std::vector<Vertex> numbers(order.size());
    for (Vertex vertex = 0; vertex < order.size(); ++vertex) numbers[order[vertex]] = vertex;
    Graph renumbered{.vertices = graph.vertices};
    renumbered.edges.reserve(graph.edges.size());
    for (const Edge& edge : graph.edges) {
        renumbered.edges.push_back({numbers[edge.from], numbers[edge.to]});
    }
    return renumbered;
}

std::vector<Vertex> sweep_order(const Adjacency& graph) {
    std::vector<Vertex> order;
    std::vector<bool> reached(graph.size());
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        if (reached[vertex]) continue;
        const std::size_t before = order.size();
        sweep(graph, vertex, reached, order);
        const Vertex far_end = order.back();
        for (; order.size() > before; order.pop_back()) reached[order.back()] = false;
        sweep(graph, far_end, reached, order);
    }
    return order;
}

Plan plan_for(const Adjacency& graph, bool misere, const Context& context) {
    if (!misere && context.uses_rule(rule::line_graphs) && context.uses_rule(rule::shape_search)) {
        if (std::optional<Plan> plan = plan_on_root(graph)) return *std::move(plan);
    }
    const double size = graph.size();
    const double degree = static_cast<double>(graph.arcs()) / size;
    const std::uint32_t length = length_of(graph);
    // Shapes repeat in very sparse graphs and in those that look the same from place to place.
    // The search by sets has its fastest full mex in normal play on one word.
    const double most_degree = !misere && size <= 64 ? 3.6 : 4.2;
    const bool repeats =
        degree <= most_degree || (length >= 4 && degree < size / 4 && spread(graph) < 0.85);
    Plan plan{.misere = misere, .by_shape = repeats};
    if (!context.uses_rule(rule::set_search)) plan.by_shape = true;
    if (!context.uses_rule(rule::shape_search)) plan.by_shape = false;
    // Colours must travel far enough to tell the middle of a long component from its ends.
    plan.rounds = std::clamp(static_cast<int>(3 * length / 4 + 1), 4, 24);
    return plan;
}

bool symmetry_is_cheap(const Adjacency& graph) {
    const std::size_t size = graph.size();
    return graph.arcs() <= 8 * size ? size <= 4096 : size * graph.arcs() <= 20'000'000;
}

}  // namespace lastmove::kayles

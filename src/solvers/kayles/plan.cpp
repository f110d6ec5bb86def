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

bool is_forest(const Adjacency& graph) {
    return graph.arcs() < 2 * std::size_t{graph.size()} &&
           graph.arcs() / 2 + components(graph).size() == graph.size();
}

/// The share of what a move leaves that lies outside the largest component, on average. It is
/// about a quarter where every move cuts the graph across.
double share_cut_off(const Adjacency& graph) {
    constexpr Vertex most_samples = 32;
    double total = 0;
    int samples = 0;
    for (Vertex move = 0; move < graph.size(); move += graph.size() / most_samples + 1, ++samples) {
        std::vector<bool> reached(graph.size());
        reached[move] = true;
        for (const Vertex next : graph[move]) reached[next] = true;
        const std::size_t left = graph.size() - 1 - graph[move].size();
        std::vector<Vertex> order;
        std::size_t largest = 0;
        for (Vertex start = 0; start < graph.size(); ++start) {
            if (reached[start]) continue;
            const std::size_t before = order.size();
            reached[start] = true;
            order.push_back(start);
            for (std::size_t at = before; at < order.size() && order.size() < left; ++at) {
                for (const Vertex next : graph[order[at]]) {
                    if (!reached[next]) order.push_back(next);
                    reached[next] = true;
                }
            }
            largest = std::max(largest, order.size() - before);
        }
        if (left > 0) total += static_cast<double>(left - largest) / static_cast<double>(left);
    }
    return total / samples;
}

std::optional<Graph> root_if_cheap(const Adjacency& graph) {
    std::uint64_t work = 0;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
        work += graph[vertex].size() * graph[vertex].size();
    return work <= 4'000'000 ? triangle_free_root(graph) : std::nullopt;
}

/// The searches that are for normal play only.
std::optional<Plan> plan_for_sums(const Adjacency& graph, const Context& context) {
    const bool shapes = context.uses_rule(rule::shape_search);
    const bool trees = context.uses_rule(rule::trees);
    if (trees && is_forest(graph)) return Plan{.method = Method::trees};
    std::optional<Graph> root =
        context.uses_rule(rule::line_graphs) ? root_if_cheap(graph) : std::nullopt;
    if (root && trees && is_forest(Adjacency(*root)))
        return Plan{.method = Method::trees, .root = std::move(root)};
    if (root && shapes && graph.size() <= most_root_edges && root->vertices <= most_root_vertices) {
        root = in_order(*root, sweep_order(Adjacency(*root)));
        const int rounds = std::clamp(static_cast<int>(length_of(Adjacency(*root)) / 2 + 1), 4, 24);
        return Plan{.method = Method::shapes, .rounds = rounds, .root = std::move(root)};
    }
    // In one word, floods and shapes are cheap.
    const bool forced = !shapes && !context.uses_rule(rule::set_search);
    if (context.uses_rule(rule::cuts) &&
        (forced || (graph.size() > 64 && share_cut_off(graph) > 0.16)))
        return Plan{.method = Method::cuts};
    return std::nullopt;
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
    if (!misere) {
        if (std::optional<Plan> plan = plan_for_sums(graph, context)) return *std::move(plan);
    }
    const double size = graph.size();
    const double degree = static_cast<double>(graph.arcs()) / size;
    const std::uint32_t length = length_of(graph);
    // Shapes repeat in very sparse graphs and in those that look the same from place to place.
    // The search by sets has its fastest full mex in normal play on one word.
    const double most_degree = !misere && size <= 64 ? 3.6 : 4.2;
    const bool repeats =
        degree <= most_degree || (length >= 4 && degree < size / 4 && spread(graph) < 0.85);
    const bool by_shape =
        context.uses_rule(rule::shape_search) && (repeats || !context.uses_rule(rule::set_search));
    Plan plan{.misere = misere, .method = by_shape ? Method::shapes : Method::sets};
    // Colours must travel far enough to tell the middle of a long component from its ends.
    plan.rounds = std::clamp(static_cast<int>(3 * length / 4 + 1), 4, 24);
    return plan;
}

bool symmetry_is_cheap(const Adjacency& graph) {
    const std::size_t size = graph.size();
    return graph.arcs() <= 8 * size ? size <= 4096 : size * graph.arcs() <= 20'000'000;
}

}  // namespace lastmove::kayles

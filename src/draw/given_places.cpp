// The places that a file gives its vertices, which a position carries in its `meta`.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "draw/layout.hpp"

namespace lastmove {

std::optional<VertexLayout> given_layout(const Position& position) {
    const Graph& graph = position.graph;
    const auto meta = nlohmann::json::parse(position.meta, nullptr, false);
    // A reduction keeps the `meta` of its source, whose vertices are others.
    if (!meta.is_object() || !meta.contains("pos") || meta.contains("reductions"))
        return std::nullopt;
    const nlohmann::json& places = meta["pos"];
    VertexLayout layout;
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        const auto at =
            places.find(graph.labels.empty() ? std::to_string(vertex) : graph.labels[vertex]);
        if (at == places.end() || !at->is_array() || at->size() != 2 || !(*at)[0].is_number() ||
            !(*at)[1].is_number())
            return std::nullopt;
        layout.points.push_back({(*at)[0].get<double>(), -(*at)[1].get<double>()});
    }
    // Files differ in their units, so a middling short edge sets the scale.
    std::vector<double> lengths;
    const auto measure = [&](Vertex a, Vertex b) {
        if (const double length = (layout.points[a] - layout.points[b]).length(); length > 0)
            lengths.push_back(length);
    };
    for (const Edge& edge : graph.edges) measure(edge.from, edge.to);
    for (Vertex vertex = 1; graph.edges.empty() && vertex < graph.vertices; ++vertex)
        measure(vertex - 1, vertex);
    if (lengths.empty()) return std::nullopt;
    std::ranges::sort(lengths);
    constexpr double farthest = 1e4;
    const Point origin = layout.points[0];
    for (Point& point : layout.points) {
        point = (point - origin) * (1 / lengths[lengths.size() / 4]);
        if (!(point.length() < farthest)) return std::nullopt;
    }
    return layout;
}

}  // namespace lastmove

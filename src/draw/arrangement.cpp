#include "draw/arrangement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace drawing {
namespace {

constexpr std::size_t most_nodes = 20'000;
constexpr std::size_t most_links = 200'000;

/// Round a circle, gadget by gadget: in a dense graph no other order leaves the gadgets readable.
Arrangement arrange_in_arcs(const Diagram& diagram) {
    const std::vector<Group> groups = groups_of(diagram);
    double widest = 0;
    for (const Node& node : diagram.nodes) widest = std::max(widest, node_width(node));
    constexpr double gap = 0.6;
    const double places = diagram.nodes.size() + gap * groups.size();
    const double radius = std::max(110.0, places * (widest + 6) / 6.28);
    Arrangement arranged{{std::vector<Point>(diagram.nodes.size())}, Grouping::arcs, groups};
    double place = 0;
    for (const Group& group : groups) {
        for (const Vertex vertex : group.members)
            arranged.nodes[vertex] = on_circle(place++ / places) * radius;
        place += gap;
    }
    // Chords bow towards the centre, the short ones by enough to clear the nodes that they pass.
    for (const Link& link : diagram.links) {
        const Point from = arranged.nodes[link.from];
        const Point to = arranged.nodes[link.to];
        const double kept = std::max(0.25, 1 - ((to - from).length() / 2.2 + 14) / radius);
        const Point aside = link.from == link.to ? from.unit().normal() * 20 : Point{};
        arranged.routes.push_back({from, from * kept + aside, to * kept - aside, to});
    }
    return arranged;
}

Arrangement arrange_as(const Diagram& diagram, VertexLayout layout) {
    double spacing = node_spacing;
    for (const Node& node : diagram.nodes) spacing = std::max(spacing, node_width(node) + 22);
    Arrangement arranged;
    for (const Point point : layout.points) arranged.nodes.push_back(point * spacing);
    arranged.board = std::move(layout);
    return arranged;
}

Arrangement arrange_by_forces(const Diagram& diagram, const std::function<bool()>& cancelled) {
    BoxGraph graph;
    for (const Node& node : diagram.nodes)
        graph.sizes.emplace_back(node_width(node) + 4, node_height + 4);
    for (const Link& link : diagram.links) graph.arcs.push_back({link.from, link.to});
    const double degree = 2.0 * graph.arcs.size() / std::max<std::size_t>(1, graph.sizes.size());
    return {place_by_forces(graph, 40 + 11 * std::min(degree, 12.0), cancelled)};
}

/// By how much links must grow to hold their badges and texts.
double room_for_signs(const Diagram& diagram, bool on_board) {
    double stretch = 1;
    for (const Link& link : diagram.links) {
        const int signs =
            (link.badges[0] ? 1 : 0) + (link.badges[1] ? 1 : 0) + (link_text(link).empty() ? 0 : 1);
        if (signs > 0) stretch = std::max(stretch, (on_board ? 0.65 : 1.05) + 0.4 * signs);
    }
    return stretch;
}

}  // namespace

double node_width(const Node& node) {
    const double width = text_width(printable(node.label), 10) + 8;
    return width < node_height + 4 ? node_height : width;
}

std::string link_text(const Link& link) { return link.length > 1 ? with_commas(link.length) : ""; }

std::vector<Group> groups_of(const Diagram& diagram) {
    std::map<std::string, std::size_t> first_seen;
    std::vector<Group> groups;
    for (Vertex vertex = 0; vertex < diagram.nodes.size(); ++vertex) {
        const auto [found, added] = first_seen.emplace(diagram.nodes[vertex].gadget, groups.size());
        if (added) groups.push_back({found->first});
        groups[found->second].members.push_back(vertex);
    }
    return groups;
}

void check_drawable(std::uint64_t count, std::uint64_t most, const std::string& parts) {
    if (count <= most) return;
    throw LimitError(fmt::format("a picture may have at most {} {}, and this would have {}",
                                 with_commas(most), parts, with_commas(count)));
}

Arrangement arrange(const Diagram& diagram, const Position& position,
                    const std::function<bool()>& cancelled) {
    const std::size_t links = diagram.links.size();
    check_drawable(diagram.nodes.size(), most_nodes, "vertices");
    check_drawable(links, most_links, "edges");
    const bool gadgets =
        std::ranges::any_of(diagram.nodes, [](const Node& node) { return !node.gadget.empty(); });
    if (gadgets) {
        const std::size_t between = std::ranges::count_if(diagram.links, [&](const Link& link) {
            return diagram.nodes[link.from].gadget != diagram.nodes[link.to].gadget;
        });
        if (between > 2 * diagram.nodes.size()) return arrange_in_arcs(diagram);
        if (auto arranged = arrange_in_boxes(diagram, cancelled)) return *std::move(arranged);
    }

    Graph graph{static_cast<Vertex>(diagram.nodes.size())};
    for (const Link& link : diagram.links) graph.edges.push_back({link.from, link.to});
    auto layout = graph.vertices == position.graph.vertices ? given_layout(position) : std::nullopt;
    if (!layout) layout = familiar_layout(graph, position.name);
    Arrangement arranged =
        layout ? arrange_as(diagram, std::move(*layout)) : arrange_by_forces(diagram, cancelled);
    const double stretch = room_for_signs(diagram, arranged.board.rows > 0);
    for (Point& point : arranged.nodes) point = point * stretch;
    return arranged;
}

}  // namespace drawing

VertexLayout layout_of(const Position& position, const std::function<bool()>& cancelled) {
    using namespace drawing;
    check_drawable(position.graph.vertices, most_nodes, "vertices");
    Arrangement arranged = arrange(diagram_of(position), position, cancelled);
    if (arranged.board.points.empty()) {
        for (const Point point : arranged.nodes) {
            arranged.board.points.push_back(point * (1 / node_spacing));
        }
    }
    return std::move(arranged.board);
}

}  // namespace lastmove

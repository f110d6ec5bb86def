#include <algorithm>

#include "draw/diagram.hpp"

namespace lastmove::drawing {
namespace {

/// A shorter path is part of its gadget's shape.
constexpr std::size_t least_hidden = 3;

bool is_plain(const Link& link) {
    return link.from != link.to && link.label.empty() && link.sets.status != Status::filled &&
           !link.badges[0] && !link.badges[1];
}

/// Whether the node only joins these two links.
bool only_joins(const Diagram& diagram, Vertex vertex, const std::vector<std::size_t>& links) {
    const Node& node = diagram.nodes[vertex];
    const bool high = std::ranges::any_of(node.numbers, [](int number) { return number > 1; });
    if (links.size() != 2 || node.sets.status == Status::filled || high || node.token ||
        node.badge) {
        return false;
    }
    const Link& a = diagram.links[links[0]];
    const Link& b = diagram.links[links[1]];
    return is_plain(a) && is_plain(b) && a.sets.status == b.sets.status &&
           a.sets.status == node.sets.status &&
           (!diagram.directed || (a.to == vertex) != (b.to == vertex));
}

}  // namespace

void contract_paths(Diagram& diagram) {
    std::vector<Node>& nodes = diagram.nodes;
    std::vector<Link>& links = diagram.links;
    std::vector<std::vector<std::size_t>> at(nodes.size());
    for (std::size_t index = 0; index < links.size(); ++index) {
        at[links[index].from].push_back(index);
        at[links[index].to].push_back(index);
    }
    std::vector<bool> joins(nodes.size());
    for (Vertex vertex = 0; vertex < nodes.size(); ++vertex) {
        joins[vertex] = only_joins(diagram, vertex, at[vertex]);
    }
    // Where a path passes from one gadget to the next, the vertex that it enters stays.
    for (const Link& link : links) {
        if (joins[link.from] && nodes[link.from].gadget != nodes[link.to].gadget)
            joins[link.to] = false;
    }

    std::vector<bool> hidden(nodes.size());
    std::vector<bool> walked(links.size());
    std::vector<Link> kept;
    for (Vertex start = 0; start < nodes.size(); ++start) {
        if (joins[start]) continue;
        for (std::size_t index : at[start]) {
            if (walked[index] || (diagram.directed && links[index].from != start)) continue;
            Link whole{.from = start, .to = start, .length = 0, .sets = links[index].sets};
            std::vector<std::size_t> path;
            std::vector<Vertex> inner;
            while (true) {
                path.push_back(index);
                walked[index] = true;
                whole.length += links[index].length;
                whole.to = links[index].from == whole.to ? links[index].to : links[index].from;
                if (!joins[whole.to]) break;
                inner.push_back(whole.to);
                index = at[whole.to][at[whole.to][0] == index ? 1 : 0];
            }
            if (inner.size() < least_hidden) {
                for (const std::size_t each : path) kept.push_back(links[each]);
                continue;
            }
            whole.gadget = nodes[inner[0]].gadget;
            for (const Vertex vertex : inner) hidden[vertex] = true;
            kept.push_back(whole);
        }
    }
    // Bare cycles have no end to walk from.
    for (std::size_t index = 0; index < links.size(); ++index) {
        if (!walked[index]) kept.push_back(links[index]);
    }

    std::vector<Vertex> renamed(nodes.size());
    std::vector<Node> shown;
    for (Vertex vertex = 0; vertex < nodes.size(); ++vertex) {
        renamed[vertex] = shown.size();
        if (!hidden[vertex]) shown.push_back(std::move(nodes[vertex]));
    }
    for (Link& link : kept) {
        link.from = renamed[link.from];
        link.to = renamed[link.to];
    }
    nodes = std::move(shown);
    links = std::move(kept);
}

}  // namespace lastmove::drawing

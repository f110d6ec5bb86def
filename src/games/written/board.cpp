#include "games/written/board.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "platform/budget.hpp"

namespace lastmove::written {
namespace {

using StepLists = std::vector<std::vector<GraphBoard::Step>>;

template <class Visit>
void for_each_step(const StepLists& lists, const Set& vertices, const Visit& visit) {
    count_work(vertices.words());
    vertices.for_each([&](int vertex) {
        count_work(lists[vertex].size());
        for (const GraphBoard::Step step : lists[vertex]) visit(step);
    });
}

}  // namespace

GraphBoard::GraphBoard(const Graph& graph, Vertex columns, bool with_edges)
    : graph_(graph),
      columns_(columns),
      names_(graph),
      out_(graph.vertices),
      in_(graph.vertices),
      none_(std::max<std::size_t>({1, graph.vertices, with_edges ? graph.edges.size() : 0})),
      all_vertices_(none_),
      all_edges_(none_),
      horizontal_(none_),
      vertical_(none_) {
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) all_vertices_.insert(vertex);
    for (std::uint32_t edge = 0; edge < graph.edges.size(); ++edge) {
        const auto [from, to, length] = graph.edges[edge];
        out_[from].push_back({to, edge});
        in_[to].push_back({from, edge});
        if (!graph.directed && from != to) {
            out_[to].push_back({from, edge});
            in_[from].push_back({to, edge});
        }
        if (!with_edges) continue;
        all_edges_.insert(edge);
        if (columns > 0 && from / columns == to / columns) horizontal_.insert(edge);
        if (columns > 0 && from % columns == to % columns) vertical_.insert(edge);
    }
}

Set GraphBoard::even() const {
    Set found = none_;
    for (Set rest = all_vertices_; !rest.empty();) {
        Set layer = none_.with(rest.lowest());
        for (bool is_even = true; !layer.empty(); is_even = !is_even) {
            count_work(none_.words());
            if (is_even) found |= layer;
            rest -= layer;
            layer = (neighbours(layer) | before(layer)) & rest;
        }
    }
    return found;
}

Set GraphBoard::neighbours(const Set& from, const Set* along) const {
    Set found = none_;
    for_each_step(out_, from, [&](Step step) {
        if (along == nullptr || along->contains(step.edge)) found.insert(step.other);
    });
    return found;
}

Set GraphBoard::before(const Set& to) const {
    Set found = none_;
    for_each_step(in_, to, [&](Step step) { found.insert(step.other); });
    return found;
}

Set GraphBoard::at(const Set& from) const {
    Set found = none_;
    for_each_step(out_, from, [&](Step step) { found.insert(step.edge); });
    return found;
}

Set GraphBoard::ends(const Set& edges) const {
    Set found = none_;
    edges.for_each([&](int edge) {
        count_work();
        found.insert(graph_.edges[edge].from);
        found.insert(graph_.edges[edge].to);
    });
    return found;
}

Set GraphBoard::ball(Set from, std::int32_t radius) const {
    if (radius < 0) return none_;
    for (Set layer = from; radius > 0 && !layer.empty(); --radius) {
        layer = neighbours(layer) - from;
        from |= layer;
    }
    return from;
}

Set GraphBoard::reach(Set from, const Set& through, const Set* along) const {
    for (Set layer = from; !layer.empty(); from |= layer)
        layer = (neighbours(layer, along) & through) - from;
    return from;
}

std::int32_t GraphBoard::distance(const Set& from, const Set& to, const Set& through) const {
    if (from.intersects(to)) return 0;
    Set seen = from;
    Set layer = from;
    for (std::int32_t steps = 1; !layer.empty(); ++steps) {
        layer = neighbours(layer) - seen;
        if (layer.intersects(to)) return steps;
        layer &= through;
        seen |= layer;
    }
    return static_cast<std::int32_t>(vertices());
}

// From each member the vertices are laid out by their distance. A vertex is then on a shortest path
// to another member if it is one, or has a step to such a vertex of the next layer.
Set GraphBoard::interval(const Set& members) const {
    Set found = members;
    members.for_each([&](int source) {
        std::vector<Set> layers{none_.with(source)};
        for (Set seen = layers[0]; !members.subset_of(seen) && !layers.back().empty();
             seen |= layers.back()) {
            layers.push_back(neighbours(layers.back()) - seen);
        }
        for (Set on_paths = none_; !layers.empty(); layers.pop_back()) {
            on_paths = layers.back() & (members | before(on_paths));
            found |= on_paths;
        }
    });
    return found;
}

std::string GraphBoard::spell_edge(std::uint32_t edge) const {
    const Edge& ends = graph_.edges[edge];
    const std::string spelt = names_.spell(ends.from) + '-' + names_.spell(ends.to);
    count_work(out_[ends.from].size());
    return std::ranges::count(out_[ends.from], ends.to, &Step::other) > 1
               ? fmt::format("{}#{}", spelt, edge)
               : spelt;
}

std::vector<std::uint32_t> GraphBoard::find_edges(std::string_view spelt) const {
    const std::vector<std::string_view> parts = split_outside_quotes(spelt, "#");
    const std::vector<std::string_view> ends = split_outside_quotes(parts[0], "-");
    if (parts.size() > 2 || ends.size() != 2)
        throw InputError("an edge is written u-v, not " + in_quotes(spelt));
    const Vertex to = names_.find(ends[1]);
    std::vector<std::uint32_t> found;
    for (const Step step : out_[names_.find(ends[0])]) {
        if (step.other == to && (parts.size() == 1 || parse_natural(parts[1]) == step.edge))
            found.push_back(step.edge);
    }
    if (found.empty()) throw InputError("there is no edge " + in_quotes(spelt));
    return found;
}

}  // namespace lastmove::written

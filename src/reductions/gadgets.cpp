#include "lastmove/gadgets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "lastmove/error.hpp"
#include "reductions/shape.hpp"

namespace lastmove {

void GadgetBuilder::reserve(std::size_t vertices, std::size_t edges) {
    vertex_limit.check(vertices);
    edge_limit.check(edges);
    graph_.labels.reserve(vertices);
    graph_.roles.reserve(vertices);
    graph_.edges.reserve(edges);
}

Vertex GadgetBuilder::vertex(std::string label) {
    vertex_limit.check(std::uint64_t{graph_.vertices} + 1);
    graph_.labels.push_back(std::move(label));
    graph_.roles.push_back(role_);
    return graph_.vertices++;
}

GadgetBuilder::Vertices GadgetBuilder::vertices(std::string_view stem, std::size_t count) {
    vertex_limit.check(saturating_add(graph_.vertices, count));
    Vertices made(count);
    for (std::size_t index = 0; index < count; ++index) {
        made[index] = vertex(std::string(stem) + std::to_string(index + 1));
    }
    return made;
}

GadgetBuilder::Vertices GadgetBuilder::path(std::string_view stem, std::size_t count) {
    Vertices made = vertices(stem, count);
    chain(made);
    return made;
}

Vertex GadgetBuilder::tail(Vertex from, std::string_view stem, std::size_t count) {
    for (const Vertex next : vertices(stem, count)) {
        link(from, next);
        from = next;
    }
    return from;
}

void GadgetBuilder::link(Vertex from, Vertex to, std::uint64_t length) {
    if (std::max(from, to) >= graph_.vertices) {
        throw InputError(fmt::format("there is no vertex {} yet", std::max(from, to)));
    }
    if (length == 0) throw InputError("a path has at least one edge");
    edge_limit.check(graph_.edges.size() + 1);
    graph_.edges.push_back({from, to, length});
}

void GadgetBuilder::chain(const Vertices& vertices) {
    for (std::size_t next = 1; next < vertices.size(); ++next) {
        link(vertices[next - 1], vertices[next]);
    }
}

void GadgetBuilder::link_all(const Vertices& from, const Vertices& to) {
    edge_limit.check(graph_.edges.size() + from.size() * to.size());
    for (const Vertex tail : from) {
        for (const Vertex head : to) link(tail, head);
    }
}

void GadgetBuilder::clique(const Vertices& vertices) {
    edge_limit.check(graph_.edges.size() + vertices.size() * (vertices.size() - 1) / 2);
    for (std::size_t later = 1; later < vertices.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            link(vertices[earlier], vertices[later]);
        }
    }
}

std::string_view gadget_of(std::string_view role) { return role.substr(0, role.find(':')); }

Formula alternating_3cnf(const Formula& formula) {
    LevelledFormula levelled(formula);
    std::vector<std::string> notes;
    reducing::Shaper(levelled, notes).make_alternating_3cnf();
    return levelled.by_level();
}

}  // namespace lastmove

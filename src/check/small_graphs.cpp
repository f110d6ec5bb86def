#include "check/small_graphs.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace lastmove::checking {
namespace {

using Digits = std::vector<Vertex>;
using VertexSet = std::uint32_t;

/// Calls `use` with the least list of digits in each orbit that is `allowed`. `apply` writes the
/// image of a list under a permutation.
void for_each_orbit(int length, int base, const Generators& group, const auto& allowed,
                    const auto& apply, const auto& use) {
    std::size_t count = 1;
    for (int place = 0; place < length; ++place) count *= base;
    std::vector<bool> seen(group.empty() ? 0 : count);
    std::vector<std::size_t> pending;
    Digits digits(length);
    Digits member(group.empty() ? 0 : length);
    Digits image = member;
    const auto mark_orbit = [&](std::size_t first) {
        for (pending = {first}; !pending.empty();) {
            std::size_t rest = pending.back();
            pending.pop_back();
            for (int place = length - 1; place >= 0; --place, rest /= base)
                member[place] = rest % base;
            for (const Permutation& generator : group) {
                apply(generator, member, image);
                std::size_t index = 0;
                for (const Vertex digit : image) index = index * base + digit;
                if (!seen[index] && index != first) pending.push_back(index);
                seen[index] = true;
            }
        }
    };
    for (std::size_t index = 0; index < count; ++index) {
        if ((group.empty() || !seen[index]) && allowed(digits)) {
            if (!group.empty()) mark_orbit(index);
            use(digits);
        }
        for (int place = length - 1; place >= 0 && ++digits[place] == Vertex(base); --place) {
            digits[place] = 0;
        }
    }
}

void move_numbers(const Permutation& generator, const Digits& numbers, Digits& image) {
    for (std::size_t vertex = 0; vertex < numbers.size(); ++vertex) {
        image[generator[vertex]] = numbers[vertex];
    }
}

/// Whatever the directions of the arcs.
TinyGraph underlying(TinyGraph graph) {
    for (int from = 0; from < graph.vertices; ++from) {
        for (VertexSet rest = graph.neighbours[from]; rest != 0; rest &= rest - 1) {
            graph.neighbours[std::countr_zero(rest)] |= 1U << from;
        }
    }
    return graph;
}

struct Shape {
    int components = 0;
    bool bipartite = true;
};

Shape shape_of(const TinyGraph& graph) {
    Shape shape;
    for (VertexSet left = (1U << graph.vertices) - 1; left != 0; ++shape.components) {
        for (VertexSet layer = left & -left; layer != 0;) {
            left &= ~layer;
            VertexSet next = 0;
            for (VertexSet rest = layer; rest != 0; rest &= rest - 1) {
                next |= graph.neighbours[std::countr_zero(rest)];
            }
            if ((next & layer) != 0) shape.bipartite = false;
            layer = next & left;
        }
    }
    return shape;
}

/// The vertices that may be the last one added: those of the greatest degree and, among these, of
/// the greatest sum of their neighbours' degrees.
VertexSet heaviest_vertices(const TinyGraph& around, const std::array<int, 16>& degrees) {
    VertexSet heaviest = 0;
    int most = -1;
    for (int vertex = 0; vertex < around.vertices; ++vertex) {
        int weight = degrees[vertex] << 10;
        for (VertexSet rest = around.neighbours[vertex]; rest != 0; rest &= rest - 1) {
            weight += degrees[std::countr_zero(rest)];
        }
        if (weight > most) heaviest = 0;
        most = std::max(most, weight);
        if (weight == most) heaviest |= 1U << vertex;
    }
    return heaviest;
}

}  // namespace

Graph graph_of(const TinyGraph& tiny, bool directed) {
    Graph graph{.vertices = static_cast<Vertex>(tiny.vertices), .directed = directed};
    graph.edges.reserve(4 * graph.vertices);
    for (Vertex from = 0; from < graph.vertices; ++from) {
        for (VertexSet rest = tiny.neighbours[from]; rest != 0; rest &= rest - 1) {
            const Vertex to = std::countr_zero(rest);
            if (directed || from < to) graph.edges.push_back({from, to});
        }
    }
    return graph;
}

int degree_in(const TinyGraph& graph, bool directed, int vertex) {
    int degree = std::popcount(graph.neighbours[vertex]);
    for (int tail = 0; directed && tail < graph.vertices; ++tail) {
        degree += graph.neighbours[tail] >> vertex & 1;
    }
    return degree;
}

Generators automorphisms(const TinyGraph& graph, bool directed, int fixed) {
    SymmetryQuery query{.directed = directed};
    for (int vertex = 0; vertex < graph.vertices; ++vertex) {
        query.colours.push_back(std::min(vertex, fixed));
    }
    return find_symmetry(Adjacency(graph_of(graph, directed)), query).generators;
}

TinyGraph with_first(const TinyGraph& graph, const std::vector<Vertex>& first) {
    std::array<int, TinyGraph::most_vertices> place{};
    int next = static_cast<int>(first.size());
    if (next > 1 && first[next - 1] == first[next - 2]) --next;
    for (int vertex = 0; vertex < graph.vertices; ++vertex) {
        const auto found = std::ranges::find(first, static_cast<Vertex>(vertex));
        place[vertex] = found == first.end() ? next++ : static_cast<int>(found - first.begin());
    }
    TinyGraph moved{.vertices = graph.vertices};
    for (int vertex = 0; vertex < graph.vertices; ++vertex) {
        VertexSet row = 0;
        for (VertexSet rest = graph.neighbours[vertex]; rest != 0; rest &= rest - 1) {
            row |= 1U << place[std::countr_zero(rest)];
        }
        moved.neighbours[place[vertex]] = row;
    }
    return moved;
}

void for_each_child(const TinyGraph& parent, const GraphClass& wanted, bool connected,
                    FunctionRef<void(const TinyGraph&, const Generators&)> use) {
    const int added = parent.vertices;
    std::array<int, 16> before{};
    for (int vertex = 0; vertex < added; ++vertex) {
        before[vertex] = degree_in(parent, wanted.directed, vertex);
    }
    // A digit says how the new vertex meets an old one: 1 for an edge or an arc to it, 2 for an arc
    // from it, and 3 for both.
    std::array<int, 16> degrees{};
    const auto has_top_degree = [&](const Digits& links) {
        int own = 0;
        int most = 0;
        for (int vertex = 0; vertex < added; ++vertex) {
            const int arcs = static_cast<int>(links[vertex] + 1) / 2;
            own += arcs;
            most = std::max(most, degrees[vertex] = before[vertex] + arcs);
        }
        degrees[added] = own;
        return most <= own && own <= wanted.most_degree;
    };
    const auto try_child = [&](const Digits& links) {
        TinyGraph child = parent;
        ++child.vertices;
        for (int vertex = 0; vertex < added; ++vertex) {
            child.neighbours[added] |= (links[vertex] & 1) << vertex;
            child.neighbours[vertex] |= (wanted.directed ? links[vertex] >> 1 : links[vertex])
                                        << added;
        }
        const TinyGraph around = wanted.directed ? underlying(child) : child;
        const VertexSet heaviest = heaviest_vertices(around, degrees);
        if ((heaviest >> added & 1) == 0) return;
        const Shape shape = shape_of(around);
        if ((connected && shape.components > 1) || (wanted.bipartite && !shape.bipartite)) return;
        // Of the heaviest vertices, the one that comes first in the canonical order counts as last.
        const bool tied = !std::has_single_bit(heaviest);
        const Symmetry symmetry = find_symmetry(Adjacency(graph_of(child, wanted.directed)),
                                                {.directed = wanted.directed, .canonical = tied});
        if (tied) {
            const Vertex last = *std::ranges::find_if(
                symmetry.canonical_order, [&](Vertex vertex) { return heaviest >> vertex & 1; });
            if (symmetry.orbits[last] != symmetry.orbits[added]) return;
        }
        use(child, symmetry.generators);
    };
    for_each_orbit(added, wanted.directed ? 4 : 2, automorphisms(parent, wanted.directed),
                   has_top_degree, move_numbers, try_child);
}

void for_each_choice(int vertices, const Generators& group, int length, bool repeats,
                     FunctionRef<void(const std::vector<Vertex>&)> use) {
    const auto allowed = [&](const Digits& chosen) {
        return repeats || std::ranges::all_of(chosen, [&](Vertex vertex) {
                   return std::ranges::count(chosen, vertex) == 1;
               });
    };
    const auto move_vertices = [](const Permutation& generator, const Digits& chosen,
                                  Digits& image) {
        for (std::size_t at = 0; at < chosen.size(); ++at) image[at] = generator[chosen[at]];
    };
    for_each_orbit(length, vertices, group, allowed, move_vertices, use);
}

void for_each_numbering(int vertices, const Generators& group, int base,
                        FunctionRef<void(const std::vector<Vertex>&)> use) {
    for_each_orbit(
        vertices, base, group, [](const Digits&) { return true; }, move_numbers, use);
}

}  // namespace lastmove::checking

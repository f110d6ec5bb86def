#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/limits.hpp"
#include "core/families.hpp"
#include "core/families/random_graphs.hpp"
#include "core/families/size.hpp"
#include "core/graph.hpp"
#include "platform/budget.hpp"

namespace lastmove {
namespace {

void link(Graph& graph, Vertex a, Vertex b) {
    count_work();
    graph.edges.push_back({std::min(a, b), std::max(a, b)});
}

void add_board(Graph& graph, const std::string& name, std::int64_t rows, std::int64_t columns) {
    using Steps = std::vector<std::pair<int, int>>;
    const Steps steps = name == "knight" ? Steps{{1, -2}, {1, 2}, {2, -1}, {2, 1}}
                        : name == "king" || name == "queens"
                            ? Steps{{0, 1}, {1, -1}, {1, 0}, {1, 1}}
                            : Steps{{0, 1}, {1, 0}};
    const bool slides = name == "queens" || name == "rook";
    const bool columns_wrap = name == "torus";
    const bool rows_wrap = columns_wrap || name == "cylinder";
    for (Vertex cell = 0; cell < graph.vertices; ++cell) {
        for (const auto& [down, across] : steps) {
            std::int64_t row = cell / columns;
            std::int64_t column = cell % columns;
            do {
                row = columns_wrap ? (row + down) % rows : row + down;
                column = rows_wrap ? (column + across) % columns : column + across;
                if (row >= rows || column < 0 || column >= columns) break;
                link(graph, cell, static_cast<Vertex>(row * columns + column));
            } while (slides);
        }
    }
}

/// Steps to the next subset of 0..all-1 in lexicographic order; false after the last.
bool next_subset(std::vector<Vertex>& subset, Vertex all) {
    for (std::size_t at = subset.size(); at-- > 0;) {
        if (subset[at] + (subset.size() - at) < all) {
            std::iota(subset.begin() + at, subset.end(), subset[at] + 1);
            return true;
        }
    }
    return false;
}

void add_kneser(Graph& graph, Vertex all, Vertex some) {
    if (2 * some > all) return;
    // ways[k][n] is n choose k. A subset's rank is the last rank less the subsets after it.
    std::vector<std::vector<Vertex>> ways(some + 1, std::vector<Vertex>(all, 0));
    ways[0].assign(all, 1);
    for (Vertex k = 1; k <= some; ++k) {
        for (Vertex n = 1; n < all; ++n) ways[k][n] = ways[k][n - 1] + ways[k - 1][n - 1];
    }
    std::vector<Vertex> subset(some);
    std::vector<Vertex> picks(some);
    std::vector<Vertex> outside;
    std::iota(subset.begin(), subset.end(), 0);
    for (Vertex from = 0; from < graph.vertices; ++from, next_subset(subset, all)) {
        outside.clear();
        for (Vertex element = subset[0]; element < all; ++element) {
            if (!std::binary_search(subset.begin(), subset.end(), element)) {
                outside.push_back(element);
            }
        }
        if (outside.size() < some) break;
        std::iota(picks.begin(), picks.end(), 0);
        do {
            Vertex to = graph.vertices - 1;
            for (Vertex i = 0; i < some; ++i) to -= ways[some - i][all - 1 - outside[picks[i]]];
            link(graph, from, to);
        } while (next_subset(picks, static_cast<Vertex>(outside.size())));
    }
}

/// Joins each vertex of [begin, end) to every later one from `end` on.
void join_to_rest(Graph& graph, Vertex begin, Vertex end) {
    for (Vertex from = begin; from < end; ++from) {
        for (Vertex to = end; to < graph.vertices; ++to) link(graph, from, to);
    }
}

void add_ring(Graph& graph, Vertex begin, Vertex length, Vertex step) {
    const Vertex count = 2 * step == length ? step : length;
    for (Vertex i = 0; i < count; ++i) link(graph, begin + i, begin + (i + step) % length);
}

Graph basic_graph(const Family& family) {
    const std::string& name = family.name;
    const auto first = static_cast<Vertex>(family.numbers.front());
    const auto last = static_cast<Vertex>(family.numbers.back());
    if (name == "random") return binomial_graph(first, family.probability, family.numbers[1]);
    if (name == "regular") {
        return regular_graph(first, static_cast<Vertex>(family.numbers[1]), family.numbers[2]);
    }
    const FamilySize size = size_of(family);
    Graph graph{.vertices = static_cast<Vertex>(size.vertices)};
    if (size.edges == 0) return graph;
    graph.edges.reserve(size.edges);
    if (name == "path") {
        for (Vertex to = 1; to < first; ++to) link(graph, to - 1, to);
    } else if (name == "cycle") {
        add_ring(graph, 0, first, 1);
    } else if (name == "complete") {
        for (Vertex from = 0; from < first; ++from) join_to_rest(graph, from, from + 1);
    } else if (name == "star") {
        join_to_rest(graph, 0, 1);
    } else if (name == "wheel") {
        join_to_rest(graph, 0, first);
        add_ring(graph, first, last, 1);
    } else if (name == "multipartite") {
        Vertex begin = 0;
        for (const std::uint64_t part : family.numbers) {
            join_to_rest(graph, begin, static_cast<Vertex>(begin + part));
            begin += part;
        }
    } else if (name == "hypercube") {
        for (Vertex from = 0; from < graph.vertices; ++from) {
            for (Vertex bit = 1; bit < graph.vertices; bit *= 2) {
                if ((from & bit) == 0) link(graph, from, from | bit);
            }
        }
    } else if (name == "kneser") {
        add_kneser(graph, first, last);
    } else if (name == "petersen") {
        add_ring(graph, 0, first, 1);
        add_ring(graph, first, first, last);
        for (Vertex outer = 0; outer < first; ++outer) link(graph, outer, first + outer);
    } else {
        add_board(graph, name, first, last);
    }
    return graph;
}

Graph side_by_side(Graph g, const Graph& h, bool join) {
    const Vertex offset = g.vertices;
    g.vertices += h.vertices;
    if (join) join_to_rest(g, 0, offset);
    for (const Edge& edge : h.edges) link(g, offset + edge.from, offset + edge.to);
    return g;
}

Graph product(const Graph& g, const Graph& h, bool lexicographic) {
    const Vertex copy = h.vertices;
    Graph graph{.vertices = g.vertices * copy};
    for (Vertex base = 0; base < graph.vertices; base += copy) {
        for (const Edge& edge : h.edges) link(graph, base + edge.from, base + edge.to);
    }
    for (const Edge& edge : g.edges) {
        for (Vertex i = 0; i < copy; ++i) {
            const Vertex end = lexicographic ? copy : i + 1;
            for (Vertex j = lexicographic ? 0 : i; j < end; ++j) {
                link(graph, edge.from * copy + i, edge.to * copy + j);
            }
        }
    }
    return graph;
}

Graph sorted_graph(const Family& family);

Graph combined_graph(const Family& family) {
    const std::string& name = family.name;
    Graph g = sorted_graph(family.operands[0]);
    if (name == "complement") return complement(g);
    if (name == "line") return line_graph(g);
    const Graph h = sorted_graph(family.operands[1]);
    // The operands may be larger than was estimated, so the size is checked again.
    const std::uint64_t g_size = g.vertices;
    const std::uint64_t h_size = h.vertices;
    if (name == "union" || name == "join") {
        vertex_limit.check(g_size + h_size);
        edge_limit.check(g.edges.size() + h.edges.size() + (name == "join" ? g_size * h_size : 0));
        return side_by_side(std::move(g), h, name == "join");
    }
    const bool lexicographic = name == "lexicographic";
    vertex_limit.check(g_size * h_size);
    edge_limit.check(
        saturating_add(saturating_multiply(g.edges.size() * h_size, lexicographic ? h_size : 1),
                       g_size * h.edges.size()));
    return product(g, h, lexicographic);
}

/// The order of the edges numbers the vertices of a line graph, so it is part of a family's
/// meaning.
Graph sorted_graph(const Family& family) {
    Graph graph = family.operands.empty() ? basic_graph(family) : combined_graph(family);
    const auto before = [](const Edge& a, const Edge& b) {
        return std::tie(a.from, a.to) < std::tie(b.from, b.to);
    };
    if (!std::is_sorted(graph.edges.begin(), graph.edges.end(), before)) {
        std::stable_sort(graph.edges.begin(), graph.edges.end(), counting(before));
    }
    return graph;
}

}  // namespace

Graph build(const Family& family) {
    check_size(family);
    return sorted_graph(family);
}

}  // namespace lastmove

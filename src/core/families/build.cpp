#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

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

/// A diagonal that wraps around passes each cell whose distances down and across agree, or are
/// opposite, modulo the greatest common divisor of the sides.
void add_torus_queens(Graph& graph, Vertex rows, Vertex columns) {
    const Vertex common = std::gcd(rows, columns);
    std::vector<std::pair<Vertex, Vertex>> steps;
    for (Vertex down = 0; down < rows; ++down) {
        for (Vertex across = 0; across < columns; ++across) {
            if (down == 0 || across == 0 || down % common == across % common ||
                (down + across) % common == 0)
                steps.emplace_back(down, across);
        }
    }
    for (Vertex cell = 0; cell < graph.vertices; ++cell) {
        for (const auto& [down, across] : steps) {
            const Vertex seen =
                (cell / columns + down) % rows * columns + (cell + across) % columns;
            if (cell < seen) link(graph, cell, seen);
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
    } else if (name == "spider") {
        Vertex next = 1;
        for (const std::uint64_t leg : family.numbers) {
            for (Vertex step = 0; step < leg; ++step, ++next)
                link(graph, step == 0 ? 0 : next - 1, next);
        }
    } else if (name == "torus-queens") {
        add_torus_queens(graph, first, last);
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

Graph product(const Graph& g, const Graph& h, std::string_view kind) {
    const Vertex copy = h.vertices;
    const bool lexicographic = kind == "lexicographic";
    const std::span<const Edge> crossing = kind == "strong" ? h.edges : std::span<const Edge>();
    // The operands may be larger than was estimated, so the size is checked again.
    vertex_limit.check(std::uint64_t{g.vertices} * copy);
    const std::uint64_t per_edge =
        lexicographic ? std::uint64_t{copy} * copy : copy + 2 * crossing.size();
    edge_limit.check(saturating_add(saturating_multiply(g.edges.size(), per_edge),
                                    std::uint64_t{g.vertices} * h.edges.size()));
    Graph graph{.vertices = g.vertices * copy};
    for (Vertex base = 0; base < graph.vertices; base += copy) {
        for (const Edge& edge : h.edges) link(graph, base + edge.from, base + edge.to);
    }
    for (const Edge& edge : g.edges) {
        const auto link_copies = [&](Vertex i, Vertex j) {
            link(graph, edge.from * copy + i, edge.to * copy + j);
        };
        for (Vertex i = 0; i < copy; ++i) {
            const Vertex end = lexicographic ? copy : i + 1;
            for (Vertex j = lexicographic ? 0 : i; j < end; ++j) link_copies(i, j);
        }
        for (const Edge& inner : crossing) {
            link_copies(inner.from, inner.to);
            link_copies(inner.to, inner.from);
        }
    }
    return graph;
}

Graph power(const Graph& g, std::uint64_t steps) {
    const Adjacency neighbours(g);
    Graph graph{.vertices = g.vertices};
    std::vector<Vertex> seen_from(g.vertices, g.vertices);
    for (Vertex from = 0; from < g.vertices; ++from) {
        std::vector<std::pair<Vertex, std::uint64_t>> reached{{from, 0}};
        seen_from[from] = from;
        for (std::size_t at = 0; at < reached.size() && reached[at].second < steps; ++at) {
            const auto [vertex, distance] = reached[at];
            count_work(neighbours[vertex].size());
            for (const Vertex next : neighbours[vertex]) {
                if (std::exchange(seen_from[next], from) == from) continue;
                reached.emplace_back(next, distance + 1);
                if (from < next) link(graph, from, next);
            }
        }
        edge_limit.check(graph.edges.size());
    }
    return graph;
}

Graph sorted_graph(const Family& family);

Graph combined_graph(const Family& family) {
    const std::string& name = family.name;
    Graph g = sorted_graph(family.operands[0]);
    if (name == "complement") return complement(g);
    if (name == "line") return line_graph(g);
    if (name == "power") return power(g, family.numbers[0]);
    const Graph h = sorted_graph(family.operands[1]);
    if (name != "union" && name != "join") return product(g, h, name);
    const std::uint64_t size = g.vertices;
    vertex_limit.check(size + h.vertices);
    edge_limit.check(g.edges.size() + h.edges.size() + (name == "join" ? size * h.vertices : 0));
    return side_by_side(std::move(g), h, name == "join");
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

#include "core/families/size.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/limits.hpp"

namespace lastmove {
namespace {

/// Exact up to 2^64, and goes on far beyond it.
using Count = long double;

/// Far past every limit, yet no formula below overflows on it.
constexpr Count huge = 1e60L;

struct Measure {
    Count vertices = 0;
    Count edges = 0;
    /// The sum of the squares of the degrees, which gives the edges of the line graph.
    Count squares = 0;
};

std::uint64_t saturated(Count count) {
    return count >= 0x1p64L - 1 ? UINT64_MAX : static_cast<std::uint64_t>(std::round(count));
}

/// `squares` is exact for a regular graph, and by convexity a lower bound for any other.
Measure evenly(Count vertices, Count edges) {
    return {vertices, edges, vertices == 0 ? 0 : 2 * edges * (2 * edges / vertices)};
}

Measure clique_measure(Count vertices) { return evenly(vertices, vertices * (vertices - 1) / 2); }

Measure path_measure(Count vertices) {
    return vertices < 2 ? Measure{vertices} : Measure{vertices, vertices - 1, 4 * vertices - 6};
}

Measure join_measure(const Measure& g, const Measure& h) {
    const Count between = g.vertices * h.vertices;
    return {g.vertices + h.vertices, g.edges + h.edges + between,
            g.squares + h.squares + 4 * (g.edges * h.vertices + h.edges * g.vertices) +
                between * (g.vertices + h.vertices)};
}

Measure cartesian_measure(const Measure& g, const Measure& h) {
    return {g.vertices * h.vertices, g.edges * h.vertices + h.edges * g.vertices,
            g.squares * h.vertices + h.squares * g.vertices + 8 * g.edges * h.edges};
}

Count choose(Count all, Count some) {
    if (some > all) return 0;
    const Count steps = std::min(some, all - some);
    Count ways = 1;
    for (int step = 1; step <= steps && ways < huge; ++step) ways = ways * (all - step + 1) / step;
    return std::min(ways, huge);
}

Measure board_measure(const std::string& name, Count rows, Count columns) {
    const auto placings = [&](Count down, Count across) {
        return std::max<Count>(rows - down, 0) * std::max<Count>(columns - across, 0);
    };
    const Count cells = rows * columns;
    if (name == "grid") return cartesian_measure(path_measure(rows), path_measure(columns));
    if (name == "cylinder") return cartesian_measure(path_measure(rows), evenly(columns, columns));
    if (name == "torus") return evenly(cells, 2 * cells);
    if (name == "king") return evenly(cells, placings(0, 1) + placings(1, 0) + 2 * placings(1, 1));
    if (name == "knight") return evenly(cells, 2 * (placings(1, 2) + placings(2, 1)));
    if (name == "torus-queens") {
        // A cell sees just those whose distances down and across agree or are opposite modulo g.
        const Count g = std::max<Count>(std::gcd(saturated(rows), saturated(columns)), 1);
        const Count diagonals =
            (2 * g - (saturated(g) % 2 == 0 ? 2 : 1)) * (rows / g) * (columns / g);
        const Count straight = rows - rows / g + columns - columns / g;
        return evenly(cells, cells * (diagonals + straight - 1) / 2);
    }
    const Measure rook = cartesian_measure(clique_measure(rows), clique_measure(columns));
    if (name == "rook") return rook;
    const Count side = std::min(rows, columns);
    const Count diagonal = side * (side - 1) * (3 * std::max(rows, columns) - side - 1) / 3;
    return evenly(cells, rook.edges + diagonal);
}

Measure basic_measure(const Family& family) {
    const std::string& name = family.name;
    const auto first = static_cast<Count>(family.numbers.front());
    const auto last = static_cast<Count>(family.numbers.back());
    if (name == "path") return path_measure(first);
    if (name == "cycle") return evenly(first, first);
    if (name == "complete") return clique_measure(first);
    if (name == "empty") return {first};
    if (name == "star") return join_measure({1}, {first});
    if (name == "spider") {
        Count vertices = 1;
        for (const auto leg : family.numbers) vertices += static_cast<Count>(leg);
        return evenly(vertices, vertices - 1);
    }
    if (name == "wheel") return join_measure({first}, evenly(last, last));
    if (name == "hypercube") {
        const Count vertices = std::exp2(std::min<Count>(first, 150));
        return evenly(vertices, vertices * first / 2);
    }
    if (name == "multipartite") {
        Measure all;
        for (const auto part : family.numbers) all = join_measure(all, {static_cast<Count>(part)});
        return all;
    }
    if (name == "kneser") {
        return evenly(choose(first, last), choose(first, last) * choose(first - last, last) / 2);
    }
    if (name == "petersen") return evenly(2 * first, first == 2 * last ? 5 * last : 3 * first);
    if (name == "random") return evenly(first, clique_measure(first).edges * family.probability);
    if (name == "regular") return evenly(first, first * static_cast<Count>(family.numbers[1]) / 2);
    return board_measure(name, first, last);
}

Measure combined_measure(const std::string& name, const Measure& g, const Measure& h) {
    if (name == "complement") {
        const Count most = g.vertices - 1;
        return {g.vertices, g.vertices * most / 2 - g.edges,
                g.vertices * most * most - 4 * most * g.edges + g.squares};
    }
    if (name == "line") return evenly(g.edges, std::max<Count>(g.squares / 2 - g.edges, 0));
    if (name == "cartesian") return cartesian_measure(g, h);
    if (name == "strong") {
        const Measure grid = cartesian_measure(g, h);
        return evenly(grid.vertices, grid.edges + 2 * g.edges * h.edges);
    }
    if (name == "power") return g;
    if (name == "join") return join_measure(g, h);
    if (name == "union") return {g.vertices + h.vertices, g.edges + h.edges, g.squares + h.squares};
    const Count copy = h.vertices;
    return {g.vertices * copy, g.edges * copy * copy + g.vertices * h.edges,
            g.squares * copy * copy * copy + 8 * g.edges * h.edges * copy + g.vertices * h.squares};
}

Measure measure(const Family& family, bool check) {
    Measure operands[2];
    for (std::size_t i = 0; i < family.operands.size(); ++i) {
        operands[i] = measure(family.operands[i], check);
    }
    Measure size = family.operands.empty()
                       ? basic_measure(family)
                       : combined_measure(family.name, operands[0], operands[1]);
    for (Count* count : {&size.vertices, &size.edges, &size.squares}) {
        *count = std::clamp<Count>(*count, 0, huge);
    }
    if (check) {
        vertex_limit.check(saturated(size.vertices));
        edge_limit.check(saturated(size.edges));
    }
    return size;
}

}  // namespace

FamilySize size_of(const Family& family) {
    const Measure size = measure(family, false);
    return {saturated(size.vertices), saturated(size.edges)};
}

void check_size(const Family& family) { measure(family, true); }

}  // namespace lastmove

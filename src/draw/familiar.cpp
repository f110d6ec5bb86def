#include <algorithm>

#include "core/families.hpp"
#include "core/graph.hpp"
#include "draw/layout.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

constexpr const char* lattices[] = {"grid", "cylinder", "torus"};
constexpr const char* pieces[] = {"queens", "king", "knight", "rook", "torus-queens"};

bool is_graph_of(const Adjacency& graph, const Family& family) {
    const FamilySize size = size_of(family);
    if (size.vertices != graph.size() || size.edges != graph.arcs() / 2) return false;
    const Adjacency wanted(build(family));
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        if (!std::ranges::equal(graph[vertex], wanted[vertex])) return false;
    }
    return true;
}

VertexLayout board_layout(Vertex rows, Vertex columns, bool squares) {
    VertexLayout layout{.rows = rows, .columns = columns, .squares = squares};
    for (Vertex row = 0; row < rows; ++row) {
        for (Vertex column = 0; column < columns; ++column) {
            layout.points.push_back({1.0 * column, 1.0 * row});
        }
    }
    return layout;
}

std::optional<VertexLayout> board_if_fits(const Adjacency& graph, const std::string& board) {
    try {
        const Family family = parse_family(board);
        const bool squares = std::ranges::count(pieces, family.name) > 0;
        if (!squares && std::ranges::count(lattices, family.name) == 0) return {};
        if (!is_graph_of(graph, family)) return {};
        return board_layout(family.numbers[0], family.numbers[1], squares);
    } catch (const InputError&) {
        return {};
    }
}

std::optional<VertexLayout> any_board(const Adjacency& graph) {
    const Vertex count = graph.size();
    for (Vertex rows = 2; count >= 6 && 2 * rows <= count; ++rows) {
        if (count % rows != 0) continue;
        const std::string size = ":" + std::to_string(rows) + "x" + std::to_string(count / rows);
        for (const char* kind : {"grid", "queens", "king", "knight", "rook", "torus"}) {
            if (auto layout = board_if_fits(graph, kind + size)) return layout;
        }
    }
    constexpr Vertex longest_row = 16;
    if (count > longest_row) return {};
    return board_if_fits(graph, "grid:1x" + std::to_string(count));
}

/// If adding 1 within each run of `length` numbers is a symmetry, the runs are rings.
std::optional<VertexLayout> rings(const Adjacency& graph, Vertex length) {
    const auto turned = [&](Vertex vertex) {
        return vertex - vertex % length + (vertex + 1) % length;
    };
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        for (const Vertex neighbour : graph[vertex]) {
            if (!graph.adjacent(turned(vertex), turned(neighbour))) return {};
        }
    }
    const bool dense = graph.arcs() > 4 * std::size_t{graph.size()};
    const double inner = std::max(dense ? 1.3 : 0.9, length / (dense ? 5.0 : 6.5));
    const Vertex count = graph.size() / length;
    VertexLayout layout;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        const Vertex depth = count - 1 - vertex / length;
        layout.points.push_back(on_circle(1.0 * (vertex % length) / length) * (inner + depth));
    }
    return layout;
}

/// Leaves stand side by side, and each other vertex above the middle of its children.
void hang(const Adjacency& tree, Vertex vertex, Vertex parent, double depth, double& next_leaf,
          std::vector<Point>& points) {
    std::vector<Vertex> children;
    for (const Vertex child : tree[vertex]) {
        if (child == parent) continue;
        hang(tree, child, vertex, depth + 1, next_leaf, points);
        children.push_back(child);
    }
    points[vertex] = {children.empty()
                          ? next_leaf++
                          : (points[children.front()].x + points[children.back()].x) / 2,
                      depth};
}

/// A path is a row, and another tree hangs from its centre.
std::optional<VertexLayout> small_tree(const Adjacency& graph) {
    constexpr Vertex most_vertices = 40;
    constexpr double most_leaves = 16;
    const Vertex count = graph.size();
    if (count > most_vertices || graph.arcs() != 2 * (count - 1) || components(graph).size() != 1)
        return std::nullopt;
    std::optional<VertexLayout> best;
    double least_depth = count;
    for (Vertex root = 0; root < count; ++root) {
        VertexLayout layout{std::vector<Point>(count)};
        double leaves = 0;
        hang(graph, root, root, 0, leaves, layout.points);
        if (leaves == 1) {
            for (Point& point : layout.points) std::swap(point.x, point.y);
            return layout;
        }
        const double depth = std::ranges::max(layout.points, {}, &Point::y).y;
        if (leaves > most_leaves || depth >= least_depth) continue;
        least_depth = depth;
        best = std::move(layout);
    }
    return best;
}

}  // namespace

std::optional<VertexLayout> familiar_layout(const Graph& graph, const std::string& name) {
    const Adjacency neighbours(graph, Adjacency::Follow::both);
    if (names_family(name)) {
        if (auto layout = board_if_fits(neighbours, name)) return layout;
    }
    if (auto layout = any_board(neighbours)) return layout;
    const Vertex count = graph.vertices;
    if (count < 3) return board_layout(1, count, false);
    if (auto layout = small_tree(neighbours)) return layout;
    if (auto layout = rings(neighbours, count)) return layout;
    const bool two_rings =
        count % 2 == 0 && count >= 8 && neighbours.arcs() == 3 * std::size_t{count};
    return two_rings && components(neighbours).size() == 1 ? rings(neighbours, count / 2)
                                                           : std::nullopt;
}

}  // namespace lastmove

#include "solvers/geography/arena.hpp"

#include <algorithm>

#include "platform/budget.hpp"

namespace lastmove::geography {
namespace {

constexpr std::size_t most_vertices_to_sort = 128;

/// Those that a token can reach come first, the nearest first.
std::vector<Vertex> zones_of(const Board& board, const Heights& heights,
                             const std::vector<Vertex>& tokens) {
    std::vector<Vertex> zones = reach(board.out(), heights, tokens);
    if (!board.variant.free) return zones;
    std::vector<bool> inside(heights.size());
    for (const Vertex vertex : zones) inside[vertex] = true;
    const std::size_t reached = zones.size();
    for (std::size_t index = 0; index < reached; ++index) {
        for (const Vertex from : board.in()[zones[index]]) {
            if (heights[from] == 0 || inside[from]) continue;
            inside[from] = true;
            zones.push_back(from);
        }
    }
    return zones;
}

/// Among moves that look alike the search takes the lowest numbers, and using up the vertices of
/// high degree first leaves it less to do. A large graph keeps the order that it was built in.
std::vector<Vertex> in_search_order(const Board& board, std::vector<Vertex> vertices) {
    if (vertices.size() > most_vertices_to_sort) {
        std::sort(vertices.begin(), vertices.end(), counting());
        return vertices;
    }
    const auto degree = [&](Vertex vertex) {
        return board.out()[vertex].size() + board.in()[vertex].size();
    };
    std::stable_sort(vertices.begin(), vertices.end(),
                     [&](Vertex first, Vertex second) { return degree(first) > degree(second); });
    return vertices;
}

}  // namespace

std::vector<Vertex> reach(const Adjacency& graph, const Heights& heights,
                          std::vector<Vertex> sources) {
    std::vector<bool> seen(graph.size());
    for (const Vertex source : sources) seen[source] = true;
    for (std::size_t next = 0; next < sources.size(); ++next) {
        for (const Vertex to : graph[sources[next]]) {
            if (heights[to] == 0 || seen[to]) continue;
            seen[to] = true;
            sources.push_back(to);
        }
    }
    return sources;
}

Arena::Arena(const Board& board, const Heights& heights, const std::vector<Vertex>& tokens,
             Context& context)
    : variant_(board.variant), misere_(board.misere), from_board_(heights.size(), no_vertex) {
    on_board_ = in_search_order(board, zones_of(board, heights, tokens));
    for (const Vertex vertex : on_board_) {
        from_board_[vertex] = heights_.size();
        heights_.push_back(heights[vertex]);
        tallest_ = std::max<int>(tallest_, heights[vertex]);
    }

    Graph graph{.vertices = static_cast<Vertex>(on_board_.size()), .directed = variant_.directed};
    for (const Vertex from : on_board_) {
        for (const Vertex to : board.out()[from]) {
            if (from_board_[to] == no_vertex || (!graph.directed && to < from)) continue;
            graph.edges.push_back({from_board_[from], from_board_[to]});
            if (graph.directed && undirected_) undirected_ = board.out().adjacent(to, from);
        }
    }
    context.check_limits();
    out_ = Adjacency(graph);
    if (!undirected_) in_ = Adjacency(graph, Adjacency::Follow::in);
}

ArenaState Arena::state_of(const GeographyState& state) const {
    ArenaState placing{Heights(size()), from_board(state.mine()), from_board(state.theirs())};
    for (Vertex vertex = 0; vertex < size(); ++vertex) {
        placing.heights[vertex] = state.heights()[on_board(vertex)];
    }
    return placing;
}

std::vector<std::uint8_t> Arena::sides() const {
    if (undirected_) return bipartition(out_).value_or(std::vector<std::uint8_t>());
    Graph graph{.vertices = size()};
    for (Vertex from = 0; from < size(); ++from) {
        for (const Vertex to : out_[from]) graph.edges.push_back({from, to});
    }
    return bipartition(Adjacency(graph)).value_or(std::vector<std::uint8_t>());
}

}  // namespace lastmove::geography

#include "core/families/random_graphs.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "core/graph.hpp"
#include "core/random.hpp"
#include "platform/budget.hpp"

namespace lastmove {
namespace {

/// A set of at most so many edges in one block, which is freed at once when a limit is met.
class EdgeSet {
public:
    explicit EdgeSet(std::size_t most) : slots_(most + most / 2 + 1) {}

    /// Whether the edge is new. `to` is above 0.
    bool insert(Vertex from, Vertex to) {
        const std::uint64_t edge = std::uint64_t{from} << 32 | to;
        const std::uint64_t hash = edge * 0x9E3779B97F4A7C15;
        auto at = static_cast<std::size_t>(static_cast<__uint128_t>(hash) * slots_.size() >> 64);
        while (slots_[at] != 0 && slots_[at] != edge) at = (at + 1) % slots_.size();
        return std::exchange(slots_[at], edge) == 0;
    }

private:
    std::vector<std::uint64_t> slots_;
};

/// Pairs the ends at random, and again those that made a loop or a repeat, after Steger and
/// Wormald, "Generating random regular graphs quickly". False if the last ends will not pair.
bool pair_ends(Graph& graph, Vertex degree, Random& random) {
    constexpr int patience = 20;
    std::vector<Vertex> ends;
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        ends.insert(ends.end(), degree, vertex);
    }
    EdgeSet taken(ends.size() / 2);
    graph.edges.clear();
    for (int idle = 0; !ends.empty() && idle < patience;) {
        random.shuffle(ends);
        std::vector<Vertex> left;
        for (std::size_t at = 0; at < ends.size(); at += 2) {
            count_work(16);
            const auto [from, to] = std::minmax(ends[at], ends[at + 1]);
            if (from != to && taken.insert(from, to)) {
                graph.edges.push_back({from, to});
            } else {
                left.insert(left.end(), {from, to});
            }
        }
        idle = left.size() == ends.size() ? idle + 1 : 0;
        ends = std::move(left);
    }
    return ends.empty();
}

}  // namespace

Graph binomial_graph(Vertex vertices, double probability, std::uint64_t seed) {
    // The gap to the next edge is geometric. It is found bit by bit with multiplications, which
    // round alike everywhere; logarithms do not. none[i] is the chance of 2^i non-edges in a row.
    constexpr std::size_t most_bits = 50;
    std::vector<double> none{1 - probability};
    while (none.size() < most_bits && none.back() > 0x1p-54) {
        none.push_back(none.back() * none.back());
    }
    Random random(seed);
    Graph graph{.vertices = vertices};
    std::uint64_t to = 0;
    for (Vertex from = 0; from < vertices;) {
        count_work(none.size());
        const double draw = 1 - random.fraction();
        double chance = 1;
        for (std::size_t bit = none.size(); bit-- > 0;) {
            if (chance * none[bit] < draw) continue;
            chance *= none[bit];
            to += std::uint64_t{1} << bit;
        }
        for (++to; from < vertices && to >= vertices;) to = to - vertices + ++from + 1;
        if (from == vertices) break;
        graph.edges.push_back({from, static_cast<Vertex>(to)});
        edge_limit.check(graph.edges.size());
    }
    return graph;
}

Graph regular_graph(Vertex vertices, Vertex degree, std::uint64_t seed) {
    // Pairing rarely ends well in a dense graph.
    if (2 * degree >= vertices) {
        return complement(regular_graph(vertices, vertices - 1 - degree, seed));
    }
    Random random(seed);
    Graph graph{.vertices = vertices};
    while (!pair_ends(graph, degree, random)) {
    }
    return graph;
}

}  // namespace lastmove

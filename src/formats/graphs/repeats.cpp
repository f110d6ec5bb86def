#include "formats/graphs/repeats.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lastmove::io {
namespace {

std::pair<Vertex, Vertex> ends_of(const Edge& edge, bool directed) {
    if (directed || edge.from < edge.to) return {edge.from, edge.to};
    return {edge.to, edge.from};
}

/// Most programs write their edges by rows or by columns, which settles the matter in one pass.
bool strictly_ordered(const Graph& graph) {
    bool by_rows = true;
    bool by_columns = true;
    for (std::size_t i = 1; i < graph.edges.size() && (by_rows || by_columns); ++i) {
        const auto a = ends_of(graph.edges[i - 1], graph.directed);
        const auto b = ends_of(graph.edges[i], graph.directed);
        by_rows = by_rows && a < b;
        by_columns = by_columns && std::pair(a.second, a.first) < std::pair(b.second, b.first);
    }
    return by_rows || by_columns;
}

/// The indices of the edges that repeat an earlier one or, with `mirrors`, pair off with one.
std::vector<std::uint32_t> find_repeats(const Graph& graph, bool mirrors) {
    if (strictly_ordered(graph)) return {};
    // An entry is the far end, the edge's index, and a bit for whether the edge was turned round.
    // They are sorted into blocks of near ends and then within each, so as to stay in the cache.
    struct Entry {
        Vertex near;
        Vertex far;
        std::uint32_t index_and_turn;
    };
    constexpr int block_bits = 10;
    std::vector<std::uint32_t> first((graph.vertices >> block_bits) + 2);
    for (const Edge& edge : graph.edges)
        ++first[(ends_of(edge, graph.directed).first >> block_bits) + 1];
    std::partial_sum(first.begin(), first.end(), first.begin());
    std::vector<Entry> entries(graph.edges.size());
    for (std::uint32_t index = 0; index < graph.edges.size(); ++index) {
        const auto [near, far] = ends_of(graph.edges[index], graph.directed);
        entries[first[near >> block_bits]++] = {near, far,
                                                2 * index + (near != graph.edges[index].from)};
    }
    std::vector<std::uint32_t> found;
    std::vector<std::uint64_t> keys;
    std::vector<std::uint32_t> start;
    for (std::size_t block = 0, begin = 0; block + 1 < first.size(); begin = first[block++]) {
        if (begin == first[block]) continue;
        constexpr Vertex low_bits = (1U << block_bits) - 1;
        start.assign(std::min(graph.vertices, low_bits + 1) + 1, 0);
        for (std::size_t at = begin; at < first[block]; ++at) {
            ++start[(entries[at].near & low_bits) + 1];
        }
        std::partial_sum(start.begin(), start.end(), start.begin());
        keys.resize(first[block] - begin);
        for (std::size_t at = begin; at < first[block]; ++at) {
            const Entry& entry = entries[at];
            keys[start[entry.near & low_bits]++] =
                std::uint64_t{entry.far} << 32 | entry.index_and_turn;
        }
        for (std::size_t near = 0, from = 0; near + 1 < start.size(); from = start[near++]) {
            std::sort(keys.begin() + from, keys.begin() + start[near]);
            int unpaired = 0;
            for (std::size_t at = from; at < start[near]; ++at) {
                const bool repeat = at > from && keys[at] >> 32 == keys[at - 1] >> 32;
                const int way = (keys[at] & 1) != 0 ? -1 : 1;
                if (!repeat) unpaired = 0;
                if (mirrors ? unpaired * way < 0 : repeat) {
                    found.push_back(static_cast<std::uint32_t>(keys[at]) / 2);
                }
                unpaired += way;
            }
        }
    }
    return found;
}

std::size_t drop_edges(Graph& graph, const std::vector<std::uint32_t>& indices) {
    if (indices.empty()) return 0;
    std::vector<bool> dropped(graph.edges.size());
    for (const std::uint32_t index : indices) dropped[index] = true;
    std::size_t kept = 0;
    for (std::size_t index = 0; index < dropped.size(); ++index) {
        if (!dropped[index]) graph.edges[kept++] = graph.edges[index];
    }
    graph.edges.resize(kept);
    return indices.size();
}

}  // namespace

bool has_repeats(const Graph& graph) { return !find_repeats(graph, false).empty(); }

std::size_t merge_repeats(Graph& graph) { return drop_edges(graph, find_repeats(graph, false)); }

std::size_t merge_mirrors(Graph& graph) { return drop_edges(graph, find_repeats(graph, true)); }

}  // namespace lastmove::io

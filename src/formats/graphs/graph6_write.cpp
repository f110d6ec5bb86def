#include <algorithm>
#include <bit>

#include "base/limits.hpp"
#include "formats/graph6.hpp"
#include "formats/graphs/writable.hpp"

namespace lastmove::io {
namespace {

constexpr Limit bit_matrix_limit{100'000, "vertices in graph6 or digraph6 (sparse6 holds more)"};

std::string order_bytes(std::uint64_t order) {
    std::string out = order <= 62 ? "" : order <= 258'047 ? "~" : "~~";
    for (int shift = out.empty() ? 0 : out.size() == 1 ? 12 : 30; shift >= 0; shift -= 6) {
        out += static_cast<char>(63 + (order >> shift & 63));
    }
    return out;
}

std::string write_bit_matrix(const Graph& graph, bool whole) {
    const std::uint64_t order = graph.vertices;
    bit_matrix_limit.check(order);
    std::string out = (whole ? "&" : "") + order_bytes(order);
    const std::size_t start = out.size();
    out.append(((whole ? order * order : order * (order - 1) / 2) + 5) / 6 + 1, 63);
    out.back() = '\n';
    const auto set = [&](std::uint64_t bit) {
        char& byte = out[start + bit / 6];
        byte = static_cast<char>(63 + ((byte - 63) | 32 >> bit % 6));
    };
    for (const Edge& edge : graph.edges) {
        const std::uint64_t high = std::max(edge.from, edge.to);
        if (!whole) set(high * (high - 1) / 2 + std::min(edge.from, edge.to));
        if (whole) set(edge.from * order + edge.to);
        if (whole && !graph.directed) set(edge.to * order + edge.from);
    }
    return out;
}

}  // namespace

std::string write_graph6(const Position& position) {
    return write_bit_matrix(graph_to_write(position, "graph6", {}), false);
}

std::string write_digraph6(const Position& position) {
    const Graph& graph = graph_to_write(position, "digraph6", {.arcs = true, .loops = true});
    return write_bit_matrix(graph, true);
}

std::string write_sparse6(const Position& position) {
    const Graph& graph = graph_to_write(position, "sparse6", {.loops = true, .repeats = true});
    std::vector<std::uint64_t> keys;
    keys.reserve(graph.edges.size());
    for (const Edge& edge : graph.edges) {
        const auto [low, high] = std::minmax(edge.from, edge.to);
        keys.push_back(std::uint64_t{high} << 32 | low);
    }
    std::sort(keys.begin(), keys.end());

    const Vertex order = graph.vertices;
    const int width = order == 0 ? 0 : static_cast<int>(std::bit_width(order - 1));
    std::string out = ":" + order_bytes(order);
    std::uint64_t bits = 0;
    int held = 0;
    const auto put = [&](std::uint64_t value, int count) {
        bits = bits << count | value;
        for (held += count; held >= 6; held -= 6) {
            out += static_cast<char>(63 + (bits >> (held - 6) & 63));
        }
    };
    Vertex current = 0;
    for (const std::uint64_t key : keys) {
        const auto high = static_cast<Vertex>(key >> 32);
        put(high == current ? 0 : 1, 1);
        if (high > current + 1) put(std::uint64_t{high} << 1, width + 1);
        put(static_cast<Vertex>(key), width);
        current = high;
    }
    if (held > 0) {
        // Padding of all ones would read here as a loop on the last vertex.
        const int padding = 6 - held;
        const bool zero_first = order == 1U << width && current + 2 == order && padding > width;
        put((1U << (zero_first ? padding - 1 : padding)) - 1, padding);
    }
    return out + '\n';
}

}  // namespace lastmove::io

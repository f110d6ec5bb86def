#include "reductions/promise.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/text.hpp"
#include "core/graph.hpp"
#include "lastmove/error.hpp"
#include "reductions/graph_gadgets.hpp"

namespace lastmove::reducing {
namespace {

using Breach = std::optional<std::string>;

std::string count_text(Count count) {
    return count.overflowed() ? "over 10^19" : with_commas(count.value());
}

std::string promised_size(const Promise& promise) {
    if (promise.cards.value() > 0) return count_text(promise.cards) + " cards";
    if (promise.listed_vertices) {
        return fmt::format("{} vertices, joined by paths of {} edges in all",
                           count_text(*promise.listed_vertices), count_text(promise.edges));
    }
    return fmt::format("{} vertices and {} edges", count_text(promise.vertices),
                       count_text(promise.edges));
}

Breach miscount(std::string_view unit, Count promised, Count found) {
    if (promised.value() == found.value()) return std::nullopt;
    return fmt::format("it has {} {}, not the {} promised", count_text(found), unit,
                       count_text(promised));
}

Breach broken_by_deal(const Promise& promise, const Deal& deal) {
    std::set<int> suits;
    std::set<int> ranks;
    for (const auto* hand : {&deal.attacker, &deal.defender}) {
        for (const Card& card : *hand) {
            suits.insert(card.suit);
            ranks.insert(card.rank);
        }
    }
    const std::size_t cards = deal.attacker.size() + deal.defender.size();
    if (auto breach = miscount("cards", promise.cards, cards)) return breach;
    if (auto breach = miscount("attacking cards", promise.attacker_cards, deal.attacker.size())) {
        return breach;
    }
    if (auto breach = miscount("suits", promise.suits, suits.size())) return breach;
    if (auto breach = miscount("roles", cards, deal.roles.size())) return breach;
    if (ranks.size() > promise.ranks.value()) return miscount("ranks", promise.ranks, ranks.size());
    return std::nullopt;
}

/// Undirected, with each path cut to 2 or 3 edges: that keeps odd cycles, degrees and simplicity.
Graph with_short_paths(const Graph& graph) {
    Graph cut{.vertices = graph.vertices};
    for (const Edge& edge : graph.edges) {
        Vertex from = edge.from;
        const std::uint64_t inner = edge.length == 1 ? 0 : 1 + edge.length % 2;
        for (std::uint64_t step = 0; step < inner; ++step) {
            cut.edges.push_back({from, cut.vertices});
            from = cut.vertices++;
        }
        cut.edges.push_back({from, edge.to});
    }
    return cut;
}

Breach broken_by_degrees(const Promise& promise, const Graph& graph) {
    std::vector<unsigned> in(graph.vertices);
    std::vector<unsigned> out(graph.vertices);
    for (const Edge& edge : graph.edges) {
        ++out[edge.from];
        ++in[edge.to];
    }
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        if (promise.degree && in[vertex] + out[vertex] > *promise.degree) {
            return fmt::format("vertex {} has degree {}, above the {} promised", vertex,
                               in[vertex] + out[vertex], *promise.degree);
        }
        if (promise.degree_each_way &&
            std::max(in[vertex], out[vertex]) > *promise.degree_each_way) {
            return fmt::format("vertex {} has over {} arcs in or out", vertex,
                               *promise.degree_each_way);
        }
    }
    return std::nullopt;
}

Breach broken_by_shape(const Promise& promise, const Graph& graph) {
    const Graph plain = with_short_paths(graph);
    const Adjacency around(plain);
    const bool simple = graph.directed ? Adjacency(graph).arcs() == graph.edges.size()
                                       : around.arcs() == 2 * plain.edges.size();
    if (promise.simple && !simple) return "it has a loop or a repeated edge";
    if (promise.bipartite && !bipartition(around)) return "it is not bipartite, as promised";
    if (promise.planar_if != nullptr && is_planar(*promise.planar_if) && !is_planar(graph)) {
        return "it is not planar, as promised";
    }
    if (promise.connected && components(around).size() > 1) {
        return "it is not connected, as promised";
    }
    if (!promise.diameter) return std::nullopt;
    std::uint32_t diameter = 0;
    for (Vertex vertex = 0; vertex < around.size(); ++vertex) {
        const auto distances = distances_from(around, vertex);
        diameter = std::max(diameter, *std::max_element(distances.begin(), distances.end()));
    }
    if (diameter == *promise.diameter) return std::nullopt;
    return fmt::format("its diameter is not the {} promised", *promise.diameter);
}

Breach broken_by_graph(const Promise& promise, const Position& result) {
    const Graph& graph = result.graph;
    Count edges;
    for (const Edge& edge : graph.edges) edges = edges + edge.length;
    const Count vertices = edges - graph.edges.size() + graph.vertices;
    const std::unordered_set<std::string_view> labels(graph.labels.begin(), graph.labels.end());
    if (auto breach = miscount("vertices", promise.vertices, vertices)) return breach;
    if (auto breach = miscount("edges", promise.edges, edges)) return breach;
    const Count listed = promise.listed_vertices.value_or(vertices);
    if (auto breach = miscount("listed vertices", listed, graph.vertices)) return breach;
    if (auto breach = miscount("distinct labels", graph.vertices, labels.size())) return breach;
    if (auto breach = miscount("roles", graph.vertices, graph.roles.size())) return breach;
    for (const unsigned height : result.settings.numbers("heights")) {
        if (height > promise.height) {
            return fmt::format("a height is {}, above the {} promised", height, promise.height);
        }
    }
    if (auto breach = broken_by_degrees(promise, graph)) return breach;
    return broken_by_shape(promise, graph);
}

}  // namespace

void check_limits(std::string_view reduction, const Promise& promise) {
    const auto refuse_past = [&](const Limit& limit, Count count) {
        if (count.value() <= limit.most) return;
        throw LimitError(fmt::format("{} would make {}, past the limit of {} {}", reduction,
                                     promised_size(promise), with_commas(limit.most), limit.unit));
    };
    refuse_past(card_limit, promise.cards);
    if (promise.listed_vertices) {
        refuse_past(vertex_limit, *promise.listed_vertices);
        refuse_past({std::uint64_t{1} << 62, "edges on paths"}, promise.edges);
    } else {
        refuse_past(vertex_limit, promise.vertices);
        refuse_past(edge_limit, promise.edges);
    }
}

std::optional<std::string> broken_promise(const Promise& promise, const Position& result) {
    return promise.cards.value() > 0 ? broken_by_deal(promise, result.deal)
                                     : broken_by_graph(promise, result);
}

}  // namespace lastmove::reducing

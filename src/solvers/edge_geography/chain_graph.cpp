#include "solvers/edge_geography/chain_graph.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

namespace lastmove::edges {
namespace {

RemainingGraph sorted_by_length(RemainingGraph remaining) {
    std::stable_sort(remaining.pieces.begin(), remaining.pieces.end(),
                     [](const Stretch& a, const Stretch& b) { return a.length < b.length; });
    return remaining;
}

/// A vertex in the depth-first search for bridges. A block is a 2-edge-connected component.
struct BridgeNode {
    /// From 1, in the order of the search.
    std::uint32_t number = 0;
    /// The least number that its subtree has a chain to, other than its entry.
    std::uint32_t low = 0;
    std::uint32_t next_exit = 0;
    std::uint32_t entry = UINT32_MAX;
    Vertex parent = no_vertex;
    /// The vertex at which a trail from the start enters its block.
    Vertex gate = no_vertex;

    // These are kept at the gate, for its block.
    Length twice_length = 0;
    Length waste = 0;
    Length largest_waste = 0;
    /// The bound for the best bridge out of the block.
    Length beyond = 0;
};

/// The vertices that `start` reaches, in depth-first order, with all up to `gate` filled in.
std::vector<Vertex> find_blocks(const Exits& exits, const ChainSet& unused, Vertex start,
                                std::vector<BridgeNode>& nodes) {
    std::vector<Vertex> order;
    order.reserve(nodes.size());
    order.push_back(start);
    nodes[start].number = nodes[start].low = 1;
    for (Vertex vertex = start; vertex != no_vertex;) {
        BridgeNode& node = nodes[vertex];
        if (node.next_exit == exits[vertex].size()) {
            vertex = node.parent;
            if (vertex != no_vertex) nodes[vertex].low = std::min(nodes[vertex].low, node.low);
            continue;
        }
        const Exit exit = exits[vertex][node.next_exit++];
        if (!unused.contains(exit.piece) || exit.piece == node.entry) continue;
        if (nodes[exit.to].number != 0) {
            node.low = std::min(node.low, nodes[exit.to].number);
            continue;
        }
        order.push_back(exit.to);
        const auto number = static_cast<std::uint32_t>(order.size());
        nodes[exit.to] = {.number = number, .low = number, .entry = exit.piece, .parent = vertex};
        vertex = exit.to;
    }
    for (const Vertex vertex : order) {
        BridgeNode& node = nodes[vertex];
        node.gate = node.low == node.number ? vertex : nodes[node.parent].gate;
    }
    return order;
}

}  // namespace

ChainGraph::ChainGraph(RemainingGraph remaining)
    : remaining_(sorted_by_length(std::move(remaining))), exits_(remaining_) {
    for (const Stretch& piece : remaining_.pieces) {
        const auto [low, high] =
            std::minmax(remaining_.places[piece.from], remaining_.places[piece.to]);
        Fingerprint mark;
        for (const Word word : {low, high, piece.length}) mark.add(word);
        marks_.push_back(mark.key());
    }
}

std::vector<Exit> ChainGraph::exits(const ChainSet& unused, Vertex vertex) const {
    std::vector<Exit> open;
    open.reserve(exits_[vertex].size());
    for (const Exit exit : exits_[vertex]) {
        if (unused.contains(exit.piece) && (exit.forward || exit.to != vertex))
            open.push_back(exit);
    }
    return open;
}

bool ChainGraph::touches(const ChainSet& chains, Vertex vertex) const {
    return std::any_of(exits_[vertex].begin(), exits_[vertex].end(),
                       [&](Exit exit) { return chains.contains(exit.piece); });
}

// A trail never comes back over a bridge, so it follows one path of the tree of blocks. Within a
// block it is one trail from the gate, and so leaves a chain unused at every vertex of odd degree
// but its own two ends. One unused chain serves at most two such vertices.
Region ChainGraph::region(const ChainSet& unused, Vertex start, bool tight) const {
    std::vector<BridgeNode> nodes(remaining_.vertices());
    const std::vector<Vertex> order = find_blocks(exits_, unused, start, nodes);
    Region region{unused.cleared()};
    Length twice_total = 0;
    for (std::size_t index = order.size(); index-- > 0;) {
        const Vertex vertex = order[index];
        const BridgeNode& node = nodes[vertex];
        BridgeNode& block = nodes[node.gate];
        bool odd = vertex == node.gate;
        Length shortest = 0;
        for (const Exit exit : exits_[vertex]) {
            if (!unused.contains(exit.piece)) continue;
            region.chains.insert(exit.piece);
            twice_total += length(exit);
            if (nodes[exit.to].gate != node.gate) continue;
            odd = !odd;
            block.twice_length += length(exit);
            if (shortest == 0) shortest = length(exit);
        }
        if (odd) {
            block.waste += shortest;
            block.largest_waste = std::max(block.largest_waste, shortest);
        }
        if (vertex != node.gate) continue;
        region.longest =
            (block.twice_length + block.largest_waste - block.waste) / 2 + block.beyond;
        if (node.parent == no_vertex) continue;
        Length& beyond = nodes[nodes[node.parent].gate].beyond;
        beyond = std::max(beyond, remaining_.pieces[node.entry].length + region.longest);
    }
    if (!tight) region.longest = twice_total / 2;
    return region;
}

std::vector<Length> ChainGraph::arrivals(const ChainSet& unused, Vertex start,
                                         Length head_start) const {
    std::vector<Length> times(remaining_.vertices(), too_far);
    using Arrival = std::pair<Length, Vertex>;
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> open;
    times[start] = head_start;
    open.emplace(head_start, start);
    while (!open.empty()) {
        const auto [time, vertex] = open.top();
        open.pop();
        if (time > times[vertex]) continue;
        for (const Exit exit : exits_[vertex]) {
            if (!unused.contains(exit.piece) || time + length(exit) >= times[exit.to]) continue;
            times[exit.to] = time + length(exit);
            open.emplace(times[exit.to], exit.to);
        }
    }
    return times;
}

Outlook ChainGraph::outlook(const ChainSet& unused, Vertex start, Length now,
                            const std::vector<Length>& rival) const {
    std::vector<std::pair<Length, Exit>> ground;
    ChainSet unclaimed = unused;
    std::vector<bool> settled(remaining_.vertices());
    // The time, the vertex, and the exit that the way there begins with.
    using Arrival = std::tuple<Length, Vertex, std::uint32_t>;
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> open;
    const auto claim = [&](Exit exit, Length time, std::uint32_t way) {
        unclaimed.erase(exit.piece);
        const Length arrival = time + length(exit);
        if (arrival <= rival[exit.to]) {
            ground[way].first += length(exit);
            if (!settled[exit.to]) open.emplace(arrival, exit.to, way);
        } else if (time < rival[exit.to]) {
            ground[way].first += (rival[exit.to] - time) / 2;
        }
    };
    for (const Exit exit : exits(unused, start)) {
        ground.emplace_back(0, exit);
        claim(exit, now, static_cast<std::uint32_t>(ground.size() - 1));
    }
    while (!open.empty()) {
        const auto [time, vertex, way] = open.top();
        open.pop();
        settled[vertex] = true;
        for (const Exit exit : exits_[vertex]) {
            if (unclaimed.contains(exit.piece)) claim(exit, time, way);
        }
    }
    std::stable_sort(ground.begin(), ground.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first; });
    Outlook outlook{{}, 0, unclaimed};
    for (const auto& [length, exit] : ground) {
        outlook.exits.push_back(exit);
        outlook.ground += length;
    }
    return outlook;
}

Fingerprint ChainGraph::fingerprint(const ChainSet& chains) const {
    Key<2> sum{};
    chains.for_each([&](int chain) {
        sum[0] += marks_[chain][0];
        sum[1] += marks_[chain][1];
    });
    Fingerprint fingerprint;
    fingerprint.add(sum[0]);
    fingerprint.add(sum[1]);
    return fingerprint;
}

}  // namespace lastmove::edges

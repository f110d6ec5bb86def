#include "games/geography/token_graph.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "games/edge_geography/edge_node.hpp"
#include "games/geography/geography_node.hpp"

namespace lastmove::proof {
namespace {

bool has_one_way_arc(const Adjacency& graph) {
    for (Vertex from = 0; from < graph.size(); ++from) {
        for (const Vertex to : graph[from]) {
            if (!graph.adjacent(to, from)) return true;
        }
    }
    return false;
}

/// The heights of the vertices that a token can reach through live ones, and 0 for the rest.
geography::Heights heights_in_reach(const geography::GeographyState& state) {
    const geography::Heights& heights = state.heights();
    geography::Heights kept(heights.size());
    Numbers found = state.tokens();
    for (const Vertex token : found) kept[token] = heights[token];
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const Vertex to : state.board().out()[found[next]]) {
            if (kept[to] != heights[to]) found.push_back(to);
            kept[to] = heights[to];
        }
    }
    return kept;
}

std::vector<bool> members_of(const TokenGraph& reach, const Numbers& vertices) {
    std::vector<bool> members(reach.arcs.vertices);
    for (const Vertex vertex : vertices) {
        require(vertex < members.size(), "a vertex is not in the graph");
        require(!members[vertex], "a vertex is listed twice");
        members[vertex] = true;
    }
    return members;
}

// Refuses unless a maximum matching, given by the ends of its edges, misses the token.
// The second player then answers along the matching (Fraenkel, Scheinerman and Ullman; for free
// deletion Fox and Geissler, Theorem 5). Each odd component of the graph less the barrier has a
// vertex that is unmatched or matched into the barrier, so no matching misses fewer (Tutte and
// Berge).
void check_matching(const TokenGraph& reach, const Numbers& ends, const Numbers& barrier) {
    require(!reach.deletes_edges && !reach.directed && !reach.misere,
            "matching is for undirected vertex geography in normal play");
    const Adjacency graph(reach.arcs);
    require(!reach.free_deletion || bipartition(graph),
            "under free deletion matching is for bipartite graphs");
    require(!members_of(reach, ends)[reach.token], "the matching covers the token");
    require(ends.size() % 2 == 0, "an edge of the matching has one end");
    for (std::size_t at = 0; at < ends.size(); at += 2) {
        require(graph.adjacent(ends[at], ends[at + 1]), "a matched pair is not an edge");
    }
    const std::vector<bool> barred = members_of(reach, barrier);
    Graph rest = reach.arcs;
    std::erase_if(rest.edges, [&](const Edge& arc) { return barred[arc.from] || barred[arc.to]; });
    std::size_t odd = 0;
    for (const Numbers& component : components(Adjacency(rest))) {
        odd += barred[component[0]] ? 0 : component.size() % 2;
    }
    require(graph.size() - ends.size() + barrier.size() == odd,
            "the barrier does not show that the matching is maximum");
}

// Refuses unless these vertices are an even kernel that holds the token.
// Each slide then leaves the kernel for a vertex that then has an odd number of edges into it, so
// the second player can always slide back in (Fraenkel, Scheinerman and Ullman).
void check_kernel(const TokenGraph& reach, const Numbers& kernel) {
    require(reach.deletes_edges && !reach.directed && !reach.misere,
            "a kernel is for undirected edge geography in normal play");
    const std::vector<bool> inside = members_of(reach, kernel);
    require(inside[reach.token], "the token is not in the kernel");
    std::vector<bool> odd(inside.size());
    for (const Edge& arc : reach.arcs.edges) {
        if (!inside[arc.from]) continue;
        require(!inside[arc.to], "an edge joins two vertices of the kernel");
        odd[arc.to].flip();
    }
    require(std::count(odd.begin(), odd.end(), true) == 0,
            "a vertex has an odd number of edges into the kernel");
}

template <class Rules>
Inference check_token_step(const Rules& state, std::string_view name, std::string_view witness) {
    const bool acyclic = name == "acyclic" && witness.empty();
    if (!acyclic && name != "matching" && name != "kernel") {
        return state.State::check_step(name, witness);
    }
    return {.nimber = nimber_by_step(token_graph(state), name, witness)};
}

}  // namespace

Nimber nimber_by_step(const std::optional<TokenGraph>& reach, std::string_view name,
                      std::string_view witness) {
    require(reach.has_value(), "this step is for one token on the board, and heights up to 2");
    if (name == "acyclic") {
        const std::optional<Nimber> nimber = acyclic_nimber(*reach);
        require(nimber.has_value(), "the graph has a cycle");
        return *nimber;
    }
    if (name == "kernel") {
        check_kernel(*reach, read_numbers(witness));
    } else {
        const std::size_t bar = witness.find('/');
        require(bar != std::string_view::npos, "the matching has no barrier");
        check_matching(*reach, read_numbers(witness.substr(0, bar)),
                       read_numbers(witness.substr(bar + 1)));
    }
    return 0;
}

std::optional<TokenGraph> token_graph(const geography::GeographyState& state) {
    if (state.board().variant.partizan) return std::nullopt;
    return token_graph(state.board(), heights_in_reach(state), state.mine());
}

std::optional<TokenGraph> token_graph(const geography::Board& board,
                                      const geography::Heights& heights, Vertex token) {
    if (board.variant.partizan) return std::nullopt;
    if (*std::max_element(heights.begin(), heights.end()) > 2) return std::nullopt;
    const Vertex count = heights.size();
    TokenGraph reach{.token = token,
                     .directed = has_one_way_arc(board.out()),
                     .misere = board.misere,
                     .free_deletion = board.variant.free};
    reach.arcs.vertices = 2 * count;
    for (Vertex from = 0; from < 2 * count; ++from) {
        if (heights[from % count] <= from / count) continue;
        for (const Vertex to : board.out()[from % count]) {
            if (heights[to] > 0) reach.arcs.edges.push_back({from, to});
            if (heights[to] > 1) reach.arcs.edges.push_back({from, to + count});
        }
    }
    return reach;
}

std::optional<TokenGraph> token_graph(const edges::EdgeGeographyState& state) {
    const edges::EdgeBoard& board = state.board();
    const edges::Place token = state.token(state.to_move());
    if (state.rules().partizan || token == edges::off_board) return std::nullopt;
    if (board.steps() > vertex_limit.most) return std::nullopt;
    TokenGraph reach{.token = static_cast<Vertex>(token),
                     .directed = state.rules().directed,
                     .misere = state.rules().misere,
                     .deletes_edges = true};
    reach.arcs.vertices = board.graph().vertices + board.steps();
    std::vector<bool> reached(reach.arcs.vertices);
    reached[reach.token] = true;
    Numbers found{reach.token};
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const edges::Slide slide : board.slides_from(found[next])) {
            if (state.is_used(slide.step)) continue;
            const auto to = static_cast<Vertex>(board.target(slide));
            reach.arcs.edges.push_back({found[next], to});
            if (!reached[to]) found.push_back(to);
            reached[to] = true;
        }
    }
    return reach;
}

// With no cycle the token never gets to what a move has deleted, so the nimber of a vertex follows
// from those ahead of it.
std::optional<Nimber> acyclic_nimber(const TokenGraph& reach) {
    for (const Edge& arc : reach.arcs.edges) {
        if (arc.from == arc.to) return std::nullopt;
    }
    const Adjacency ahead(reach.arcs);
    const Adjacency behind(reach.arcs, Adjacency::Follow::in);
    Numbers waiting(ahead.size());
    Numbers ready;
    for (Vertex vertex = 0; vertex < ahead.size(); ++vertex) {
        waiting[vertex] = ahead[vertex].size();
        if (waiting[vertex] == 0) ready.push_back(vertex);
    }
    Numbers nimbers(ahead.size());
    for (std::size_t next = 0; next < ready.size(); ++next) {
        const Vertex vertex = ready[next];
        Numbers options;
        for (const Vertex to : ahead[vertex]) options.push_back(nimbers[to]);
        std::sort(options.begin(), options.end());
        for (const Nimber option : options) nimbers[vertex] += option == nimbers[vertex] ? 1 : 0;
        if (options.empty() && reach.misere) nimbers[vertex] = 1;
        for (const Vertex from : behind[vertex]) {
            if (--waiting[from] == 0) ready.push_back(from);
        }
    }
    return ready.size() == ahead.size() ? std::optional(nimbers[reach.token]) : std::nullopt;
}

}  // namespace lastmove::proof

namespace lastmove {

// A move enters a vertex in reach and lowers one in reach or, under free deletion, one with an arc
// to it. No other height is ever read.
std::string geography::GeographyState::proof_key() const {
    const Heights heights = proof::heights_in_reach(*this);
    std::string bytes(heights.begin(), heights.end());
    for (Vertex to = 0; board_->variant.free && to < heights.size(); ++to) {
        if (heights[to] == 0) continue;
        for (const Vertex from : board_->in()[to]) bytes[from] = static_cast<char>(heights_[from]);
    }
    for (const Vertex token : tokens_) bytes += std::to_string(token) + ',';
    return bytes + static_cast<char>(mover_);
}

proof::Inference geography::GeographyState::check_step(std::string_view name,
                                                       std::string_view witness) const {
    if (name == "packed" && witness.empty()) return {.packed = proof::pack_geography(*this)};
    return proof::check_token_step(*this, name, witness);
}

proof::Inference edges::EdgeGeographyState::check_step(std::string_view name,
                                                       std::string_view witness) const {
    if (name == "packed" && (witness.empty() || witness == "shapes")) {
        return {.packed = proof::pack_edges(*this, !witness.empty())};
    }
    return proof::check_token_step(*this, name, witness);
}

}  // namespace lastmove

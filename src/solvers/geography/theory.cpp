#include "solvers/geography/theory.hpp"

#include <algorithm>

#include "solvers/geography/matching.hpp"

namespace lastmove::geography {
namespace {

/// The vertices so that each comes after all that it has an arc to; fewer if they hold a cycle.
std::vector<Vertex> sinks_first(const Arena& arena, const Heights& heights,
                                const std::vector<Vertex>& vertices) {
    std::vector<Vertex> waiting(arena.size());
    std::vector<Vertex> order;
    for (const Vertex vertex : vertices) {
        for (const Vertex to : arena.out()[vertex]) waiting[vertex] += heights[to] > 0 ? 1 : 0;
        if (waiting[vertex] == 0) order.push_back(vertex);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const Vertex from : arena.in()[order[next]]) {
            if (waiting[from] > 0 && --waiting[from] == 0) order.push_back(from);
        }
    }
    return order;
}

Nimber least_missing(std::vector<Nimber>& values) {
    std::sort(values.begin(), values.end());
    Nimber least = 0;
    for (const Nimber value : values) least += value == least ? 1 : 0;
    return least;
}

// A move lowers a vertex with an arc to the one entered. With no cycle the token can never get
// there, so no deletion matters and the value of a vertex follows from those ahead of it.
std::optional<Labelling> label_acyclic(const Arena& arena, const Heights& heights,
                                       const std::vector<Vertex>& vertices) {
    const std::vector<Vertex> order = sinks_first(arena, heights, vertices);
    if (order.size() < vertices.size()) return std::nullopt;
    std::vector<Label> labels(arena.size());
    std::vector<Nimber> options;
    for (const Vertex vertex : order) {
        Label& own = labels[vertex];
        options.clear();
        for (const Vertex to : arena.out()[vertex]) {
            if (heights[to] == 0 || heights[to] < heights[vertex] - 1) continue;
            options.push_back(labels[to].nimber);
            if (!labels[to].wins && own.replies[0] == no_vertex) own.replies[0] = to;
        }
        own.covered = true;
        own.wins = options.empty() ? arena.misere() : own.replies[0] != no_vertex;
        own.nimber = least_missing(options);
    }
    return Labelling{true, std::move(labels)};
}

bool is_bipartite(const Arena& arena, const Heights& heights, const std::vector<Vertex>& vertices) {
    std::vector<std::int8_t> side(arena.size());
    std::vector<Vertex> pending;
    for (const Vertex seed : vertices) {
        if (side[seed] != 0) continue;
        side[seed] = 1;
        pending.push_back(seed);
        while (!pending.empty()) {
            const Vertex vertex = pending.back();
            pending.pop_back();
            for (const Vertex to : arena.out()[vertex]) {
                if (side[to] == side[vertex]) return false;
                if (heights[to] == 0 || side[to] != 0) continue;
                side[to] = static_cast<std::int8_t>(-side[vertex]);
                pending.push_back(to);
            }
        }
    }
    return true;
}

// The mover wins exactly if every maximum matching covers the token's vertex, and does so by moving
// along one: with restricted deletion (Fraenkel, Scheinerman and Ullman, "Undirected Edge
// Geography"), and with free deletion on bipartite graphs (Fox and Geissler, Theorem 5). A vertex
// of height 2 counts as two copies with the same neighbours (their Proposition 4).
std::optional<Labelling> label_by_matching(const Arena& arena, const Heights& heights,
                                           const std::vector<Vertex>& vertices, Context& context) {
    const auto is_tall = [&](Vertex vertex) { return heights[vertex] > 2; };
    if (arena.misere() || std::any_of(vertices.begin(), vertices.end(), is_tall)) return {};
    if (arena.free() && !is_bipartite(arena, heights, vertices)) return {};

    std::vector<Vertex> first_copy(arena.size());
    std::vector<Vertex> copied;
    std::size_t arcs = 0;
    for (const Vertex vertex : vertices) {
        first_copy[vertex] = copied.size();
        copied.insert(copied.end(), heights[vertex], vertex);
        for (const Vertex to : arena.out()[vertex]) arcs += heights[vertex] * heights[to];
    }
    context.need(96 * copied.size() + 12 * arcs);
    std::vector<std::pair<Vertex, Vertex>> edges;
    edges.reserve(arcs / 2);
    for (Vertex copy = 0; copy < copied.size(); ++copy) {
        for (const Vertex to : arena.out()[copied[copy]]) {
            if (to < copied[copy]) continue;
            for (int unit = 0; unit < heights[to]; ++unit) {
                edges.emplace_back(copy, first_copy[to] + unit);
            }
        }
    }
    context.check_limits();
    const Matching matching = maximum_matching(copied.size(), edges, count_work);

    std::vector<Label> labels(arena.size());
    for (Vertex copy = 0; copy < copied.size(); ++copy) {
        Label& own = labels[copied[copy]];
        own.covered = true;
        own.wins = matching.essential[copy];
        if (matching.mates[copy] == Matching::unmatched) continue;
        own.replies[own.replies[0] == no_vertex ? 0 : 1] = copied[matching.mates[copy]];
    }
    return Labelling{false, std::move(labels)};
}

void use_reply(Label& own, Vertex reply) {
    if (own.replies[0] == reply) own.replies[0] = own.replies[1];
    own.replies[1] = no_vertex;
}

}  // namespace

std::optional<Labelling> label(const Arena& arena, const Heights& heights,
                               const std::vector<Vertex>& vertices, Context& context) {
    if (arena.partizan()) return std::nullopt;
    if (arena.undirected()) return label_by_matching(arena, heights, vertices, context);
    return label_acyclic(arena, heights, vertices);
}

std::optional<Labelling> label(const Arena& arena, const ArenaState& placing, Context& context) {
    if (arena.partizan()) return std::nullopt;
    return label(arena, placing.heights, reach(arena.out(), placing.heights, {placing.mine}),
                 context);
}

void play_out(const Arena& arena, Labelling labelling, GeographyState& state,
              std::vector<Move>& line) {
    for (bool winner_moves = true;; winner_moves = !winner_moves) {
        const Vertex from = arena.from_board(state.mine());
        Label& own = labelling.labels[from];
        Vertex to = labelling.acyclic || winner_moves ? own.replies[0] : no_vertex;
        if (to != no_vertex && !labelling.acyclic) {
            use_reply(own, to);
            use_reply(labelling.labels[to], from);
        }
        for (const Vertex candidate : arena.out()[from]) {
            if (to != no_vertex) break;
            if (state.can_enter(arena.on_board(candidate))) to = candidate;
        }
        if (to == no_vertex) return;
        const Step step = arena.on_board(Step{to, from});
        line.push_back(state.spell(step));
        state.take(step);
    }
}

}  // namespace lastmove::geography

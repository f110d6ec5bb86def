// Impartial play on neighbour lists. The rules are those of packed_one_token.hpp, which proves
// them.
#include <algorithm>

#include "solvers/geography/sparse_encoding.hpp"

namespace lastmove::geography {

SparseOneToken::SparseOneToken(const Arena& arena, Context& context)
    : SparseEncoding(arena, context),
      dead_ends_(!arena.misere() && !free_ && context.uses_rule(rule::dead_ends) &&
                 (!undirected_ || arena.tallest() > 2)),
      matches_(context.theory() && undirected_ && !arena.misere()),
      labels_(context.theory() && !undirected_) {}

Assessment SparseOneToken::assess(Worker& worker, Node& node, bool for_nimber) const {
    Scratch& scratch = scratch_of(worker);
    Vertex reached = mark_zone(node, scratch);
    const bool prunes = dead_ends_ && !for_nimber;
    if (prunes) {
        const Status status = delete_losing_vertices(node, scratch, reached);
        if (status != Status::open) return {status};
    }
    if (zones_) keep_marked(node, scratch.marks);
    if (reached >= least_polynomial_height &&
        (matches_ ? !for_nimber && is_matching_case(node, scratch, reached)
                  : labels_ && !prunes && is_acyclic_case(node, scratch, reached))) {
        return {Status::polynomial, 0, polynomial_effort};
    }
    return {Status::open, 10 * exits(node), 4 * static_cast<int>(reached)};
}

Status SparseOneToken::delete_losing_vertices(Node& node, Scratch& scratch, Vertex& reached) const {
    std::vector<Vertex>& ways_on = scratch.numbers;
    std::vector<Vertex>& ends = scratch.more_queue;
    Vertex found = 0;
    const Vertex gone = outlives_token(node, node.mine) ? no_vertex : node.mine;
    for (Vertex index = 0; index < reached; ++index) {
        const Vertex vertex = scratch.queue[index];
        ways_on[vertex] = exits_of(node, vertex, gone);
        if (ways_on[vertex] == 0) ends[found++] = vertex;
    }
    bool deleted = false;
    const auto has_move = [&](Vertex from, Vertex to) {
        return scratch.marks[from] != 0 && node.heights[from] > 0 && is_high_enough(node, from, to);
    };
    for (Vertex next = 0; next < found; ++next) {
        for (const Vertex losing : in_[ends[next]]) {
            if (!has_move(losing, ends[next])) continue;
            if (losing == node.mine) return Status::won;
            for (const Vertex from : in_[losing]) {
                if (!has_move(from, losing) || --ways_on[from] > 0) continue;
                if (from == node.mine) return Status::lost;
                ends[found++] = from;
            }
            node.heights[losing] = 0;
            deleted = true;
        }
    }
    if (deleted) reached = mark_zone(node, scratch);
    return Status::open;
}

bool SparseOneToken::is_matching_case(const Node& node, Scratch& scratch, Vertex reached) const {
    const auto zone = std::span(scratch.queue).first(reached);
    const auto is_tall = [&](Vertex vertex) { return node.heights[vertex] > 2; };
    if (std::any_of(zone.begin(), zone.end(), is_tall)) return false;
    if (!free_) return true;
    // In breadth-first order, each vertex has its side before its turn comes.
    std::vector<std::uint8_t>& side = scratch.more_marks;
    for (const Vertex vertex : zone) side[vertex] = 0;
    side[node.mine] = 1;
    for (const Vertex vertex : zone) {
        for (const Vertex to : out_[vertex]) {
            if (node.heights[to] == 0) continue;
            if (side[to] == side[vertex]) return false;
            side[to] = 3 - side[vertex];
        }
    }
    return true;
}

bool SparseOneToken::is_acyclic_case(const Node& node, Scratch& scratch, Vertex reached) const {
    const auto zone = std::span(scratch.queue).first(reached);
    std::vector<Vertex>& arcs_in = scratch.numbers;
    for (const Vertex vertex : zone) arcs_in[vertex] = 0;
    for (const Vertex vertex : zone) {
        for (const Vertex to : out_[vertex]) ++arcs_in[to];
    }
    if (arcs_in[node.mine] > 0) return false;
    std::vector<Vertex>& order = scratch.more_queue;
    Vertex sorted = 0;
    order[sorted++] = node.mine;
    for (Vertex next = 0; next < sorted; ++next) {
        for (const Vertex to : out_[order[next]]) {
            if (node.heights[to] > 0 && --arcs_in[to] == 0) order[sorted++] = to;
        }
    }
    return sorted == reached;
}

}  // namespace lastmove::geography

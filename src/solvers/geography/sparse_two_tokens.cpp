// Partizan play on neighbour lists. The rules are those of packed_two_tokens.hpp, which proves
// them.
#include <algorithm>

#include "solvers/geography/sparse_encoding.hpp"

namespace lastmove::geography {
namespace {

// Marks, for whose land a vertex is.
constexpr std::uint8_t my_mark = 1;
constexpr std::uint8_t their_mark = 2;

}  // namespace

/// The arrays go by mark.
struct SparseTwoTokens::Lands {
    std::int64_t height[3] = {};
    Vertex farthest[3] = {};
    bool apart = true;
};

SparseTwoTokens::SparseTwoTokens(const Arena& arena, Context& context)
    : SparseEncoding(arena, context),
      sign_(arena.misere() ? -1 : 1),
      races_(!arena.misere() && context.uses_rule(rule::races)),
      head_starts_(arena.tallest() == 1 && !arena.misere() && context.uses_rule(rule::head_start)),
      replies_(context.threads(), Replies(size_)) {
    if (context.uses_rule(rule::sides)) sides_ = arena.sides();
    bipartite_ = !sides_.empty();
    sides_.resize(size_);
}

/// Marks each vertex of the two zones for the token that gets there first, and notes in `numbers`
/// the vertex that it comes from.
SparseTwoTokens::Lands SparseTwoTokens::divide(const Node& node, Scratch& scratch) const {
    std::fill(scratch.marks.begin(), scratch.marks.end(), 0);
    std::uint8_t* const marks = scratch.marks.data();
    Vertex* const queue = scratch.queue.data();
    Vertex* const came_from = scratch.numbers.data();
    const std::uint8_t* const heights = node.heights.data();
    Lands lands;
    Vertex reached = 0;
    queue[reached++] = node.mine;
    queue[reached++] = node.theirs;
    marks[node.mine] = my_mark;
    marks[node.theirs] = their_mark;
    for (Vertex next = 0; next < reached; ++next) {
        const Vertex vertex = queue[next];
        const std::uint8_t mark = marks[vertex];
        lands.height[mark] += heights[vertex];
        lands.farthest[mark] = vertex;
        for (const Vertex to : out_[vertex]) {
            if (heights[to] == 0 || marks[to] == mark) continue;
            if (marks[to] == 0) {
                marks[to] = mark;
                came_from[to] = vertex;
                queue[reached++] = to;
            } else if (!holds_token(node, to) || outlives_token(node, to)) {
                lands.apart = false;
            }
        }
    }
    if (!free_ || undirected_) return lands;
    for (Vertex index = 0; index < reached; ++index) {
        const std::uint8_t mark = marks[queue[index]];
        for (const Vertex from : in_[queue[index]]) {
            if (heights[from] == 0) continue;
            if (marks[from] == 0) marks[from] = mark;
            if (marks[from] != mark) lands.apart = false;
        }
    }
    return lands;
}

Assessment SparseTwoTokens::assess(Worker& worker, Node& node, bool /*for_nimber*/) const {
    Scratch& scratch = scratch_of(worker);
    count_work(out_.arcs());
    const Lands lands = divide(node, scratch);
    if (zones_) keep_marked(node, scratch.marks);
    const std::int64_t lead = lands.height[my_mark] - lands.height[their_mark];
    const bool ahead = lead > 0;
    if (head_starts_ &&
        outlasts(node, scratch, ahead, lands.farthest[ahead ? my_mark : their_mark])) {
        return {ahead ? Status::won : Status::lost};
    }
    const int promise = static_cast<int>(lead / (1 + size_ / 1'000'000)) +
                        3 * (exits(node) - exits_of(node, node.theirs, node.mine));
    if (races_ && lands.apart) return {Status::apart, promise, polynomial_effort};
    return {Status::open, sign_ * promise};
}

/// The walker, who is the mover or not, heads for the farthest vertex of its land and then goes on
/// greedily.
bool SparseTwoTokens::outlasts(const Node& node, Scratch& scratch, bool mover,
                               Vertex farthest) const {
    Vertex walker = mover ? node.mine : node.theirs;
    const Vertex rival = mover ? node.theirs : node.mine;
    Vertex* const route = scratch.more_queue.data();
    Vertex route_left = 0;
    for (Vertex vertex = farthest; vertex != walker; vertex = scratch.numbers[vertex]) {
        route[route_left++] = vertex;
    }

    // A live vertex starts as safe, whose value is its height.
    enum Condition : std::uint8_t { closed, safe, threatened };
    std::uint8_t* const condition = scratch.more_marks.data();
    std::copy_n(node.heights.data(), size_, condition);
    condition[walker] = closed;
    int touched[2] = {};
    const auto touch = [&](Vertex vertex, Condition now) {
        touched[sides_[vertex]] += condition[vertex] == safe ? 1 : 0;
        condition[vertex] = now;
    };
    Vertex* const queue = scratch.queue.data();
    Vertex next = 0;
    Vertex reached = 0;
    queue[reached++] = rival;
    touch(rival, closed);

    const auto is_safe = [&](Vertex vertex) { return condition[vertex] == safe; };
    const auto step_on = [&] {
        if (route_left > 0 && is_safe(route[route_left - 1])) return route[--route_left];
        route_left = 0;
        Vertex best = no_vertex;
        std::size_t fewest = SIZE_MAX;
        for (const Vertex to : out_[walker]) {
            if (!is_safe(to)) continue;
            const std::size_t ways = std::count_if(out_[to].begin(), out_[to].end(), is_safe);
            if (ways - 1 > fewest) continue;
            fewest = ways - 1;
            best = to;
        }
        return best;
    };
    for (int rival_moves = 1;; ++rival_moves) {
        if (mover || rival_moves > 1) {
            walker = step_on();
            if (walker == no_vertex) return false;
            condition[walker] = closed;
        }
        for (const Vertex layer_end = reached; next < layer_end; ++next) {
            for (const Vertex to : out_[queue[next]]) {
                if (condition[to] == closed) continue;
                touch(to, closed);
                queue[reached++] = to;
            }
        }
        // The rival may also come back to its own vertex, but not within one move.
        const Vertex first = rival_moves == 2 ? 0 : next;
        for (Vertex index = first; free_ && index < reached; ++index) {
            for (const Vertex from : in_[queue[index]]) {
                if (is_safe(from)) touch(from, threatened);
            }
        }
        if (most_moves_in(touched, rival) < rival_moves) return true;
    }
}

int SparseTwoTokens::most_moves_in(const int (&height_by_side)[2], Vertex token) const {
    if (!bipartite_) return most_moves(height_by_side[0]);
    return most_moves(height_by_side[sides_[token]], height_by_side[1 - sides_[token]]);
}

SparseEncoding::Node SparseTwoTokens::alone(Node node, Vertex token) {
    node.heights[token == node.mine ? node.theirs : node.mine] = 0;
    node.mine = node.theirs = token;
    return node;
}

int SparseTwoTokens::confine(Worker& worker, Node& node) const {
    Scratch& scratch = scratch_of(worker);
    mark_zone(node, scratch);
    keep_marked(node, scratch.marks);
    // The largest arenas can hold more height than an int.
    std::int64_t total = 0;
    std::int64_t on_side = 0;
    for (Vertex vertex = 0; vertex < size_; ++vertex) {
        total += node.heights[vertex];
        on_side += node.heights[vertex] * sides_[vertex];
    }
    if (total > INT32_MAX / 4) return INT32_MAX - 1;
    return most_moves_in({static_cast<int>(total - on_side), static_cast<int>(on_side)}, node.mine);
}

}  // namespace lastmove::geography

// States as a height per vertex, over neighbour lists: for any size and any heights. A node takes
// time in proportion to the arena, which on long thin graphs beats a flood over wide bit sets.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "solvers/geography/encoding.hpp"
#include "solvers/geography/engine.hpp"
#include "solvers/geography/replies.hpp"

namespace lastmove::geography {

/// What the encodings for one token and for two have in common.
class SparseEncoding {
public:
    struct Node {
        Heights heights;
        Vertex mine;
        Vertex theirs;
    };

    static constexpr bool learns = false;

    SparseEncoding(const Arena& arena, Context& context);

    Node node_of(const ArenaState& placing) const;
    ArenaState state_of(const Node& node) const;
    Mobility mobility(const Node& node, Step& only) const;
    int exits(const Node& node) const { return exits_of(node, node.mine, node.theirs); }
    Key<2> key(const Node& node, bool for_nimber) const;
    static int key_bits() { return 128; }
    static std::string packing() { return "heights"; }

    template <class Test>
    bool any_step(const Node& node, Test test) const {
        for (const Vertex to : out_[node.mine]) {
            if (to == node.theirs || !is_high_enough(node, node.mine, to)) continue;
            if (has_lower_twin(node, to, node.mine)) continue;
            if (test(Step{to, node.mine})) return true;
            if (!free_) continue;
            for (const Vertex lowered : in_[to]) {
                if (node.heights[lowered] == 0 || holds_token(node, lowered)) continue;
                if (!has_lower_twin(node, lowered, to) && test(Step{to, lowered})) return true;
            }
        }
        return false;
    }

    static void play(Node& node, Step step) {
        --node.heights[step.lowered];
        node.mine = node.mine == node.theirs ? step.to : node.theirs;
        node.theirs = step.to;
    }

protected:
    /// A worker's room for one pass over the arena. Each array has a place for every vertex.
    struct Scratch {
        std::vector<std::uint8_t> marks;
        std::vector<std::uint8_t> more_marks;
        std::vector<Vertex> queue;
        std::vector<Vertex> more_queue;
        std::vector<Vertex> numbers;
    };

    static bool holds_token(const Node& node, Vertex vertex) {
        return vertex == node.mine || vertex == node.theirs;
    }
    static bool is_high_enough(const Node& node, Vertex from, Vertex to) {
        return node.heights[to] > 0 && node.heights[to] + 1 >= node.heights[from];
    }
    /// Whether a token's vertex may be entered after the token has left it.
    bool outlives_token(const Node& node, Vertex token) const {
        return free_ || node.heights[token] > 1;
    }
    int exits_of(const Node& node, Vertex token, Vertex other) const;

    Scratch& scratch_of(const Worker& worker) const;
    /// Marks the zone of the mover's token, ignoring the other. The queue then holds the vertices
    /// that it can reach, its own first; returns their number.
    Vertex mark_zone(const Node& node, Scratch& scratch) const;
    static void keep_marked(Node& node, const std::vector<std::uint8_t>& marks);

    const Adjacency& out_;
    const Adjacency& in_;
    Vertex size_;
    bool free_;
    bool undirected_;
    bool zones_;

private:
    /// Swapping twins that are in the same condition changes nothing but the names in a move.
    bool has_lower_twin(const Node& node, Vertex vertex, Vertex taken) const {
        for (Vertex twin = twins_[vertex]; twin != no_vertex; twin = twins_[twin]) {
            if (node.heights[twin] != node.heights[vertex]) continue;
            if (twin != taken && !holds_token(node, twin)) return true;
        }
        return false;
    }

    int height_bits_;
    std::vector<Vertex> twins_;
    mutable std::vector<Scratch> scratch_;
};

class SparseOneToken : public SparseEncoding {
public:
    static constexpr bool partizan = false;
    static constexpr bool remembers_replies = false;

    SparseOneToken(const Arena& arena, Context& context);

    Assessment assess(Worker& worker, Node& node, bool for_nimber) const;

private:
    Status delete_losing_vertices(Node& node, Scratch& scratch, Vertex& reached) const;
    bool is_matching_case(const Node& node, Scratch& scratch, Vertex reached) const;
    bool is_acyclic_case(const Node& node, Scratch& scratch, Vertex reached) const;

    bool dead_ends_;
    bool matches_;
    bool labels_;
};

class SparseTwoTokens : public SparseEncoding {
public:
    static constexpr bool partizan = true;
    static constexpr bool remembers_replies = true;

    SparseTwoTokens(const Arena& arena, Context& context);

    Assessment assess(Worker& worker, Node& node, bool for_nimber) const;
    static Node alone(Node node, Vertex token);
    int confine(Worker& worker, Node& node) const;
    Replies& replies(const Worker& worker) const { return replies_[worker.index()]; }

private:
    struct Lands;

    Lands divide(const Node& node, Scratch& scratch) const;
    bool outlasts(const Node& node, Scratch& scratch, bool mover, Vertex farthest) const;
    int most_moves_in(const int (&height_by_side)[2], Vertex token) const;

    int sign_;
    bool races_;
    bool head_starts_;
    bool bipartite_;
    /// All 0 unless the arena is bipartite.
    std::vector<std::uint8_t> sides_;
    mutable std::vector<Replies> replies_;
};

}  // namespace lastmove::geography

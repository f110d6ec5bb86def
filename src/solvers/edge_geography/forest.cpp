// Partizan play on a forest. The tokens walk towards each other along the one path between them
// until one turns off it. From then on neither can hinder the other, so turning off wins or loses
// by plain lengths, and a player walks on only for want of a turn that wins. The first such turn
// thus decides the game, in linear time.
#include <algorithm>
#include <array>
#include <numeric>

#include "solvers/edge_geography/theory.hpp"

namespace lastmove::edges {
namespace {

constexpr std::uint32_t no_piece = UINT32_MAX;
constexpr std::uint64_t never = UINT64_MAX;
constexpr std::string_view tree_method = "tree";

bool is_forest(const RemainingGraph& remaining) {
    if (remaining.pieces.size() >= remaining.vertices()) return false;
    std::vector<Vertex> leader(remaining.vertices());
    std::iota(leader.begin(), leader.end(), 0);
    const auto find = [&](Vertex vertex) {
        while (leader[vertex] != vertex) vertex = leader[vertex] = leader[leader[vertex]];
        return vertex;
    };
    return std::all_of(remaining.pieces.begin(), remaining.pieces.end(), [&](const Stretch& piece) {
        const Vertex from = find(piece.from);
        const Vertex to = find(piece.to);
        leader[from] = to;
        return from != to;
    });
}

/// The two longest walks from a vertex that start with different pieces.
struct Branches {
    std::uint64_t best = 0;
    std::uint64_t second = 0;
    Exit best_exit{};

    void add(std::uint64_t length, Exit exit) {
        second = std::max(second, std::min(length, best));
        if (length > best) best_exit = exit;
        best = std::max(best, length);
    }

    /// The longest walk on, for a token that has come by this piece.
    std::uint64_t after(std::uint32_t piece) const {
        return best_exit.piece == piece ? second : best;
    }
};

/// A vertex of the path between the tokens, as one player sees it.
struct Stop {
    /// From this player's token.
    std::uint64_t distance = 0;
    bool in_reach = true;
    Branches branches{};
};

/// The turn, counted from 0, at which a player first wins by leaving the path. Both lists start at
/// their own player's token; `delay` is 1 for the player who moves second.
std::uint64_t first_winning_turn(const std::vector<Stop>& own, const std::vector<Stop>& rival,
                                 std::uint64_t delay, std::uint64_t last_turn) {
    const std::size_t last = own.size() - 1;
    std::uint64_t first = never;
    // Going back in time, the rival's stops between the tokens, from `near` up to `far`, only grow.
    std::optional<std::size_t> near;
    std::size_t far = 0;
    std::uint64_t between = 0;
    const auto include = [&](const Stop& stop) {
        if (stop.in_reach) between = std::max(between, stop.distance + stop.branches.best);
    };
    for (std::size_t index = last + 1; index-- > 0;) {
        const Stop& stop = own[index];
        const std::uint64_t turn = 2 * stop.distance + delay;
        if (turn > last_turn) continue;
        const std::size_t here = last - index;
        if (!near) near = far = here;
        for (; far < here; ++far) include(rival[far]);
        while (*near > 0 && rival[*near - 1].distance >= stop.distance + delay) {
            include(rival[--*near]);
        }
        const std::uint64_t following = rival[here].distance + stop.branches.second;
        const std::uint64_t theirs = std::max(between, rival[here].in_reach ? following : 0);
        if (stop.branches.best > 0 && stop.distance + stop.branches.best + delay > theirs) {
            first = turn;
        }
    }
    return first;
}

/// A start of the game proper: the tokens, and the pieces that Trail Trap's openings have used.
struct TreeStart {
    Vertex mover = 0;
    Vertex waiter = 0;
    std::array<std::uint32_t, 2> used{no_piece, no_piece};
};

class Forest {
public:
    Forest(const RemainingGraph& remaining, Context& context)
        : remaining_(remaining), context_(context), exits_(remaining, true) {}

    EdgeAnswer rooted(const TreeStart& start) {
        context_.check_limits();
        nodes_.assign(remaining_.vertices(), {});
        hang(start.mover, start);
        if (nodes_[start.waiter].seen) return along_path(start);
        hang(start.waiter, start);
        const Branches& own = nodes_[start.mover].branches;
        return verdict(own.best > nodes_[start.waiter].branches.best, own.best_exit);
    }

    /// Tries every opening, or with the waiter's token on the board every reply to it.
    EdgeAnswer unrooted() {
        if (remaining_.rules.opens_by_sliding) {
            for (Vertex vertex = 0; vertex < remaining_.vertices(); ++vertex) {
                openings_.insert(openings_.end(), exits_[vertex].begin(), exits_[vertex].end());
            }
        } else {
            for (Vertex vertex = 0; vertex < remaining_.vertices(); ++vertex) {
                openings_.push_back({no_piece, vertex});
            }
        }
        if (remaining_.waiter != no_vertex) {
            return opening_verdict(winning_reply({no_piece, remaining_.waiter}));
        }
        const std::vector<Branches> around = all_branches(no_piece, no_vertex);
        for (const Exit opening : openings_) {
            if (!may_win(opening, around)) continue;
            if (!winning_reply(opening)) return opening_verdict(opening);
        }
        return opening_verdict(std::nullopt);
    }

private:
    struct Node {
        bool seen = false;
        Vertex parent = no_vertex;
        /// From the parent.
        Exit entry{no_piece};
        /// Away from the root, and off the path between the tokens.
        Branches branches{};
    };

    bool can_take(Exit exit) const { return exit.forward || !remaining_.rules.directed; }
    std::uint64_t length(Exit exit) const { return remaining_.pieces[exit.piece].length; }

    EdgeAnswer verdict(bool wins, Exit exit) const {
        if (!wins) return {.method = tree_method};
        return {.wins = true, .move = slide_of(remaining_, exit), .method = tree_method};
    }

    EdgeAnswer opening_verdict(std::optional<Exit> winner) const {
        if (!winner || winner->piece != no_piece) {
            return verdict(winner.has_value(), winner.value_or(Exit{}));
        }
        return {.wins = true, .move = remaining_.places[winner->to], .method = tree_method};
    }

    /// Hangs a tree from a root, and finds the branches of its vertices.
    void hang(Vertex root, const TreeStart& start) {
        order_.assign(1, root);
        nodes_[root].seen = true;
        for (std::size_t next = 0; next < order_.size(); ++next) {
            for (const Exit exit : exits_[order_[next]]) {
                const bool used = exit.piece == start.used[0] || exit.piece == start.used[1];
                if (used || nodes_[exit.to].seen) continue;
                nodes_[exit.to] = {true, order_[next], exit};
                order_.push_back(exit.to);
            }
        }
        Vertex on_path = start.waiter;
        for (std::size_t index = order_.size(); index-- > 1;) {
            const Node& node = nodes_[order_[index]];
            if (order_[index] == on_path) {
                on_path = node.parent;
            } else if (can_take(node.entry)) {
                nodes_[node.parent].branches.add(length(node.entry) + node.branches.best,
                                                 node.entry);
            }
        }
    }

    /// The branches of every vertex in all directions, for walks that keep off the piece `used` and
    /// go no further than `end`. None unless the game is Trail Trap.
    std::vector<Branches> all_branches(std::uint32_t used, Vertex end) {
        if (!remaining_.rules.opens_by_sliding) return {};
        std::vector<Branches> around(remaining_.vertices());
        nodes_.assign(remaining_.vertices(), {});
        const auto add_tree = [&](Vertex root) {
            if (root == no_vertex || nodes_[root].seen) return;
            hang(root, {root, root, {used, no_piece}});
            if (root != end) around[root] = nodes_[root].branches;
            for (const Vertex vertex : std::span(order_).subspan(1)) {
                const Node& node = nodes_[vertex];
                around[vertex] = node.branches;
                around[vertex].add(1 + around[node.parent].after(node.entry.piece), node.entry);
            }
        };
        add_tree(end);
        for (Vertex root = 0; root < remaining_.vertices(); ++root) add_tree(root);
        return around;
    }

    // Let an opening of Trail Trap end at v, with a longest walk of h slides ahead. If h is 0, any
    // reply wins. If just one branch is that long, the reply takes it. If there are two and a third
    // edge, the reply comes to v by that one, and each player gets a longest branch. If a walk of
    // over h slides lies behind the opening, the reply takes that. This leaves only openings that
    // end at a centre of their tree, of degree 3.
    bool may_win(Exit opening, const std::vector<Branches>& around) const {
        if (around.empty() || remaining_.pieces.size() == 1) return true;
        const std::span<const Exit> exits = exits_[opening.to];
        const std::uint64_t ahead = around[opening.to].after(opening.piece);
        return exits.size() == 3 && std::all_of(exits.begin(), exits.end(), [&](Exit exit) {
                   const std::uint64_t beyond = around[exit.to].after(exit.piece);
                   return exit.piece == opening.piece ? beyond <= ahead : beyond + 1 == ahead;
               });
    }

    EdgeAnswer along_path(const TreeStart& start) const {
        std::vector<Exit> path;
        std::vector<Stop> theirs{{0, true, nodes_[start.waiter].branches}};
        for (Vertex vertex = start.waiter; vertex != start.mover; vertex = nodes_[vertex].parent) {
            const Node& node = nodes_[vertex];
            const bool open = !remaining_.rules.directed || !node.entry.forward;
            theirs.push_back({theirs.back().distance + length(node.entry),
                              theirs.back().in_reach && open, nodes_[node.parent].branches});
            path.push_back(node.entry);
        }
        std::reverse(path.begin(), path.end());
        std::vector<Stop> own{{0, true, nodes_[start.mover].branches}};
        for (const Exit exit : path) {
            own.push_back({own.back().distance + length(exit),
                           own.back().in_reach && can_take(exit), nodes_[exit.to].branches});
        }

        // The turn at which walking on is no longer possible.
        std::uint64_t last_turn = own.back().distance - (remaining_.rules.distinct ? 1 : 0);
        for (std::size_t index = 1; index < own.size(); ++index) {
            if (!own[index].in_reach) last_turn = std::min(last_turn, 2 * own[index - 1].distance);
            if (!theirs[index].in_reach) {
                last_turn = std::min(last_turn, 2 * theirs[index - 1].distance + 1);
            }
        }
        const std::uint64_t first = std::min(first_winning_turn(own, theirs, 0, last_turn),
                                             first_winning_turn(theirs, own, 1, last_turn));
        if (first == 0) return verdict(true, own.front().branches.best_exit);
        const bool wins = first == never ? last_turn % 2 == 1 : first % 2 == 0;
        return verdict(wins, wins ? path.front() : Exit{});
    }

    /// The reply that beat the last opening comes first, then those close to this one.
    std::optional<Exit> winning_reply(Exit opening) {
        // With two edges left at the opener's vertex, a reply spoils one branch at most. The opener
        // takes the other, and the rival's walk then ends at that vertex at the latest.
        const bool forks = exits_[opening.to].size() == (opening.piece == no_piece ? 2 : 3);
        const auto around =
            forks ? all_branches(opening.piece, opening.to) : std::vector<Branches>();
        const std::uint64_t assured = around.empty() ? 0 : nodes_[opening.to].branches.second;
        const auto beats = [&](Exit reply) {
            if (assured > 0 && around[reply.to].after(reply.piece) < assured) return false;
            if (reply.piece != no_piece && reply.piece == opening.piece) return false;
            if (remaining_.rules.distinct && reply.to == opening.to) return false;
            if (rooted({opening.to, reply.to, {opening.piece, reply.piece}}).wins) return false;
            last_reply_ = reply;
            return true;
        };
        if (last_reply_ && beats(*last_reply_)) return last_reply_;
        for (const Exit exit : exits_[opening.to]) {
            if (!remaining_.rules.opens_by_sliding) {
                if (beats({no_piece, exit.to})) return last_reply_;
                continue;
            }
            const std::span<const Exit> further = exits_[exit.to];
            if (beats(exit) || std::any_of(further.begin(), further.end(), beats))
                return last_reply_;
        }
        return std::any_of(openings_.begin(), openings_.end(), beats) ? last_reply_ : std::nullopt;
    }

    const RemainingGraph& remaining_;
    Context& context_;
    Exits exits_;
    std::vector<Node> nodes_;
    std::vector<Vertex> order_;
    /// A placement has no piece.
    std::vector<Exit> openings_;
    std::optional<Exit> last_reply_;
};

}  // namespace

std::optional<EdgeAnswer> forest_verdict(const RemainingGraph& remaining, Context& context) {
    if (remaining.rules.misere || !is_forest(remaining)) return std::nullopt;
    Forest forest(remaining, context);
    return remaining.rooted() ? forest.rooted({remaining.mover, remaining.waiter})
                              : forest.unrooted();
}

}  // namespace lastmove::edges

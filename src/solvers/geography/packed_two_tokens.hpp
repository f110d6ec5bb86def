// Partizan play on bit sets.
#pragma once

#include <optional>
#include <vector>

#include "search/endgames.hpp"
#include "solvers/geography/packed_encoding.hpp"

namespace lastmove::geography::LASTMOVE_KERNEL {

template <int Bytes, int Planes>
class PackedTwoTokens : public PackedEncoding<Bytes, Planes> {
public:
    using Base = PackedEncoding<Bytes, Planes>;
    using typename Base::Node;
    using typename Base::Set;
    static constexpr bool partizan = true;
    static constexpr bool learns = false;

    PackedTwoTokens(const Arena& arena, Context& context)
        : Base(arena, context, false),
          sign_(arena.misere() ? -1 : 1),
          races_(!arena.misere() && context.uses_rule(rule::races)),
          head_starts_(Planes == 1 && !arena.misere() && context.uses_rule(rule::head_start)) {
        if (context.uses_rule(rule::sides)) this->find_sides(arena);
        const int largest = context.uses_rule(rule::endgames) ? Endgames::most_size : 0;
        // Under free deletion more lines of play meet, so the table is worth more.
        endgames_.assign(context.threads(), {largest, free_ ? 100 : 500});
    }

    LASTMOVE_INLINE Key<2> key(const Node& node, bool /*for_nimber*/) const {
        return this->pack(node, node.theirs);
    }

    LASTMOVE_INLINE Assessment assess(Worker& worker, Node& node, bool /*for_nimber*/) const {
        // Each vertex is the land of the token that gets there first.
        const Set my_token = Set().with(node.mine);
        const Set their_token = Set().with(node.theirs);
        const Set open = this->enterable(node);
        Set unclaimed = open - my_token - their_token;
        Set my_land;
        Set their_land;
        Set my_reach = out_[node.mine];
        Set their_reach = out_[node.theirs];
        for (;;) {
            const Set my_gain = my_reach & unclaimed;
            const Set their_gain = (their_reach & unclaimed) - my_gain;
            if ((my_gain | their_gain).empty()) break;
            unclaimed -= my_gain | their_gain;
            my_land |= my_gain;
            their_land |= their_gain;
            my_reach |= out_(my_gain);
            their_reach |= out_(their_gain);
        }
        my_reach &= open;
        their_reach &= open;
        const Set my_zone = my_token | my_reach | (this->feeders(my_reach) & node.live());
        const Set their_zone =
            their_token | their_reach | (this->feeders(their_reach) & node.live());
        if (zones_) node.keep(my_zone | their_zone);
        if (const std::optional<bool> won = play_out(worker, node)) {
            return {*won ? Status::won : Status::lost};
        }

        const int lead = node.total_height(my_land) - node.total_height(their_land);
        if (head_starts_) {
            if (lead > 0 && outlasts<true>(node, node.mine, node.theirs, my_land)) {
                return {Status::won};
            }
            if (lead <= 0 && outlasts<false>(node, node.theirs, node.mine, their_land)) {
                return {Status::lost};
            }
        }
        const Set their_exits = this->exits_of(node, node.theirs, node.mine);
        int promise = 10 * (lead + node.exits.count() - their_exits.count());
        if (free_) {
            promise += 13 * freedom(node, node.exits) - 3 * freedom(node, their_exits);
        } else {
            promise += 6 * (my_zone.count() - their_zone.count());
            // A token that keeps to the walls wastes less of its land.
            if (this->undirected_) promise += 15 * (out_(their_exits) & their_land).count();
        }
        const bool apart = races_ && !my_zone.intersects(their_zone);
        return {apart ? Status::apart : Status::open, sign_ * promise};
    }

    Node alone(Node node, Vertex token) const {
        node.keep(this->enterable(node).with(token));
        node.mine = node.theirs = token;
        node.exits = this->exits_of(node, token, token);
        return node;
    }

    LASTMOVE_INLINE int confine(Worker& /*worker*/, Node& node) const {
        const Set open = this->enterable(node);
        const Set entered = this->flood(node, open, open);
        node.keep(entered.with(node.mine) | this->feeders(entered));
        return most_moves_in(node, node.live(), node.mine);
    }

private:
    using Base::bipartite_;
    using Base::free_;
    using Base::in_;
    using Base::out_;
    using Base::side_;
    using Base::zones_;

    LASTMOVE_INLINE int most_moves_in(const Node& node, const Set& zone, Vertex token) const {
        const int height = node.total_height(zone);
        if (!bipartite_) return most_moves(height);
        const int on_side = node.total_height(zone & side_);
        const int own = side_.contains(token) ? on_side : height - on_side;
        return most_moves(own, height - own);
    }

    LASTMOVE_INLINE std::optional<bool> play_out(const Worker& worker, const Node& node) const {
        if constexpr (Planes == 1) {
            Endgames& endgames = endgames_[worker.index()];
            if (node.exits.empty() || !endgames.takes(node.live().count())) return std::nullopt;
            return endgames.mover_wins([&](int& steps) {
                return free_ ? wins_endgame<true>(node.live(), node.mine, node.theirs, steps)
                             : wins_endgame<false>(node.live(), node.mine, node.theirs, steps);
            });
        }
        return std::nullopt;
    }

    /// The plain rules, for a mover who has a move.
    template <bool Free>
    bool wins_endgame(Set live, Vertex mover, Vertex waiter, int& steps) const {
        if (--steps < 0) return false;
        for (Set exits = (out_[mover] & live).without(waiter); !exits.empty();) {
            const Vertex to = exits.pop_lowest();
            Set victims = (Free ? (in_[to] & live).without(waiter) : Set()).with(mover);
            do {
                const Set left = live.without(Free ? victims.pop_lowest() : mover);
                const bool ends = !out_[waiter].intersects(left.without(to));
                if (ends ? sign_ > 0 : !wins_endgame<Free>(left, waiter, to, steps)) return true;
            } while (Free && !victims.empty());
        }
        return false;
    }

    /// The number of moves under free deletion, give or take the tokens' own vertices.
    LASTMOVE_INLINE int freedom(const Node& node, const Set& exits) const {
        int moves = 0;
        if (free_) exits.for_each([&](int to) { moves += (in_[to] & node.live()).count() - 1; });
        return moves;
    }

    /// Whether the walker wins along one path, chosen greedily, whatever the rival does. The path
    /// keeps off all that the rival could have entered or deleted by then, so it cannot be stopped;
    /// it wins once the rival must have run out of vertices.
    template <bool WalkerFirst>
    LASTMOVE_INLINE bool outlasts(const Node& node, Vertex walker, Vertex rival,
                                  const Set& land) const {
        Set left = node.live().without(walker);
        Set touched = Set().with(rival);
        Set places = touched;
        if (!free_) left.erase(rival);
        for (int rival_moves = 1;; ++rival_moves) {
            if (WalkerFirst || rival_moves > 1) {
                const Set safe = left - touched;
                const Set options = out_[walker] & safe;
                if (options.empty()) return false;
                walker = next_on_path(options, safe & land);
                left.erase(walker);
            }
            places = out_(places) & left;
            touched |= places;
            if (free_) touched |= in_(places) & left;
            if (places.empty() || most_moves_in(node, touched, rival) < rival_moves) return true;
        }
    }

    /// Warnsdorff's rule: the fewest ways on, but a dead end last.
    LASTMOVE_INLINE Vertex next_on_path(const Set& options, const Set& ahead) const {
        unsigned best = UINT32_MAX;
        options.for_each([&](unsigned to) {
            best = std::min(best, ((out_[to] & ahead).count() - 1U) << 8 | to);
        });
        return best & 255;
    }

    int sign_;
    bool races_;
    bool head_starts_;
    mutable std::vector<Endgames> endgames_;
};

}  // namespace lastmove::geography::LASTMOVE_KERNEL

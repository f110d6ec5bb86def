// Impartial play on bit sets.
#pragma once

#include <vector>

#include "search/history.hpp"
#include "solvers/geography/packed_encoding.hpp"
#include "solvers/geography/packed_pairing.hpp"

namespace lastmove::geography::LASTMOVE_KERNEL {

template <int Bytes, int Planes>
class PackedOneToken : public PackedEncoding<Bytes, Planes> {
public:
    using Base = PackedEncoding<Bytes, Planes>;
    using typename Base::Node;
    using typename Base::Set;
    static constexpr bool partizan = false;
    static constexpr bool learns = true;

    PackedOneToken(const Arena& arena, Context& context)
        : Base(arena, context, arena.free() && has_dead_ends(arena, context)),
          dead_ends_(has_dead_ends(arena, context)),
          leaves_(!dead_ends_ && !arena.misere() && context.uses_rule(rule::dead_ends)),
          skips_forced_(context.uses_rule(rule::forced_moves)),
          matches_(context.theory() && arena.undirected() && !arena.misere()),
          labels_(context.theory() && !arena.undirected()) {
        if (arena.tallest() > 2 && arena.undirected() && !arena.free() && !arena.misere() &&
            context.uses_rule(rule::pairing))
            this->find_sides(arena);
        // On flat undirected graphs a fixed order is better: it makes more lines of play meet.
        if (arena.size() < least_vertices_to_learn || (arena.undirected() && Planes == 1)) return;
        histories_.resize(context.threads());
        for (Vertex vertex = 0; vertex < arena.size(); ++vertex) {
            std::vector<Vertex> nearest = reach(arena.out(), arena.heights(), {vertex});
            nearest.resize(std::min(nearest.size(), nearby_vertices));
            for (const Vertex other : nearest) nearby_[vertex].insert(other);
        }
    }

    /// Null if this arena does without.
    LASTMOVE_INLINE History* history(const Worker& worker) const {
        return histories_.empty() ? nullptr : &histories_[worker.index()];
    }

    /// A move is known by itself, and by the heights around the token in the state it leads to.
    LASTMOVE_INLINE History::Slots slots_for(Word player, Vertex from, Step step,
                                             const Node& after) const {
        Word place = player << 8 | after.mine;
        for (const Set& plane : after.above) {
            const Set nearby = plane & nearby_[after.mine];
            for (int index = 0; index < Set::width; ++index) {
                place = History::mixed(place) ^ nearby.word(index);
            }
        }
        return History::slots_for(((player << 8 | from) << 8 | step.to) << 8 | step.lowered, place);
    }

    LASTMOVE_INLINE Key<2> key(const Node& node, bool for_nimber) const {
        return this->pack(node, for_nimber ? Base::nimber_tag : 0);
    }

    LASTMOVE_INLINE Assessment assess(Worker& /*worker*/, Node& node, bool for_nimber) const {
        Set open = this->enterable(node);
        // A move that deletes the only neighbour of the vertex entered ends the game.
        if (Planes == 1 && leaves_ && !for_nimber &&
            !node.exits.subset_of(in_(open.without(node.mine)))) {
            return {Status::won};
        }
        const bool prunes = dead_ends_ && !for_nimber;
        if (prunes) {
            const Status status = bar_losing_vertices(node, open);
            if (status != Status::open) return {status};
            Step only;
            if (skips_forced_ && this->mobility(node, only) == Mobility::forced) return {};
        }

        const Set entered = this->flood(node, open, node.loose & open);
        if (zones_) {
            node.keep(entered.with(node.mine) | this->feeders(entered));
            if (free_) node.barred = node.live().without(node.mine) - entered;
            node.loose = Set().with(node.mine);
        }
        if constexpr (Planes == 4) {
            if (this->bipartite_ && !for_nimber && has_pairing(node, entered))
                return {Status::lost};
        }
        // Dead ends settle an acyclic zone by themselves, unless they ignore its heights.
        const bool settled = prunes && (Planes == 1 || !free_);
        if (matches_ ? !for_nimber && is_matching_case(node, entered)
                     : labels_ && !settled && is_acyclic_case(node, entered)) {
            return {Status::polynomial, 0, polynomial_effort};
        }
        const int size = node.total_height(entered);
        // In a dense undirected graph, play tends to use up the zone, so its parity tells.
        const int parity = this->undirected_ && Planes == 1 ? size % 2 : 0;
        return {Status::open, 10 * (node.exits.count() - parity), 4 * size};
    }

private:
    using Base::free_;
    using Base::in_;
    using Base::out_;
    using Base::zones_;

    static constexpr Vertex least_vertices_to_learn = 12;
    static constexpr std::size_t nearby_vertices = 8;

    /// In an undirected graph only heights make a vertex that can be entered and not left.
    static bool has_dead_ends(const Arena& arena, const Context& context) {
        if (arena.misere() || !context.uses_rule(rule::dead_ends)) return false;
        return !arena.undirected() || (Planes > 1 && !arena.free());
    }

    /// A dead end is a vertex that the token can never leave. Whoever enters one wins, so until the
    /// last move nobody does, and it keeps its height: free deletion could lower it only on
    /// entering a vertex that it has an arc to. So a move to a vertex with a legal move to a dead
    /// end loses, now and for ever. Barring those vertices keeps the winner, and makes new dead
    /// ends.
    LASTMOVE_INLINE Status bar_losing_vertices(Node& node, Set& open) const {
        const Set before = open;
        for (;;) {
            const Set ends = dead_ends(node, open);
            if (ends.intersects(node.exits)) return Status::won;
            const Set losing = with_move_to(node, ends) & open;
            if (losing.empty()) break;
            open -= losing;
            node.exits -= losing;
            if (node.exits.empty()) return Status::lost;
        }
        if (open == before) return Status::open;
        node.loose |= out_(before - open);
        if (free_) {
            node.barred |= before - open;
        } else {
            node.keep(open.with(node.mine));
        }
        return Status::open;
    }

    /// Under restricted deletion a vertex is also one if it is too high for all its neighbours.
    LASTMOVE_INLINE Set dead_ends(const Node& node, const Set& open) const {
        Set ends = open - in_(open);
        for (int plane = 2; plane < Planes && !free_; ++plane) {
            ends |= (open & node.above[plane]) - in_(open & node.above[plane - 1]);
        }
        return ends;
    }

    LASTMOVE_INLINE Set with_move_to(const Node& node, const Set& ends) const {
        Set found;
        for (int plane = 0; plane + 2 < Planes; ++plane) {
            found |= in_(ends & node.above[plane]) - node.above[plane + 2];
        }
        return found | in_(ends & node.above[std::max(0, Planes - 2)]);
    }

    bool has_pairing(const Node& node, const Set& entered) const {
        const Set& side = this->side_;
        const Set asking = side.contains(node.mine) ? entered - side : entered & side;
        const Set answering = (entered - asking).with(node.mine);
        if (node.total_height(asking) >= node.total_height(answering)) return false;
        return HeightPairing<Bytes, Planes>(out_, node, asking, answering).exists();
    }

    LASTMOVE_INLINE bool is_matching_case(const Node& node, const Set& entered) const {
        const Set zone = entered.with(node.mine);
        if (Planes > 2 && node.above[Planes > 2 ? 2 : 0].intersects(zone)) return false;
        if (node.total_height(zone) < least_polynomial_height) return false;
        // A graph is bipartite if no edge joins two vertices at the same distance from one.
        Set rest = zone.without(node.mine);
        for (Set layer = out_[node.mine] & rest; free_ && !layer.empty();) {
            const Set next = out_(layer);
            if (next.intersects(layer)) return false;
            rest -= layer;
            layer = next & rest;
        }
        return true;
    }

    bool is_acyclic_case(const Node& node, const Set& entered) const {
        if (node.total_height(entered) < least_polynomial_height) return false;
        for (Set rest = entered.with(node.mine); !rest.empty();) {
            const Set inner = rest & in_(rest);
            if (inner == rest) return false;
            rest = inner;
        }
        return true;
    }

    bool dead_ends_;
    bool leaves_;
    bool skips_forced_;
    bool matches_;
    bool labels_;
    std::array<Set, 8 * Bytes> nearby_;
    mutable std::vector<History> histories_;
};

}  // namespace lastmove::geography::LASTMOVE_KERNEL

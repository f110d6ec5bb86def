// One token alone, for race.hpp: tokens that cannot hinder each other each take their longest
// trail.
#pragma once

#include <algorithm>

#include "search/race.hpp"
#include "solvers/edge_geography/arena.hpp"

namespace lastmove::edges::LASTMOVE_KERNEL {

template <int Words>
class Trails {
public:
    using Set = Bits<Words>;

    Trails(const Arena<Words>& arena, Table<2>& table, bool uses_bounds)
        : arena_(arena), table_(table), uses_bounds_(uses_bounds) {}

    static constexpr int least_stored = 5;

    struct Node {
        Set zone;
        Vertex token;
    };
    LASTMOVE_INLINE Mobility play_forced(Node& node) const {
        const Set choices = arena_.choices(node.zone, node.token);
        if (choices.empty()) return Mobility::stuck;
        if (has_several(choices)) return Mobility::choice;
        node = {node.zone - choices, arena_.across(choices.lowest(), node.token)};
        return Mobility::forced;
    }
    template <class Visit>
    LASTMOVE_INLINE void for_each_child(const Node& node, const Visit& visit) const {
        arena_.choices(node.zone, node.token).for_each([&](int link) {
            visit(Node{node.zone.without(link), arena_.across(link, node.token)});
        });
    }
    LASTMOVE_INLINE int exits(const Node& node) const {
        return (arena_.exits(node.token) & node.zone).count();
    }
    LASTMOVE_INLINE int confine(Worker& /*worker*/, Node& node) const {
        node.zone = arena_.reach(node.zone, node.token);
        return node.zone.count() < least_bounded ? node.zone.count()
                                                 : most_length(node.zone, node.token);
    }
    LASTMOVE_INLINE Key<2> key(const Node& node) const {
        return arena_.key(node.zone, node.token, no_vertex, trail_tag);
    }
    LASTMOVE_INLINE Table<2>& table() const { return table_; }

private:
    static constexpr unsigned trail_tag = 1;
    /// With fewer links, the bound by degrees costs more than it saves.
    static constexpr int least_bounded = 8;

    // A trail uses as many links into a vertex as out of it, but at its two ends. So it leaves an
    // arc unused for each that a vertex has in excess, and an edge for each two odd vertices.
    int most_length(const Set& zone, Vertex token) const {
        const Set proper = zone - arena_.loops();
        const Vertex vertices = uses_bounds_ ? arena_.layout().vertices : 0;
        int excess = 0;
        if (arena_.directed()) {
            for (Vertex vertex = 0; vertex < vertices; ++vertex) {
                const int in =
                    (arena_.entries(vertex) & proper).count() + (vertex == token ? 1 : 0);
                excess += std::max(0, (arena_.exits(vertex) & proper).count() - in);
            }
            return zone.count() - excess;
        }
        for (Vertex vertex = 0; vertex < vertices; ++vertex) {
            excess += ((arena_.exits(vertex) & proper).count() + (vertex == token ? 1 : 0)) & 1;
        }
        return zone.count() - excess / 2;
    }

    const Arena<Words>& arena_;
    Table<2>& table_;
    bool uses_bounds_;
};

}  // namespace lastmove::edges::LASTMOVE_KERNEL

// The mirror strategy of partizan normal play. If a symmetry that is its own inverse swaps the
// tokens and moves every link, the waiter answers each slide with its image, and never runs out.
// Under the distinct rule it must move every vertex instead: then the image is never blocked, and a
// link that maps to itself always leads to the other token.
#pragma once

#include <algorithm>
#include <vector>

#include "search/pairing.hpp"
#include "solvers/edge_geography/arena.hpp"

namespace lastmove::edges::LASTMOVE_KERNEL {

template <int Words>
class Mirrors {
public:
    using Set = Bits<Words>;

    Mirrors(const Arena<Words>& arena, bool used) {
        const LinkGraph& layout = arena.layout();
        if (!used || layout.symmetries.empty()) return;
        by_vertex_.resize(layout.vertices);
        for (const Automorphism& map : layout.symmetries) {
            const auto fixed =
                unpaired_vertices(map.vertices, [](Vertex, Vertex) { return false; });
            if (!fixed) continue;
            Mirror mirror{&map, Set(layout.links.size())};
            for (const Vertex vertex : *fixed) {
                if (layout.rules.distinct) mirror.fixed |= arena.entries(vertex);
            }
            for (std::uint32_t link = 0; link < layout.links.size(); ++link) {
                if (!layout.rules.distinct && map.links[link] == link) mirror.fixed.insert(link);
            }
            // Play seldom clears more than a few fixed links away and stays symmetric.
            if (mirror.fixed.count() > 4) continue;
            for (Vertex vertex = 0; vertex < layout.vertices; ++vertex) {
                by_vertex_[vertex].push_back({map.vertices[vertex], mirrors_.size()});
            }
            mirrors_.push_back(mirror);
        }
    }

    LASTMOVE_INLINE bool mover_loses(const Set& zone, Vertex mover, Vertex waiter) const {
        if (mirrors_.empty()) return false;
        for (const auto& [image, index] : by_vertex_[mover]) {
            if (image == waiter && reflects(mirrors_[index], zone)) return true;
        }
        return false;
    }

private:
    struct Mirror {
        const Automorphism* map;
        /// The links that would spoil the strategy.
        Set fixed;
    };

    static bool reflects(const Mirror& mirror, const Set& zone) {
        if (zone.intersects(mirror.fixed)) return false;
        for (Set rest = zone; !rest.empty();) {
            if (!zone.contains(mirror.map->links[rest.pop_lowest()])) return false;
        }
        return true;
    }

    std::vector<Mirror> mirrors_;
    /// Per vertex and mirror: the image, and the mirror's index.
    std::vector<std::vector<std::pair<Vertex, std::size_t>>> by_vertex_;
};

}  // namespace lastmove::edges::LASTMOVE_KERNEL

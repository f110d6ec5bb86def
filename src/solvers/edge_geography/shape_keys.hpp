// Keys that most isomorphic positions share, for simple undirected graphs of up to 16 vertices.
#pragma once

#include <array>
#include <cstdint>

#include "core/key.hpp"
#include "solvers/edge_geography/link_graph.hpp"

namespace lastmove::edges {

/// A key is the whole graph, with its vertices sorted by token, degree and neighbours' degrees:
///
///     127   123   122      121      120   119                0
///     [ tag  | mover | waiter | together | a bit for each pair ]
///
/// Ties go by the old numbers. That may give one shape several keys, but never two shapes one, so
/// the keys are exact, and hold for any link graph with the same rules.
class ShapeKeys {
public:
    static constexpr Vertex most_vertices = 16;

    template <int Words>
    LASTMOVE_INLINE static Key<2> key(const LinkGraph& layout, const Bits<Words>& zone,
                                      Vertex mover, Vertex waiter, unsigned tag) {
        const Link* const links = layout.links.data();
        // Slot 16 stands for a token that is off the board.
        std::array<std::uint32_t, most_vertices + 1> weights{};
        zone.for_each([&](int link) {
            ++weights[links[link].from];
            ++weights[links[link].to];
        });
        weights[std::min(waiter, most_vertices)] |= 16;
        weights[std::min(mover, most_vertices)] |= 32;

        std::array<std::uint32_t, most_vertices> marks;
        std::array<std::uint32_t, most_vertices> around{};
        for (Vertex vertex = 0; vertex < most_vertices; ++vertex) {
            const std::uint32_t weight = weights[vertex] + 1;
            marks[vertex] = weight * weight * weight * 0x9E3779B1 >> 14;
        }
        zone.for_each([&](int link) {
            around[links[link].from] += marks[links[link].to];
            around[links[link].to] += marks[links[link].from];
        });
        std::array<std::int32_t, most_vertices> order;
        for (Vertex vertex = 0; vertex < most_vertices; ++vertex) {
            order[vertex] = static_cast<std::int32_t>(weights[vertex] << 25 |
                                                      (around[vertex] & 0x1FFFFF) << 4 | vertex);
        }
        std::array<std::int32_t, most_vertices> rank{};
        for (Vertex other = 0; other < layout.vertices; ++other) {
            const std::int32_t pivot = order[other];
            for (Vertex vertex = 0; vertex < most_vertices; ++vertex) {
                rank[vertex] += pivot > order[vertex] ? 1 : 0;
            }
        }

        const unsigned head = tag << 3 | (mover != no_vertex ? 4U : 0U) |
                              (waiter != no_vertex ? 2U : 0U) | (mover == waiter ? 1U : 0U);
        Key<2> key{0, Word{head} << 56};
        zone.for_each([&](int link) {
            const int pair = pair_index[rank[links[link].from]][rank[links[link].to]];
            const Word bit = Word{1} << pair % 64;
            key[0] |= pair < 64 ? bit : 0;
            key[1] |= pair < 64 ? 0 : bit;
        });
        return key;
    }

private:
    static constexpr auto pair_index = [] {
        std::array<std::array<std::uint8_t, most_vertices>, most_vertices> index{};
        std::uint8_t next = 0;
        for (Vertex high = 1; high < most_vertices; ++high) {
            for (Vertex low = 0; low < high; ++low) index[low][high] = index[high][low] = next++;
        }
        return index;
    }();
};

}  // namespace lastmove::edges

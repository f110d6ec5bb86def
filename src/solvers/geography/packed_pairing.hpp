// A pairing strategy for undirected impartial play with restricted deletion, on a bipartite graph
// with heights too great for maximum matching to decide it.
//
// The mover always enters the side that the token is not on now. Suppose that each unit of height
// that the mover can get to has a unit of a neighbour reserved for it. Then the opponent can answer
// every move, and wins, provided that no answer is too steep a drop. None is from heights 1 and 2.
// From a height h above that, none is if h - 1 of the reserved units lie on one neighbour and are
// used first: nothing else takes them, so that neighbour is never lower than h - 1.
#pragma once

#include <array>
#include <cstdint>

#include "solvers/geography/packed_encoding.hpp"

namespace lastmove::geography::LASTMOVE_KERNEL {

template <int Bytes, int Planes>
class HeightPairing {
public:
    using Node = typename PackedEncoding<Bytes, Planes>::Node;
    using Set = typename PackedEncoding<Bytes, Planes>::Set;

    /// `asking` is the side that the mover enters, and `answering` the other, within the zone.
    HeightPairing(const Neighbours<Bytes>& graph, const Node& node, Set asking, Set answering)
        : graph_(graph), node_(node), asking_(asking), with_spare_(answering) {
        answering.for_each([&](int vertex) { spare_[vertex] = node.height(vertex); });
        reserve(node.mine, 1);
    }

    /// May miss a pairing, since the tall vertices choose their neighbours greedily.
    bool exists() {
        Set unpaired;
        const Set tall = asking_ & node_.above[2];
        (tall & node_.above[3]).for_each([&](int vertex) { anchor(vertex, 3, unpaired); });
        (tall - node_.above[3]).for_each([&](int vertex) { anchor(vertex, 2, unpaired); });
        const Set doubles = (asking_ & node_.above[1]) - tall;
        for (Set rest = asking_ - unpaired; !rest.empty();) {
            if (unpaired.intersects(node_.exits)) return false;
            const int vertex = rest.pop_lowest();
            for (int unit = 0; unit < (doubles.contains(vertex) ? 2 : 1); ++unit) {
                Set untried = node_.live();
                if (!pair_up(vertex, unit, untried)) unpaired.insert(vertex);
            }
        }
        if (unpaired.empty()) return true;

        // Vertices left over do no harm if the answers never take the token next to one.
        Set answers = Set().with(node_.mine);
        for (Set seen;;) {
            const Set asked = (graph_(answers) & asking_) - seen;
            if (asked.empty() || asked.intersects(unpaired)) return asked.empty();
            seen |= asked;
            asked.for_each([&](int vertex) {
                answers.insert(partners_[vertex][0]);
                if (node_.above[1].contains(vertex)) answers.insert(partners_[vertex][1]);
            });
        }
    }

    /// Once a pairing exists, of a vertex that the mover can get to: the answer when it has height
    /// 1, and when it is higher.
    std::array<int, 2> answers_to(int vertex) const {
        return {partners_[vertex][0], partners_[vertex][node_.above[1].contains(vertex) ? 1 : 0]};
    }

private:
    LASTMOVE_INLINE void reserve(int vertex, int units) {
        spare_[vertex] -= units;
        if (spare_[vertex] == 0) with_spare_.erase(vertex);
    }

    /// Reserves all but one of a tall vertex's units on one neighbour, its second partner.
    LASTMOVE_INLINE void anchor(int vertex, int units, Set& unpaired) {
        int best = 0;
        (graph_[vertex] & with_spare_).for_each([&](int neighbour) {
            best = std::max(best, spare_[neighbour] << 8 | neighbour);
        });
        if (best >> 8 < units) return unpaired.insert(vertex);
        reserve(best & 255, units);
        partners_[vertex][1] = best & 255;
    }

    /// Finds a partner for one unit, if need be by moving others along an augmenting path.
    bool pair_up(int vertex, int unit, Set& untried) {
        const auto pair_with = [&](int partner) {
            partners_[vertex][unit] = partner;
            movable_[unit].insert(vertex);
            return true;
        };
        if (const Set ready = graph_[vertex] & with_spare_; !ready.empty()) {
            reserve(ready.lowest(), 1);
            return pair_with(ready.lowest());
        }
        Set taken = graph_[vertex] & untried;
        untried -= taken;
        while (!taken.empty()) {
            const int partner = taken.pop_lowest();
            for (int other_unit = 0; other_unit < 2; ++other_unit) {
                for (Set others = graph_[partner] & movable_[other_unit]; !others.empty();) {
                    const int other = others.pop_lowest();
                    if (partners_[other][other_unit] != partner) continue;
                    if (pair_up(other, other_unit, untried)) return pair_with(partner);
                }
            }
        }
        return false;
    }

    const Neighbours<Bytes>& graph_;
    const Node& node_;
    Set asking_;
    Set with_spare_;
    /// The vertices whose first, and whose second, partner is set and may be changed.
    std::array<Set, 2> movable_;
    std::array<std::int16_t, 8 * Bytes> spare_;
    std::array<std::array<std::int16_t, 2>, 8 * Bytes> partners_;
};

}  // namespace lastmove::geography::LASTMOVE_KERNEL

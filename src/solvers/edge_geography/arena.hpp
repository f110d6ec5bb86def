// A link graph as bit sets of links, for the kernels. A zone is the set of links that are still in
// play.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "platform/kernel.hpp"
#include "search/outcome.hpp"
#include "solvers/edge_geography/link_graph.hpp"
#include "solvers/edge_geography/shape_keys.hpp"
#include "solvers/edge_geography/theory.hpp"

namespace lastmove::edges::LASTMOVE_KERNEL {

template <int Words>
LASTMOVE_INLINE bool has_several(const Bits<Words>& set) {
    if constexpr (Words == 1) return (set.word(0) & (set.word(0) - 1)) != 0;
    return set.count() > 1;
}

/// The options of a node. Wide ones are too large for the stack.
template <class Child, int Words>
using Children = MoveList<Child, Words == any_width ? 0 : 8, true>;

template <int Words>
class Arena {
public:
    using Set = Bits<Words>;

    Arena(const LinkGraph& layout, Context& context)
        : layout_(layout),
          context_(context),
          none_(layout.links.size()),
          repeats_(none_),
          loops_(none_),
          exits_(layout.vertices, none_),
          entries_(layout.vertices, none_) {
        Fingerprint salt;
        across_.reserve(layout.links.size());
        for (std::uint32_t index = 0; index < layout.links.size(); ++index) {
            const auto [from, to] = layout.links[index];
            across_.push_back(from ^ to);
            exits_[from].insert(index);
            entries_[to].insert(index);
            if (!directed()) exits_[to].insert(index);
            if (!directed()) entries_[from].insert(index);
            if (from == to) loops_.insert(index);
            if (index > 0 && layout.links[index - 1] == layout.links[index]) repeats_.insert(index);
            if (!layout.keyed_by_shape) salt.add(Word{from} << 32 | to);
        }
        salt_ = salt.key();
        parallel_ = !repeats_.empty();
        if constexpr (tabulated) tabulate_onward();
    }

    const LinkGraph& layout() const { return layout_; }
    LASTMOVE_INLINE bool directed() const { return layout_.rules.directed; }
    LASTMOVE_INLINE bool has_parallel_links() const { return parallel_; }
    LASTMOVE_INLINE const Set& loops() const { return loops_; }
    LASTMOVE_INLINE const Set& exits(Vertex vertex) const { return exits_[vertex]; }
    LASTMOVE_INLINE const Set& entries(Vertex vertex) const { return entries_[vertex]; }
    LASTMOVE_INLINE Vertex across(int link, Vertex end) const { return end ^ across_[link]; }

    Set zone_of(const Query& query) const {
        Set zone = none_;
        for (const std::uint32_t link : query.links) zone.insert(link);
        return zone;
    }

    Query query_of(const Set& zone, Vertex mover, Vertex waiter) const {
        Query query{.mover = mover, .waiter = waiter};
        query.links.reserve(zone.count());
        zone.for_each([&](int link) { query.links.push_back(link); });
        return query;
    }

    /// Of parallel links only the last is offered, so the same ones are left in any order of play.
    LASTMOVE_INLINE Set choices(const Set& zone, Vertex vertex) const {
        Set open = exits_[vertex] & zone;
        if (!parallel_) return open;
        const Set later = open & repeats_;
        for (int i = 0; i < open.words(); ++i) {
            open.word(i) &= ~(later.word(i) >> 1);
            if (i > 0) open.word(i - 1) &= ~(later.word(i) << 63);
        }
        return open;
    }

    /// The links, used or not, that may follow one of these.
    LASTMOVE_INLINE Set onward(const Set& front) const {
        Set next = none_;
        if constexpr (tabulated) {
            const Set* table = onward_.data();
            for (int byte = 0; byte < 8; ++byte, table += 256) {
                next |= table[front.word(0) >> 8 * byte & 255];
            }
            if constexpr (Words == 2) {
                const Set* const end = onward_.data() + onward_.size();
                for (Word rest = front.word(1); table != end; rest >>= 8, table += 256) {
                    next |= table[rest & 255];
                }
            }
        } else if (directed()) {
            for (Set rest = front; !rest.empty();) {
                const Vertex head = layout_.links[rest.lowest()].to;
                next |= exits_[head];
                rest -= entries_[head];
            }
        } else {
            front.for_each([&](int link) {
                next |= exits_[layout_.links[link].from];
                next |= exits_[layout_.links[link].to];
            });
        }
        return next;
    }

    /// The part of a zone that a token can reach.
    LASTMOVE_INLINE Set reach(const Set& zone, Vertex token) const {
        Set front = exits_[token] & zone;
        Set rest = zone - front;
        while (!front.empty() && !rest.empty()) {
            front = onward(front) & rest;
            rest -= front;
        }
        return zone - rest;
    }

    /// `tag` tells questions about one position apart. The salt does so for link graphs.
    LASTMOVE_INLINE Key<2> key(const Set& zone, Vertex mover, Vertex waiter, unsigned tag) const {
        if (layout_.keyed_by_shape) return shape_key(zone, mover, waiter, tag);
        if constexpr (tabulated) {
            // Up to 104 links have under 255 vertices, which leaves a byte for each of the three.
            if (Words == 1 || layout_.links.size() <= 104) {
                const Word head = Word{tag << 16 | (mover & 255) << 8 | (waiter & 255)} << 40;
                const Word high = Words == 2 ? zone.word(Words - 1) : 0;
                return {zone.word(0) ^ salt_[0], (high | head) ^ salt_[1]};
            }
        }
        Fingerprint fingerprint;
        fingerprint.add(salt_[0] ^ (Word{mover} << 32 | waiter));
        fingerprint.add(salt_[1] ^ tag);
        fingerprint.add(zone);
        return fingerprint.key();
    }

    /// The nodes after which it pays to try `closed_form`. With sets of any width one node costs as
    /// much.
    LASTMOVE_INLINE std::uint64_t closed_form_cost() const {
        if (!context_.theory()) return Patience::endless;
        return Words == any_width ? 0 : 1000;
    }

    __attribute__((noinline)) std::optional<EdgeAnswer> closed_form(const Set& zone, Vertex mover,
                                                                    Vertex waiter) const {
        return polynomial_answer(remaining_graph_of(layout_, query_of(zone, mover, waiter)),
                                 context_);
    }

private:
    static constexpr bool tabulated = Words == 1 || Words == 2;

    /// For each byte of a set and each of its values, the union of what follows its links.
    void tabulate_onward() {
        const std::size_t links = layout_.links.size();
        onward_.resize(256 * std::max<std::size_t>(8, (links + 7) / 8));
        for (std::size_t index = 0; index < links; ++index) {
            const auto [from, to] = layout_.links[index];
            const Set next = directed() ? exits_[to] : exits_[to] | exits_[from];
            Set* const table = &onward_[index / 8 * 256];
            const int bit = 1 << index % 8;
            for (int lower = 0; lower < bit; ++lower) table[bit + lower] = table[lower] | next;
        }
    }

    __attribute__((noinline)) Key<2> shape_key(const Set& zone, Vertex mover, Vertex waiter,
                                               unsigned tag) const {
        return ShapeKeys::key(layout_, zone, mover, waiter, tag);
    }

    const LinkGraph& layout_;
    Context& context_;
    Set none_;
    /// The links that are parallel to the one before.
    Set repeats_;
    Set loops_;
    bool parallel_ = false;
    std::vector<Set> exits_;
    std::vector<Set> entries_;
    /// Per link, its two ends in exclusive or.
    std::vector<Vertex> across_;
    std::vector<Set> onward_;
    Key<2> salt_{};
};

}  // namespace lastmove::edges::LASTMOVE_KERNEL

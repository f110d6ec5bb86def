// States as bit sets, for arenas of up to 8 * Bytes vertices and heights up to Planes.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "platform/kernel.hpp"
#include "solvers/geography/encoding.hpp"
#include "solvers/geography/engine.hpp"

namespace lastmove::geography::LASTMOVE_KERNEL {

/// The neighbours of a whole set at once, by a look-up for each of its bytes.
template <int Bytes>
class Neighbours {
public:
    using Set = Bits<(Bytes + 7) / 8>;

    explicit Neighbours(const Adjacency& graph) : bytes_(static_cast<int>(graph.size() + 7) / 8) {
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
            for (const Vertex to : graph[vertex]) of_vertex_[vertex].insert(to);
            auto& of_byte = of_byte_[vertex / 8];
            const unsigned bit = 1U << vertex % 8;
            for (unsigned below = 0; below < bit; ++below) {
                of_byte[bit | below] = of_byte[below] | of_vertex_[vertex];
            }
        }
    }

    LASTMOVE_INLINE const Set& operator[](Vertex vertex) const { return of_vertex_[vertex]; }

    LASTMOVE_INLINE Set operator()(const Set& set) const {
        Set all;
        constexpr int first_word = std::min(Bytes, 8);
#pragma GCC unroll 8
        for (int byte = 0; byte < first_word; ++byte) {
            all |= of_byte_[byte][set.word(0) >> 8 * byte & 255];
        }
        if constexpr (Bytes > 8) {
            for (int byte = 8; byte < bytes_; ++byte) {
                all |= of_byte_[byte][set.word(1) >> 8 * (byte - 8) & 255];
            }
        }
        return all;
    }

private:
    int bytes_;
    std::array<Set, 8 * Bytes> of_vertex_;
    std::array<std::array<Set, 256>, Bytes> of_byte_;
};

/// What the encodings for one token and for two have in common.
template <int Bytes, int Planes>
class PackedEncoding {
public:
    using Set = typename Neighbours<Bytes>::Set;

    static constexpr bool remembers_replies = false;

    struct Node {
        /// Plane k holds the vertices that are higher than k.
        std::array<Set, Planes> above;
        /// Live vertices that can be lowered, but that nobody may enter.
        Set barred;
        /// Where the mover can go.
        Set exits;
        /// With one token: if it can reach these, it can reach all that it could at the last look.
        Set loose;
        Vertex mine;
        Vertex theirs;

        LASTMOVE_INLINE const Set& live() const { return above[0]; }
        LASTMOVE_INLINE int height(Vertex vertex) const {
            int planes = 0;
            for (const Set& plane : above) planes += plane.contains(vertex) ? 1 : 0;
            return planes;
        }
        LASTMOVE_INLINE int total_height(const Set& vertices) const {
            int total = 0;
            for (const Set& plane : above) total += (plane & vertices).count();
            return total;
        }
        LASTMOVE_INLINE void keep(const Set& vertices) {
            for (Set& plane : above) plane &= vertices;
        }
    };

    PackedEncoding(const Arena& arena, Context& context, bool bars)
        : out_(arena.out()),
          in_(arena.in()),
          size_(static_cast<int>(arena.size())),
          free_(arena.free()),
          undirected_(arena.undirected()),
          zones_(context.uses_rule(rule::zones)),
          bars_(bars) {
        start_ = node_of({arena.heights()}).above;
        key_bits_ = header_bits + (bars ? size_ : 0);
        for (const Set& plane : start_) key_bits_ += plane.count();
        if (!context.uses_rule(rule::twins)) return;
        const std::vector<Vertex> previous = previous_twins(arena);
        for (Vertex vertex = 0; vertex < arena.size(); ++vertex) {
            if (previous[vertex] == no_vertex) continue;
            lower_twins_[vertex] = lower_twins_[previous[vertex]].with(previous[vertex]);
            has_twins_ = true;
        }
    }

    Node node_of(const ArenaState& placing) const {
        Node node{};
        for (int vertex = 0; vertex < size_; ++vertex) {
            for (int plane = 0; plane < placing.heights[vertex]; ++plane) {
                node.above[plane].insert(vertex);
            }
        }
        node.loose = node.live();
        node.mine = placing.mine;
        node.theirs = placing.theirs;
        node.exits = exits_of(node, node.mine, node.theirs);
        return node;
    }

    ArenaState state_of(const Node& node) const {
        ArenaState placing{Heights(size_), node.mine, node.theirs};
        (node.live() - node.barred).for_each([&](int vertex) {
            placing.heights[vertex] = node.height(vertex);
        });
        return placing;
    }

    LASTMOVE_INLINE Mobility mobility(const Node& node, Step& only) const {
        const int exits = node.exits.count();
        if (exits != 1) return exits == 0 ? Mobility::stuck : Mobility::choice;
        only = {static_cast<Vertex>(node.exits.lowest()), node.mine};
        return free_ && lowerable(node, only.to).count() > 1 ? Mobility::choice : Mobility::forced;
    }

    template <class Test>
    LASTMOVE_INLINE bool any_step(const Node& node, Test test) const {
        for (Set exits = node.exits; !exits.empty();) {
            const Vertex to = exits.pop_lowest();
            if (has_twins_ && has_lower_twin(node, to, node.mine)) continue;
            for (Set rest = free_ ? lowerable(node, to) : Set().with(node.mine); !rest.empty();) {
                const Vertex lowered = rest.pop_lowest();
                if (has_twins_ && lowered != node.mine && has_lower_twin(node, lowered, to))
                    continue;
                if (test(Step{to, lowered})) return true;
            }
        }
        return false;
    }

    LASTMOVE_INLINE void play(Node& node, Step step) const {
        const Set lowered = Set().with(step.lowered);
        for (int plane = 0; plane + 1 < Planes; ++plane) {
            node.above[plane] -= lowered - node.above[plane + 1];
        }
        node.above[Planes - 1] -= lowered;
        node.loose |= out_[node.mine] | out_[step.lowered];
        node.mine = node.mine == node.theirs ? step.to : node.theirs;
        node.theirs = step.to;
        node.exits = exits_of(node, node.mine, node.theirs);
    }

    LASTMOVE_INLINE static int exits(const Node& node) { return node.exits.count(); }

    int key_bits() const { return key_bits_; }
    std::string packing() const {
        const std::string planes = bars_ ? "barred planes" : "planes";
        return key_bits_ <= 128 ? planes : planes + " of " + std::to_string(sizeof(start_));
    }

protected:
    /// A token in 7 bits, and above it the other token, or with one token 0 or `nimber_tag`.
    /// Checkpoints of version 0.1 may hold other tags, up to 512.
    static constexpr int header_bits = 17;
    static constexpr unsigned nimber_tag = 1023;

    /// From the high bits down: the header, the barred vertices if the encoding has any, and each
    /// plane without the vertices that it never held. Past 128 bits, a fingerprint.
    LASTMOVE_INLINE Key<2> pack(const Node& node, unsigned beside_mine) const {
        const Word header = beside_mine << 7 | node.mine;
        if (key_bits_ > 128) {
            Fingerprint fingerprint;
            fingerprint.add(header);
            if (bars_) fingerprint.add(node.barred & node.live());
            for (const Set& plane : node.above) fingerprint.add(plane);
            return fingerprint.key();
        }
        if (Planes == 1 && key_bits_ <= 64 && !bars_) {
            return {header << size_ | node.live().word(0), 0};
        }
        __uint128_t bits = header;
        const auto append = [&](const Set& set, int plane) {
            for (int index = 0; index < Set::width; ++index) {
                const Word held = start_[plane].word(index);
                bits <<= __builtin_popcountll(held);
                bits |= plane == 0 ? set.word(index) : extract_bits(set.word(index), held);
            }
        };
        if (bars_) append(node.barred & node.live(), 0);
        for (int plane = 0; plane < Planes; ++plane) append(node.above[plane], plane);
        return {static_cast<Word>(bits), static_cast<Word>(bits >> 64)};
    }

    LASTMOVE_INLINE Set exits_of(const Node& node, Vertex token, Vertex other) const {
        Set high_enough = node.live();
        for (int plane = 1; plane + 1 < Planes; ++plane) {
            if (node.above[plane + 1].contains(token)) high_enough = node.above[plane];
        }
        return ((out_[token] & high_enough) - node.barred).without(other);
    }

    /// The `open` vertices that the token can reach. Heights are ignored, as a neighbour that is
    /// too low now may be entered on a later visit.
    LASTMOVE_INLINE Set flood(const Node& node, const Set& open, const Set& loose) const {
        for (Set reached = out_[node.mine] & open;;) {
            const Set wider = reached | (out_(reached) & open);
            if (loose.subset_of(wider)) return open;
            if (wider == reached) return reached;
            reached = wider;
        }
    }

    /// The vertices that a token might enter from now on, were they in its reach.
    LASTMOVE_INLINE Set enterable(const Node& node) const {
        Set open = node.live() - node.barred;
        if (free_) return open;
        const Set tokens = Set().with(node.mine).with(node.theirs);
        if constexpr (Planes == 1) return open - tokens;
        return open - (tokens - node.above[Planes == 1 ? 0 : 1]);
    }

    /// What can be lowered on entering one of the vertices, besides the vertex that is left.
    LASTMOVE_INLINE Set feeders(const Set& entered) const {
        return free_ && !undirected_ ? in_(entered) : Set();
    }

    void find_sides(const Arena& arena) {
        const std::vector<std::uint8_t> sides = arena.sides();
        bipartite_ = !sides.empty();
        for (Vertex vertex = 0; vertex < sides.size(); ++vertex) {
            if (sides[vertex] != 0) side_.insert(vertex);
        }
    }

    Neighbours<Bytes> out_;
    Neighbours<Bytes> in_;
    int size_;
    bool free_;
    bool undirected_;
    bool zones_;
    /// Set only by `find_sides`.
    bool bipartite_ = false;
    Set side_;

private:
    LASTMOVE_INLINE Set lowerable(const Node& node, Vertex to) const {
        return (in_[to] & node.live()).without(node.theirs).with(node.mine);
    }

    /// Swapping twins that are in the same condition changes nothing but the names in a move.
    bool has_lower_twin(const Node& node, Vertex vertex, Vertex taken) const {
        Set alike = lower_twins_[vertex].without(node.mine).without(node.theirs).without(taken);
        const auto narrow = [&](const Set& set) {
            alike = set.contains(vertex) ? alike & set : alike - set;
        };
        for (const Set& plane : node.above) narrow(plane);
        narrow(node.barred);
        return !alike.empty();
    }

    bool bars_;
    bool has_twins_ = false;
    int key_bits_;
    std::array<Set, Planes> start_;
    std::array<Set, 8 * Bytes> lower_twins_;
};

}  // namespace lastmove::geography::LASTMOVE_KERNEL

// Keys of connected subgraphs that are nearly always the same for isomorphic ones.
//
// Some rounds of colour refinement put the vertices in an order, with ties going by label. The key
// is a fingerprint of the edges, renumbered in that order. So equal keys mean isomorphic graphs,
// however poor the order is: a poor one only gives one shape several keys. Sixteen subgraphs are
// done at once, one in each lane of a vector.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "search/nimber.hpp"
#include "search/table.hpp"
#include "solvers/kayles/board.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// A connected set of at least two vertices.
template <int Words>
struct Part {
    Bits<Words> set;
    std::uint16_t size = 0;
    std::uint16_t edges = 0;
    KnownNimber known{};
    Key<2> key{};
};

/// The hot loops keep offsets in bytes, since the processor cannot scale an index this far.
template <class Item>
LASTMOVE_INLINE Item& at_offset(Item* items, std::size_t offset) {
    using Byte = std::conditional_t<std::is_const_v<Item>, const char, char>;
    return *reinterpret_cast<Item*>(reinterpret_cast<Byte*>(items) + offset);
}

/// A random 128-bit number for each pair of places. A graph's key is the exclusive or of its
/// edges'.
class EdgeKeys {
public:
    static constexpr unsigned listed = 64;
    using Pair = Word __attribute__((vector_size(16)));

    static const EdgeKeys& get() {
        static const EdgeKeys keys;
        return keys;
    }

    /// At `sizeof(Pair) * (listed * one + other)`, which fits in 16 bits.
    LASTMOVE_INLINE Pair at(std::size_t offset) const { return at_offset(keys_, offset); }
    LASTMOVE_INLINE Pair of(unsigned one, unsigned other) const {
        return (one | other) < listed ? keys_[listed * one + other] : make(one, other);
    }

private:
    EdgeKeys() {
        for (unsigned index = 0; index < listed * listed; ++index) {
            keys_[index] = make(index / listed, index % listed);
        }
    }

    LASTMOVE_INLINE static Pair make(unsigned one, unsigned other) {
        if (one == other) return Pair{};
        Fingerprint fingerprint;
        fingerprint.add(scramble(Word{std::min(one, other)} << 32 | std::max(one, other)));
        return Pair{fingerprint.key()[0], fingerprint.key()[1]};
    }

    Pair keys_[listed * listed];
};

template <int Words>
class ShapeKeys {
public:
    using Set = Bits<Words>;

    ShapeKeys(const Board<Words>& board, int rounds, const Key<2>& salt = {})
        : board_(board), rounds_(rounds), salt_(salt) {
        const int size = board.size();
        int most_degree = 0;
        for (int v = 0; v < size; ++v)
            most_degree = std::max(most_degree, board.closed(v).count() - 1);
        slots_ = most_degree <= 3 ? 3 : most_degree <= 4 ? 4 : most_degree <= 6 ? 6 : most_slots;
        make_room(neighbours_, size);
        for (int vertex = 0; vertex < size; ++vertex) {
            neighbours_[vertex].fill(size);
            int slot = 0;
            board.closed(vertex).without(vertex).for_each([&](int neighbour) {
                if (slot < most_slots) {
                    neighbours_[vertex][slot++] = neighbour;
                } else {
                    further_arcs_.push_back({Index(vertex), Index(neighbour)});
                }
            });
        }
    }

    int rounds() const { return rounds_; }

    /// For parts of a kind that has a member `negated`: these vertices come first in a shape, or in
    /// a negated part all the others do.
    void mark(const Set& marked) { marked_ = marked; }

    /// Fills in the keys and edge counts of parts of `within`, and starts to fetch their entries
    /// from a table, if one is given.
    template <class Kind>
    void fill(const Set& within, Kind* parts, int count, const Table<2>* table = nullptr) const {
        switch (slots_) {
            case 3: return fill_with<3>(within, parts, count, table);
            case 4: return fill_with<4>(within, parts, count, table);
            case 6: return fill_with<6>(within, parts, count, table);
            default: return fill_with<most_slots>(within, parts, count, table);
        }
    }

private:
    static constexpr int lanes = 16;
    static constexpr int most_slots = 8;

    using Index = std::uint16_t;
    using Unsigned = std::uint16_t __attribute__((vector_size(2 * lanes)));
    using Signed = std::int16_t __attribute__((vector_size(2 * lanes)));
    struct Lanes {
        Unsigned of;
    };
    struct Arc {
        Index from;
        Index to;
    };

    /// On the stack for one word, else on the heap.
    template <class Item, int Most>
    using Array = std::conditional_t<Words == 1, std::array<Item, Most>, std::vector<Item>>;

    template <class Items>
    LASTMOVE_INLINE static void make_room(Items& items, std::size_t count) {
        if constexpr (Words != 1) items.resize(count);
    }

    /// The vertices of the set at hand are numbered from 0, and named by the offsets of their
    /// `Lanes`. One more, whose lanes are always 0, stands for all others.
    using Offset = std::conditional_t<Words == 1, std::uint16_t, std::uint32_t>;
    struct Link {
        Offset from;
        Offset to;
    };

    struct Work {
        int vertex_count = 0;
        int edge_count = 0;
        Array<Index, 64> vertices;
        Array<std::array<Offset, most_slots>, 64> neighbours;
        /// Each once.
        Array<Link, 64 * 63 / 2 + 1> edges;
        /// The ends of `further_arcs_`.
        int further_count = 0;
        Array<Link, 64 * 63 + 1> further;
        /// All ones in the lanes whose part has the vertex.
        Array<Lanes, 64> alive;
        /// With room for `place` to go four at a time.
        Array<Lanes, 68> colours[2];
        Array<Lanes, 68> places;
    };

    /// A small part is short. The number depends on nothing else, so that a shape gets one key
    /// whatever shares its batch.
    LASTMOVE_INLINE int rounds_for(int vertices) const {
        return std::min(rounds_, vertices / 4 + 3);
    }

    template <int Slots, class Kind>
    LASTMOVE_INLINE void fill_with(const Set& within, Kind* parts, int count,
                                   const Table<2>* table) const {
        Work work;
        list<Slots>(within, work);
        for (int first = 0; first < count; first += lanes) {
            const int used = std::min(lanes, count - first);
            start(parts + first, used, work);
            constexpr bool has_marks = requires { parts->negated; };
            if constexpr (has_marks) add_marks(parts + first, used, work, work.colours[0].data());
            Signed rounds{};
            int most = 0;
            for (int lane = 0; lane < used; ++lane) {
                rounds[lane] = rounds_for(parts[first + lane].size);
                most = std::max<int>(most, rounds[lane]);
            }
            for (int round = 0; round < most; ++round) {
                const auto active = Unsigned(rounds > static_cast<std::int16_t>(round));
                refine<Slots>(work, active, work.colours[round & 1].data(),
                              work.colours[~round & 1].data());
            }
            if constexpr (has_marks)
                add_marks(parts + first, used, work, work.colours[most & 1].data());
            place(work, work.colours[most & 1].data(), used);
            fingerprint(work, parts + first, used, table);
        }
    }

    template <int Slots>
    LASTMOVE_INLINE void list(const Set& within, Work& work) const {
        const int count = within.count();
        const auto absent = static_cast<Offset>(count * sizeof(Lanes));
        make_room(work.vertices, count);
        make_room(work.neighbours, count);
        make_room(work.edges, count * Slots + further_arcs_.size() + 1);
        make_room(work.further, further_arcs_.size() + 1);
        make_room(work.alive, count);
        make_room(work.places, count + 4);
        for (auto& colours : work.colours) {
            make_room(colours, count + 4);
            std::fill_n(&colours[count], 4, Lanes{});
        }
        Array<Offset, 65> offsets;
        make_room(offsets, board_.size() + 1);
        std::fill(offsets.begin(), offsets.end(), absent);
        int listed = 0;
        within.for_each([&](int vertex) {
            offsets[vertex] = listed * sizeof(Lanes);
            work.vertices[listed++] = vertex;
        });
        int edges = 0;
        for (int i = 0; i < count; ++i) {
            const auto from = static_cast<Offset>(i * sizeof(Lanes));
            const auto& neighbours = neighbours_[work.vertices[i]];
#pragma GCC unroll 8
            for (int slot = 0; slot < Slots; ++slot) {
                const Offset to = work.neighbours[i][slot] = offsets[neighbours[slot]];
                work.edges[edges].from = from;
                work.edges[edges].to = to;
                edges += static_cast<int>(to < from);
            }
        }
        int further = 0;
        for (const Arc arc : further_arcs_) {
            const Link link{offsets[arc.from], offsets[arc.to]};
            const int inside = static_cast<int>(std::max(link.from, link.to) != absent);
            work.further[further] = work.edges[edges] = link;
            further += inside;
            edges += inside & static_cast<int>(link.to < link.from);
        }
        work.vertex_count = count;
        work.edge_count = edges;
        work.further_count = further;
    }

    template <class Kind>
    LASTMOVE_INLINE void start(const Kind* parts, int used, Work& work) const {
        // Plane i holds, per lane, the bits 16i to 16i + 15 of its set.
        Array<Lanes, 4> planes{};
        const int plane_count = 4 * parts[0].set.words();
        make_room(planes, plane_count);
        for (int lane = 0; lane < used; ++lane) {
            for (int plane = 0; plane < plane_count; ++plane) {
                planes[plane].of[lane] = parts[lane].set.word(plane / 4) >> 16 * (plane % 4);
            }
        }
        for (int i = 0; i < work.vertex_count; ++i) {
            const int vertex = work.vertices[i];
            const auto alive = Unsigned(Signed(planes[vertex / 16].of << (15 - vertex % 16)) >> 15);
            work.alive[i].of = alive;
            work.colours[0][i].of = alive & 12345;
        }
    }

    /// The highest bit of a colour becomes the mark.
    template <class Kind>
    LASTMOVE_INLINE void add_marks(const Kind* parts, int used, const Work& work,
                                   Lanes* colours) const {
        Unsigned negated{};
        for (int lane = 0; lane < used; ++lane) negated[lane] = parts[lane].negated ? 0x8000 : 0;
        for (int i = 0; i < work.vertex_count; ++i) {
            const Index mark = marked_.contains(work.vertices[i]) ? 0x8000 : 0;
            colours[i].of = colours[i].of >> 1 | ((negated ^ mark) & work.alive[i].of);
        }
    }

    /// The lanes that are not `active` keep their colours.
    template <int Slots>
    LASTMOVE_INLINE void refine(const Work& work, const Unsigned& active, const Lanes* old,
                                Lanes* fresh) const {
        const int count = work.vertex_count;
        const Unsigned mask = active;
        const Unsigned odd = mask & 0x9E35;
        const auto mix = [&](int i, const Unsigned& around) {
            const Unsigned sum = around * odd + old[i].of;
            fresh[i].of = (sum ^ (sum >> 7 & mask)) & work.alive[i].of;
        };
        const bool whole = Slots < most_slots || work.further_count == 0;
#pragma GCC unroll 2
        for (int i = 0; i < count; ++i) {
            Unsigned sum{};
#pragma GCC unroll 8
            for (int slot = 0; slot < Slots; ++slot)
                sum += at_offset(old, work.neighbours[i][slot]).of;
            if (whole) {
                mix(i, sum);
            } else {
                fresh[i].of = sum;
            }
        }
        if (whole) return;
        for (int i = 0; i < work.further_count; ++i) {
            at_offset(fresh, work.further[i].from).of += at_offset(old, work.further[i].to).of;
        }
        for (int i = 0; i < count; ++i) mix(i, fresh[i].of);
    }

    /// A vertex's place is the number of those with a greater colour, or the same and a lower
    /// label. Vertices outside the part have colour 0, so they come last.
    static void place(Work& work, Lanes* listed, int used) {
        const int count = work.vertex_count;
        for (int i = 0; i < count; ++i) listed[i].of >>= 1;
        if (Words != 1 && count > most_counted) return place_by_sorting(work, listed, used);
        for (int first = 0; first < count; first += 4) {
            Signed own[4];
            Signed places[4];
            for (int i = 0; i < 4; ++i) {
                own[i] = Signed(listed[first + i].of);
                places[i] = Signed{} + std::int16_t(first + i);
            }
#pragma GCC unroll 4
            for (int lower = 0; lower < first; ++lower) {
                for (int i = 0; i < 4; ++i) places[i] += own[i] > Signed(listed[lower].of);
            }
            for (int i = 1; i < 4; ++i) {
                for (int lower = 0; lower < i; ++lower) {
                    const Signed overtakes = own[i] > own[lower];
                    places[i] += overtakes;
                    places[lower] -= overtakes;
                }
            }
            for (int higher = first + 4; higher < count; higher += 4) {
                for (int j = higher; j < higher + 4; ++j) {
                    for (int i = 0; i < 4; ++i) places[i] -= Signed(listed[j].of) > own[i];
                }
            }
            for (int i = 0; i < 4; ++i) work.places[first + i].of = Unsigned(places[i]);
        }
    }

    /// Above this many vertices, sorting each lane beats comparing all pairs in all lanes.
    static constexpr int most_counted = 1024;

    static void place_by_sorting(Work& work, const Lanes* colours, int used) {
        std::vector<std::uint32_t> order(work.vertex_count);
        for (int lane = 0; lane < used; ++lane) {
            for (int i = 0; i < work.vertex_count; ++i) {
                order[i] = ~std::uint32_t{colours[i].of[lane]} << 16 | i;
            }
            std::sort(order.begin(), order.end());
            for (int i = 0; i < work.vertex_count; ++i) work.places[order[i] & 0xFFFF].of[lane] = i;
        }
    }

    /// An edge outside the part is given the places 0 and 0, whose key is 0.
    template <class Kind>
    __attribute__((noinline)) void fingerprint(const Work& work, Kind* parts, int used,
                                               const Table<2>* table) const {
        const EdgeKeys& edge_keys = EdgeKeys::get();
        const bool all_listed = Words == 1 || work.vertex_count <= int{EdgeKeys::listed};
        EdgeKeys::Pair keys[lanes]{};
        Unsigned edges{};
        // The first entries are on their way while the other keys are made.
        const auto finish = [&](int lane, int end) {
            for (; lane < end; ++lane) {
                const Key<2> key{keys[lane][0] ^ salt_[0], keys[lane][1] ^ salt_[1]};
                if (table != nullptr) table->prefetch(key);
                parts[lane].key = key;
                parts[lane].edges = edges[lane];
            }
        };
        constexpr int block = 64;
        for (int first = 0; first < work.edge_count; first += block) {
            const int count = std::min(block, work.edge_count - first);
            const bool last = first + count == work.edge_count;
            Lanes ones[block + 1];
            Lanes others[Words == 1 ? 1 : block];
            for (int i = 0; i < count; ++i) {
                const Link edge = work.edges[first + i];
                const Unsigned inside = at_offset(work.alive.data(), edge.from).of &
                                        at_offset(work.alive.data(), edge.to).of;
                const Unsigned one = at_offset(work.places.data(), edge.from).of;
                const Unsigned other = at_offset(work.places.data(), edge.to).of;
                edges -= inside;
                const Unsigned offset =
                    (one * Index{EdgeKeys::listed} + other) * Index{sizeof keys[0]};
                ones[i].of = (all_listed ? offset : one) & inside;
                if (!all_listed) others[i].of = other & inside;
            }
            for (int lane = 0; all_listed && lane < used; lane += 4) {
                EdgeKeys::Pair sums[4]{};
#pragma GCC unroll 2
                for (int i = 0; i < count; ++i) {
                    for (int j = 0; j < 4; ++j) sums[j] ^= edge_keys.at(ones[i].of[lane + j]);
                }
                for (int j = 0; j < 4; ++j) keys[lane + j] ^= sums[j];
                if (last) finish(lane, std::min(lane + 4, used));
            }
            for (int lane = 0; !all_listed && lane < used; ++lane) {
                for (int i = 0; i < count; ++i) {
                    keys[lane] ^= edge_keys.of(ones[i].of[lane], others[i].of[lane]);
                }
                if (last) finish(lane, lane + 1);
            }
        }
    }

    const Board<Words>& board_;
    int rounds_;
    Key<2> salt_;
    Set marked_;
    /// How many of each vertex's slots can hold a neighbour.
    int slots_;
    Array<std::array<Index, most_slots>, 64> neighbours_;
    /// The neighbours that found no slot.
    std::vector<Arc> further_arcs_;
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

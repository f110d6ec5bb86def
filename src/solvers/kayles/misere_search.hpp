// The search by shapes in misère play. The outcome of a sum does not follow from those of its
// components, so a position is searched whole. But a component may be replaced by any game that
// equals it in every sum, and so positions are the same if their components are the same shapes
// and nim heaps, wherever those lie.
#pragma once

#include "solvers/kayles/keyed_board.hpp"
#include "solvers/kayles/small_graphs.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// A sum of components. In misère play too, a heap of 0 adds nothing and heaps of n and of 1 make
/// one of n xor 1. So heaps below 2 are dropped for one spare move, and in the key every heap gives
/// its lowest bit to `parity`.
template <int Words>
struct Sum {
    Bits<Words> kept;
    /// The total of the keys of the kept components.
    Key<2> key{};
    /// The kept components that are not heaps.
    std::uint16_t wild = 0;
    /// The exclusive or of the kept heaps.
    std::uint8_t heaps = 0;
    std::uint8_t spare = 0;

    LASTMOVE_INLINE Nimber parity() const { return (heaps ^ spare) & 1; }

    /// With a sign of -1, takes away a sum that was added.
    LASTMOVE_INLINE void add(const Sum& other, int sign = 1) {
        kept ^= other.kept;
        key = {key[0] + sign * other.key[0], key[1] + sign * other.key[1]};
        wild += sign * other.wild;
        heaps ^= other.heaps;
        spare ^= other.spare;
    }

    /// The misère nimber of a sum with no wild component, by Bouton's rule for misère nim.
    LASTMOVE_INLINE Nimber nimber_as_nim() const { return spare ^ (kept.empty() ? 1 : heaps); }
};

/// What is known of a nimber's exclusive or with 0 or 1.
LASTMOVE_INLINE KnownNimber flipped(KnownNimber known, Nimber odd) {
    if (known.exact() || odd == 0) return KnownNimber(known.bits() ^ odd);
    constexpr std::uint32_t evens = 0x55555555;
    return KnownNimber((known.bits() & evens) << 1 | (known.bits() >> 1 & evens));
}

class MisereSearch {
public:
    MisereSearch(std::size_t vertices, Tables& tables, Context& context)
        : context_(context),
          table_(tables.values()),
          recent_(context, std::min<int>(vertices / 3 + 2, 14)),
          heaps_(SmallValues::heaps()) {}

    /// One of `moves` that takes the set to this misère value, or -1.
    template <int Words>
    int move_to(Worker& worker, const KeyedBoard<Words>& keyed, const Bits<Words>& set,
                const Bits<Words>& moves, Nimber value) {
        Node<Words> node(*this, worker, keyed);
        node.expand(set, moves);
        return node.move_to(value);
    }

private:
    struct RecentSum {
        Word set = 0;
        std::uint64_t keyed = 0;
        Sum<1> found{};
    };
    using Recent = RecentSets<RecentSum>;

    template <int Words>
    class Node;

    template <int Words>
    LASTMOVE_INLINE KnownNimber look_up(const Sum<Words>& sum) const {
        return nimber::find(table_, sum.key);
    }

    /// The sum must have a wild component. The table holds what is known of the misère value of
    /// the sum without its parity.
    template <int Words>
    LASTMOVE_INLINE bool has_value(Worker& worker, const KeyedBoard<Words>& keyed,
                                   const Sum<Words>& sum, Nimber value) {
        const Nimber asked = value ^ sum.parity();
        const KnownNimber known = look_up(sum);
        if (known.settles(asked)) return known.is(asked);
        if (keyed.narrows_at(sum.kept.count())) {
            return search_narrow(worker, keyed, sum, known, asked);
        }
        return search(worker, keyed, sum, known, asked);
    }

    template <int Words>
    __attribute__((noinline)) bool search_narrow(Worker& worker, const KeyedBoard<Words>& keyed,
                                                 const Sum<Words>& sum, KnownNimber known,
                                                 Nimber asked) {
        const KeyedBoard<1> narrow(++boards_, keyed, sum.kept);
        const auto all = Bits<1>::full(narrow.board.size());
        return search(worker, narrow, {all, sum.key, sum.wild, sum.heaps, sum.spare}, known, asked);
    }

    template <int Words>
    bool search(Worker& worker, const KeyedBoard<Words>& keyed, const Sum<Words>& sum,
                KnownNimber known, Nimber asked) {
        const std::uint64_t start = worker.nodes();
        Node<Words> node(*this, worker, keyed);
        node.expand(sum.kept, sum.kept);
        // The board's own nimber has the parity of its heaps.
        const Nimber odd = sum.heaps & 1;
        known = flipped(nimber::settle(flipped(known, odd), asked ^ odd,
                                       [&](Nimber value) { return node.move_to(value) >= 0; }),
                        odd);
        nimber::note(table_, sum.key, known, worker.nodes() - start);
        return known.is(asked);
    }

    Context& context_;
    Table<2>& table_;
    Recent recent_;
    const SmallValues& heaps_;
    std::atomic<std::uint64_t> boards_{1};
};

/// The options of one position, without its spare move.
template <int Words>
class MisereSearch::Node {
public:
    using Set = Bits<Words>;

    LASTMOVE_INLINE Node(MisereSearch& search, Worker& worker, const KeyedBoard<Words>& keyed)
        : search_(search), worker_(worker), keyed_(keyed), cache_(search.recent_.of(worker)) {}

    /// A move changes one component, so an option is the whole, less that component, plus what the
    /// move leaves of it.
    void expand(const Set& set, const Set& moves) {
        worker_.tick();
        Parts parts;
        for (Set rest = set; !rest.empty();) {
            const Set component = keyed_.board.some_component(rest);
            rest ^= component;
            add_piece(component, -1, parts);
            (component & moves).for_each([&](int move) {
                if (Words == any_width) search_.context_.check_limits();
                add_piece(component - keyed_.board.closed(move), move, parts);
            });
        }
        if (parts.size() > 0) add_wild_parts(set, parts);

        Sum<Words> whole{set.cleared()};
        for (int i = 0; i < pieces_.size(); ++i) {
            if (pieces_[i].move < 0) whole.add(pieces_[i].sum);
        }
        Sum<Words> others;
        int options = 0;
        for (int i = 0; i < pieces_.size(); ++i) {
            Piece& piece = pieces_[i];
            if (piece.move < 0) {
                others = whole;
                others.add(piece.sum, -1);
                continue;
            }
            piece.sum.add(others);
            search_.table_.prefetch(piece.sum.key);
            pieces_[options++] = piece;
        }
        pieces_.truncate(options);
    }

    /// A move to this misère nimber, or -1.
    int move_to(Nimber value) {
        const int found = find_option<NarrowRanking<Words == 1 ? 64 : 0>>(
            worker_, pieces_.size(),
            [&](int index) -> std::optional<bool> {
                const Sum<Words>& option = pieces_[index].sum;
                if (option.wild == 0) return option.nimber_as_nim() == value;
                return search_.look_up(option).answer(value ^ option.parity());
            },
            [&](int index) { return pieces_[index].sum.kept.count(); },
            [&](Worker& helper, int index, int /*place*/) {
                return search_.has_value(helper, keyed_, pieces_[index].sum, value);
            });
        return found < 0 ? -1 : pieces_[found].move;
    }

private:
    using Parts = MoveList<Part<Words>, Words == 1 ? KeyedBoard<Words>::most_parts : 0>;

    /// A component, or what a move leaves of one. Until they have keys, its wild components are
    /// the parts from `first` to `end`.
    struct Piece {
        Set set;
        Sum<Words> sum;
        int move;
        int first = 0;
        int end = 0;
    };

    LASTMOVE_INLINE const Sum<Words>* recall(const Set& set) {
        if constexpr (Words == 1) {
            const RecentSum& entry = cache_.entry(set.word(0));
            if (entry.set == set.word(0) && entry.keyed == keyed_.id) return &entry.found;
        }
        return nullptr;
    }

    LASTMOVE_INLINE void remember(const Set& set, const Sum<Words>& sum) {
        if constexpr (Words == 1) cache_.entry(set.word(0)) = {set.word(0), keyed_.id, sum};
    }

    LASTMOVE_INLINE void add_piece(const Set& whole, int move, Parts& parts) {
        if (const Sum<Words>* const known = recall(whole)) {
            pieces_.add(whole, *known, move);
            return;
        }
        const Set core = keyed_.board.without_isolated(whole);
        Piece& piece = pieces_.add(whole, Sum<Words>{whole.cleared()}, move, parts.size());
        piece.sum.spare = (whole ^ core).count() & 1;
        for (Set rest = core; !rest.empty();) {
            const Set set = keyed_.board.some_component(rest);
            rest ^= set;
            if (const Sum<Words>* const known = recall(set)) {
                piece.sum.add(*known);
                continue;
            }
            const int size = set.count();
            const int heap =
                size <= keyed_.most_looked_up ? search_.heaps_.of(keyed_.board, set) : no_heap;
            if (heap == no_heap) {
                parts.add(set, static_cast<std::uint16_t>(size));
                continue;
            }
            const Sum<Words> sum = sum_of_heap(set, heap);
            remember(set, sum);
            piece.sum.add(sum);
        }
        piece.end = parts.size();
        if (piece.end == piece.first) remember(whole, piece.sum);
    }

    LASTMOVE_INLINE static Sum<Words> sum_of_heap(const Set& set, std::uint8_t heap) {
        if (heap < 2) return {.kept = set.cleared(), .spare = heap};
        Fingerprint fingerprint;
        fingerprint.add(heap / 2);
        return {.kept = set, .key = fingerprint.key(), .heaps = heap};
    }

    LASTMOVE_INLINE void add_wild_parts(const Set& within, Parts& parts) {
        constexpr int between_checks = 256;
        for (int first = 0; first < parts.size(); first += between_checks) {
            if (Words == any_width) search_.context_.check_limits();
            keyed_.keys.fill(within, &parts[first], std::min(between_checks, parts.size() - first));
        }
        for (int i = 0; i < pieces_.size(); ++i) {
            Piece& piece = pieces_[i];
            if (piece.first == piece.end) continue;
            for (int index = piece.first; index < piece.end; ++index) {
                const Part<Words>& part = parts[index];
                // Shape keys are linear in the edges, so they are mixed before they are added up.
                Fingerprint fingerprint;
                for (const Word word : part.key) fingerprint.add(word);
                const Sum<Words> sum{.kept = part.set, .key = fingerprint.key(), .wild = 1};
                remember(part.set, sum);
                piece.sum.add(sum);
            }
            remember(piece.set, piece.sum);
        }
    }

    MisereSearch& search_;
    Worker& worker_;
    const KeyedBoard<Words>& keyed_;
    Recent::Cache cache_;
    MoveList<Piece, Words == 1 ? 128 : 0> pieces_;
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

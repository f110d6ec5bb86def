// What the searches by shape have in common, in normal and in misère play.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "search/ranking.hpp"
#include "solvers/kayles/engine.hpp"
#include "solvers/kayles/shape_keys.hpp"
#include "solvers/kayles/small_graphs.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// What a move leaves of a one-word set: a core, and the nimber of the isolated vertices that were
/// taken out of it.
struct Remainder {
    Word core;
    Nimber parity;
};

/// A board with its shape keys. These do not depend on labels, so once a position of a wide board
/// fits in one word the search moves to a keyed board of its own, and still finds all in the table.
template <int Words>
struct KeyedBoard {
    static constexpr int words = Words;
    /// For one word: the most moves, and the most parts of three vertices or more in a position and
    /// its options.
    static constexpr int most_moves = 64;
    static constexpr int most_parts = 65 * 21;
    using Moves = Bits<Words>;

    KeyedBoard(const Adjacency& graph, int rounds, int most_looked_up)
        : id(1), board(graph), keys(board, rounds), most_looked_up(most_looked_up) {}

    template <int Wide>
    KeyedBoard(std::uint64_t id, const KeyedBoard<Wide>& wide, const Bits<Wide>& vertices)
        : id(id),
          board(wide.board, vertices),
          keys(board, wide.keys.rounds()),
          most_looked_up(wide.most_looked_up) {}

    LASTMOVE_INLINE static Moves moves_in(const Bits<Words>& set) { return set; }

    LASTMOVE_INLINE Remainder after(Word set, int move) const {
        const Word left = set & ~board.closed(move).word(0);
        const Word core = left & board.neighbours(left);
        return {core, static_cast<Nimber>(__builtin_popcountll(left ^ core) & 1)};
    }

    /// Whether the cache of recent sets often has what `after` gives.
    static constexpr bool recalls_cores = true;

    /// Replaces each set by a subset that has the same nimber.
    template <class Graph, class Sets, int Vectors>
    LASTMOVE_INLINE static void simplify(const Graph& /*graph*/, Sets (&/*sets*/)[Vectors]) {}

    /// Connected sets up to this size need no search.
    LASTMOVE_INLINE int most_small() const { return most_looked_up; }
    Nimber small_nimber(const Bits<Words>& set) const {
        return SmallValues::values(false).of(board, set);
    }

    /// Small, thin parts are cheap to search. A vertex counts 16.
    LASTMOVE_INLINE static int effort(const Part<Words>& part) {
        return 16 * part.size + part.edges;
    }

    /// Whether a position of this many vertices should move to a keyed board of its own.
    LASTMOVE_INLINE bool narrows_at(int vertices) const {
        return Words != 1 && vertices <= 64 && board.size() > 64;
    }

    /// What one of its sets holds on the heap.

    /// Not 0, and unique in its search.
    std::uint64_t id;
    Board<Words> board;
    ShapeKeys<Words> keys;
    int most_looked_up;
};

/// What each worker last found out about some sets of one-word keyed boards. Most sets come up
/// again soon, and a hit here saves splitting them and working out their shapes.
template <class Entry>
class RecentSets {
public:
    /// A view of one worker's entries.
    struct Cache {
        Entry* entries;
        Word shift;

        LASTMOVE_INLINE Entry& entry(Word set) const {
            return entries[set * 0x9E3779B97F4A7C15 >> shift];
        }
    };

    /// Takes less if memory is short.
    RecentSets(Context& context, int wanted_bits) : bits_(wanted_bits), caches_(context.threads()) {
        constexpr int spare_factor = 16;
        while (bits_ > least_bits && !context.budget().has_room(spare_factor * bytes())) --bits_;
    }

    LASTMOVE_INLINE Cache of(const Worker& worker) {
        std::vector<Entry>& cache = caches_[worker.index()];
        if (cache.empty()) cache.resize(std::size_t{1} << bits_);
        return {cache.data(), static_cast<Word>(64 - bits_)};
    }

private:
    static constexpr int least_bits = 4;

    std::size_t bytes() const { return caches_.size() * sizeof(Entry) << bits_; }

    int bits_;
    std::vector<std::vector<Entry>> caches_;
};

/// The engine around a search by shape, which has `move_to` for keyed boards of every width.
template <class Search, int Words>
class ShapeEngine final : public KaylesSearch {
public:
    ShapeEngine(const Adjacency& graph, const Plan& plan, Tables& tables, Context& context)
        : search_(graph.size(), tables, context),
          keyed_(graph, plan.rounds, context.uses_rule(rule::small_graphs) ? most_listed : 2) {}

    std::optional<Vertex> move_to(Worker& worker, std::span<const Vertex> position,
                                  std::span<const Vertex> moves, Nimber value) override {
        const int found = search_.move_to(worker, keyed_, keyed_.board.set_of(position),
                                          keyed_.board.set_of(moves), value);
        if (found < 0) return std::nullopt;
        return found;
    }

private:
    Search search_;
    KeyedBoard<Words> keyed_;
};

/// Wide nodes spend their time on keys, not on sets, so four words are not worth their own code.
template <class Search>
std::unique_ptr<KaylesSearch> make_shape_engine(const Adjacency& graph, const Plan& plan,
                                                Tables& tables, Context& context) {
    const int words = context.set_words(graph.size());
    if (words <= 1) return std::make_unique<ShapeEngine<Search, 1>>(graph, plan, tables, context);
    if (words <= 2) return std::make_unique<ShapeEngine<Search, 2>>(graph, plan, tables, context);
    return std::make_unique<ShapeEngine<Search, any_width>>(graph, plan, tables, context);
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

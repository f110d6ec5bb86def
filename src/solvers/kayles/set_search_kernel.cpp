// The search by vertex sets, for dense graphs and for those with no shapes that repeat. It asks
// whether a position has a given value, and tries the moves that leave the fewest vertices first.
#include "search/nimber.hpp"
#include "search/ruled_out.hpp"
#include "solvers/kayles/dense_leaf.hpp"
#include "solvers/kayles/engine.hpp"
#include "solvers/kayles/full_mex.hpp"
#include "solvers/kayles/move_order.hpp"
#include "solvers/kayles/set_keys.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {
namespace {

template <int Words>
class SetSearch final : public KaylesSearch {
public:
    using Set = Bits<Words>;

    SetSearch(const Adjacency& graph, const Plan& plan, Tables& tables, Context& context)
        : board_(graph),
          salt_(salt_of(graph)),
          keys_(plan.automorphisms, salt_),
          misere_(plan.misere),
          full_mex_(Words != any_width && !misere_ && context.uses_rule(rule::full_mex)),
          memo_(Words == 1 && full_mex_ ? &tables.memo() : nullptr),
          table_(tables.values()),
          small_values_(SmallValues::values(misere_)),
          most_looked_up_(context.uses_rule(rule::small_graphs) ? most_listed : 1),
          most_in_leaf_(context.uses_rule(rule::dense_leaves) ? most_in_wide_leaf : 0),
          uses_replies_(context.uses_rule(rule::replies)) {}

    void prepare(Nimber value) override {
        if (memo_ != nullptr) memo_->claim(salt_);
        high_ = Words == 1 && value >= 2;
    }

    std::optional<Vertex> move_to(Worker& worker, std::span<const Vertex> position,
                                  std::span<const Vertex> moves, Nimber value) override {
        const Set set = board_.set_of(position);
        Order order;
        rank_moves(board_, set, board_.set_of(moves), order);
        worker.tick();
        const int found = find_option(worker, set, order, value);
        if (found < 0) return std::nullopt;
        return order[found];
    }

private:
    using Order = MoveOrder<Words>;

    /// Looking all options up before searching any pays only where each is dear.
    static constexpr int least_looked_ahead = 64;

    LASTMOVE_INLINE int find_option(Worker& worker, const Set& set, Order& order,
                                    Nimber value) const {
        if (order.size() >= least_looked_ahead) {
            if (const int known = known_option(set, order, value); known >= 0) return known;
        }
        RuledOut<Words> ruled_out(set.cleared());
        return worker.any(order.size(), [&](Worker& helper, int index) {
            const Set left = set - board_.closed(order[index]);
            if (!uses_replies_) return has_value(helper, left, value);
            return ruled_out.passes(order[index], [&](Set& replies) {
                return has_value(helper, left, value, replies);
            });
        });
    }

    /// An option that the table says has this value, or -1.
    __attribute__((noinline)) int known_option(const Set& set, Order& order, Nimber value) const {
        for (int index = 0; index < order.size(); ++index) {
            const Key<2> key = keys_(set - board_.closed(order[index]));
            if (nimber::find(table_, key).is(value)) return index;
        }
        return -1;
    }

    bool has_value(Worker& worker, const Set& set, Nimber asked) const {
        Set replies = set.cleared();
        return has_value(worker, set, asked, replies);
    }

    /// With `replies` as in dense_leaf.hpp.
    bool has_value(Worker& worker, const Set& set, Nimber asked, Set& replies) const {
        const int size = set.count();
        if (size <= most_looked_up_) return Nimber(small_values_.of(board_, set)) == asked;
        // A value is at most the length of the longest play.
        if (asked > Nimber(size)) return false;
        // A high value has each position asked several questions, which the full mex spares.
        const bool in_leaf = size <= most_in_leaf_ && asked < (high_ ? 3U : 5U);
        return in_leaf ? in_wide_leaf(worker, set, size, asked, replies)
                       : search(worker, set, size, asked, replies);
    }

    __attribute__((noinline)) bool in_wide_leaf(Worker& worker, const Set& set, int size,
                                                Nimber asked, Set& replies) const {
        const auto sparse = [&](std::uint32_t places, Nimber value) {
            Set unused = set.cleared();
            return search(worker, members_at(places, set), __builtin_popcount(places), value,
                          unused);
        };
        WideLeaf leaf(board_, set, small_values_, sparse);
        std::uint32_t found = renumbered(replies, set);
        const bool holds = leaf.has_value((Word{1} << size) - 1, asked, found);
        replies |= members_at(found, set);
        worker.tick(leaf.nodes());
        return holds;
    }

    __attribute__((noinline)) bool search(Worker& worker, const Set& set, int size, Nimber asked,
                                          Set& replies) const {
        const Key<2> key = keys_(set);
        table_.prefetch(key);
        if (const Set part = board_.some_component(set); !(part == set)) {
            if (!misere_) return sum_has_value(worker, part, set - part, asked);
            const auto [rest, parity] = without_cliques(set);
            if (!(rest == set)) return has_value(worker, rest, asked ^ parity);
        }
        if constexpr (Words != any_width) {
            if (full_mex_ && wants_full_mex(size, asked)) {
                return Nimber(FullMex(board_, keys_, memo_, table_).nimber(worker, set)) == asked;
            }
        }
        KnownNimber known = nimber::find(table_, key);
        if (known.settles(asked)) return known.is(asked);
        Order order;
        // A reply that is new rules out one more of the caller's moves, so known ones wait.
        const int delay = std::min((replies & set).count() * 3 / 16, 1 + size / 20);
        set.for_each([&](int move) {
            order.add((set - board_.closed(move)).count() + (replies.contains(move) ? delay : 0),
                      move);
        });
        order.sort();

        const std::uint64_t start = worker.nodes();
        worker.tick();
        known = nimber::settle(known, asked, [&](Nimber value) {
            const int found = find_option(worker, set, order, value);
            if (found >= 0 && value == asked) replies.insert(order[found]);
            return found >= 0;
        });
        nimber::note(table_, key, known, worker.nodes() - start);
        return known.is(asked);
    }

    /// The higher the value, the fewer positions a search for it can leave out.
    bool wants_full_mex(int size, Nimber asked) const {
        // An entry for a set of several words costs about twice as much.
        const Nimber most =
            Words != 1 ? 2 * asked * asked / 3 : (high_ ? 18 : 0) + asked * (asked + 1);
        return size <= FullMex<Words>::most_vertices && Nimber(size) <= most;
    }

    /// Nimbers of components add by exclusive or, so only the smaller side needs its whole value.
    bool sum_has_value(Worker& worker, const Set& one, const Set& other, Nimber asked) const {
        const bool one_is_smaller = one.count() < other.count();
        const Set& smaller = one_is_smaller ? one : other;
        Nimber value = 0;
        while (!has_value(worker, smaller, value)) ++value;
        return has_value(worker, one_is_smaller ? other : one, asked ^ value);
    }

    /// A component that is a clique is a heap of 1, and two of those cancel in misère play too.
    std::pair<Set, Nimber> without_cliques(const Set& set) const {
        Set kept = set;
        Nimber parity = 0;
        for (Set rest = set; !rest.empty();) {
            const Set part = board_.some_component(rest);
            rest -= part;
            bool clique = true;
            part.for_each([&](int vertex) { clique &= part.subset_of(board_.closed(vertex)); });
            if (!clique) continue;
            kept -= part;
            parity ^= 1;
        }
        return {kept, parity};
    }

    Board<Words> board_;
    Key<2> salt_;
    SetKeys<Words> keys_;
    bool misere_;
    /// One word only: whether the root is asked for a high value, and so its options for many.
    bool high_ = false;
    bool full_mex_;
    NimberMemo* memo_;
    Table<2>& table_;
    const SmallValues& small_values_;
    int most_looked_up_;
    int most_in_leaf_;
    bool uses_replies_;
};

}  // namespace

std::unique_ptr<KaylesSearch> set_engine(const Adjacency& graph, const Plan& plan, Tables& tables,
                                         Context& context) {
    return with_width(context.set_words(graph.size()),
                      [&](auto width) -> std::unique_ptr<KaylesSearch> {
                          return std::make_unique<SetSearch<width>>(graph, plan, tables, context);
                      });
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

// The full search: "does the mover win this position beside a Nim heap of this size?"
#pragma once

#include <algorithm>
#include <vector>

#include "search/ruled_out.hpp"
#include "solvers/general_position/board.hpp"
#include "solvers/general_position/leaf.hpp"
#include "solvers/general_position/packing.hpp"

namespace lastmove::general_position::LASTMOVE_KERNEL {

template <int Words>
class NimberSearch {
public:
    using Set = Bits<Words>;
    using Open = OpenSets<Words>;

    struct Node {
        Set playable;
        const Open* open;
        /// The points taken since the root.
        Set taken;
        Key<2> key;
        /// Set if the playable points cannot be split further, and `key` is their shape key.
        bool reduced = false;
        /// What its elder siblings took at most, in nodes: a guess at its own cost.
        std::uint64_t likely_cost = 0;
        /// The moves that its parent has ruled out. A move that wins here is added.
        Set* replies = nullptr;
    };

    NimberSearch(const Board<Words>& board, bool misere, Table<2>& table, Context& context)
        : board_(board), arena_(board.arena()), table_(table), context_(context), misere_(misere) {}

    bool wins(Worker& worker, const Node& node, Nimber heap) const {
        const int count = node.playable.count();
        if (count <= 1) return heap != small_value(count);
        // A nimber is at most the number of points.
        if (heap > static_cast<Nimber>(count)) return true;
        worker.tick();
        return !nimber::memoised(table_, worker, node.key, heap, [&] {
            return !(node.reduced ? expand(worker, node, heap) : reduce(worker, node, heap));
        });
    }

    Nimber nimber_of(Worker& worker, const Node& node) const {
        Nimber heap = 0;
        while (wins(worker, node, heap)) ++heap;
        return heap;
    }

    /// A move to a position of this value, or `no_point`.
    Point move_to(Worker& worker, const Node& node, Nimber value) const {
        Moves moves;
        const Point quick = list_moves(worker, node, value, moves);
        return quick != no_point ? quick : try_moves(worker, node, value, moves, nullptr);
    }

private:
    /// The nodes after which the leaf search gives a position back.
    static constexpr std::uint64_t leaf_budget = 20'000;
    /// With fewer forbidden pairs the leaf search would miss too many components.
    static constexpr int sparse_percent = 15;
    /// With this many it takes less than a shape key would save.
    static constexpr int dense_percent = 25;

    struct Move {
        /// The effort that it is likely to take.
        std::uint64_t effort;
        Point point;

        bool operator<(const Move& other) const {
            return effort != other.effort ? effort < other.effort : point < other.point;
        }
    };

    using Moves = MoveList<Move, 32, true>;

    /// What nauty says of a node, once it has been asked.
    struct Canonical {
        std::optional<Key<2>> key;
        std::optional<bool> lost;
    };

    bool uses(Rule rule) const { return context_.uses_rule(rule); }

    /// The value of a position with no point or one.
    Nimber small_value(int count) const { return count ^ (misere_ ? 1 : 0); }

    static void add_reply(const Node& node, Point point) {
        if (node.replies != nullptr) node.replies->insert(point);
    }

    bool fits_leaf(const Node& node) const {
        return node.playable.count() <= lane_count && uses(leaf_rule);
    }

    /// Of the pairs of playable points. Few mean long play, and components to come.
    static int percent_forbidden(const Node& node) {
        const int count = node.playable.count();
        int open = 0;
        node.playable.for_each(
            [&](Point point) { open += ((*node.open)[point] & node.playable).count(); });
        return 100 - 100 * open / (count * (count - 1));
    }

    __attribute__((noinline)) std::optional<bool> wins_as_leaf(Worker& worker, const Node& node,
                                                               Nimber heap) const {
        if (!fits_leaf(node)) return std::nullopt;
        if (node.playable.count() > 10 && percent_forbidden(node) < sparse_percent)
            return std::nullopt;
        const Packing<Words> packing(board_, node.playable, *node.open);
        Leaf leaf(misere_, uses(reply_rule), packing, leaf_budget);
        leaf.remember_in(table_, packing.move_keys());
        const Mask known = node.replies != nullptr ? packing.packed(*node.replies) : 0;
        Mask replies = known;
        const std::optional<bool> result =
            leaf.wins(packing.all(), packing.open(), heap, node.key, &replies);
        if (replies != known) add_reply(node, packing.point(lowest(replies ^ known)));
        worker.tick(leaf.nodes());
        return result;
    }

    /// The Nim heap that a component can be replaced with in any sum, if one is found. In misère
    /// play that takes a component whose number of moves has a fixed parity: by induction its
    /// options are all equal to the heap 0 or all to the heap 1, and it is equal to the other.
    __attribute__((noinline)) std::optional<Nimber> heap_for(Worker& worker, const Node& node,
                                                             const Set& part) const {
        const int count = part.count();
        if (count == 1) return 1;
        if (!misere_) return nimber_of(worker, reduced_to(node, part));
        if (count > lane_count) return std::nullopt;
        const Packing<Words> packing(board_, part, *node.open);
        Leaf leaf(misere_, false, packing, 300);
        const std::optional<Nimber> parity = leaf.fixed_parity(packing.all(), packing.open());
        worker.tick(leaf.nodes());
        return parity;
    }

    Node reduced_to(const Node& node, const Set& part) const {
        return {part, node.open,       node.taken, board_.shape_key(part, *node.open),
                true, node.likely_cost};
    }

    /// Moves all components but a largest into the heap, as far as they can be.
    bool reduce(Worker& worker, const Node& node, Nimber heap) const {
        Set rest = node.playable;
        if (uses(component_rule)) {
            board_.split(node.playable, *node.open, [&](const Set& part) {
                if (const std::optional<Nimber> size = heap_for(worker, node, part)) {
                    heap ^= *size;
                    rest -= part;
                }
            });
        }
        if (!(rest == node.playable)) {
            Node main = reduced_to(node, rest);
            main.replies = node.replies;
            return wins(worker, main, heap);
        }
        if (!uses(shape_key_rule) || (fits_leaf(node) && percent_forbidden(node) >= dense_percent))
            return expand(worker, node, heap);
        // The children keep the keys of their moves, which their other parents can look up cheaply.
        const Key<2> shape = board_.shape_key(rest, *node.open);
        return !nimber::memoised(table_, worker, shape, heap,
                                 [&] { return !expand(worker, node, heap); });
    }

    bool expand(Worker& worker, const Node& node, Nimber heap) const {
        if (const auto result = wins_as_leaf(worker, node, heap)) return *result;
        const std::uint64_t start = worker.nodes();
        Moves moves;
        Canonical canonical;
        Point move = list_moves(worker, node, heap, moves);
        if (move == no_point) move = try_moves(worker, node, heap, moves, &canonical);
        if (canonical.lost) return !*canonical.lost;
        bool result = move != no_point;
        if (result) add_reply(node, move);
        // A move that wins beside a smaller heap is no reply.
        Node same = node;
        same.replies = nullptr;
        for (Nimber less = 0; less < heap && !result; ++less) result = !wins(worker, same, less);
        if (canonical.key)
            nimber::note(table_, *canonical.key, heap, !result, worker.nodes() - start);
        return result;
    }

    Key<2> key_after(const Node& node, Point point) const {
        return combined(node.key, arena_.move_key(point));
    }

    bool wins_after(Worker& worker, const Node& node, Point point, Nimber heap,
                    std::uint64_t likely_cost, Set* replies) const {
        Open next(board_.size());
        const Set left = board_.play(point, node.playable, *node.open, next);
        if (!board_.tabled()) worker.tick(left.count());
        return wins(worker,
                    {left, &next, node.taken.with(point), key_after(node, point), false,
                     likely_cost, replies},
                    heap);
    }

    /// Returns a move that plainly wins, or else lists those that may, the most promising first.
    Point list_moves(Worker& worker, const Node& node, Nimber heap, Moves& moves) const {
        moves.reserve(node.playable.count());
        for (Set rest = node.playable; !rest.empty();) {
            const Point point = rest.pop_lowest();
            // Swapping two playable twins is an automorphism of the position.
            const Point twin = arena_.twin_below(point);
            if (twin != no_point && node.playable.contains(twin) && uses(twin_rule)) continue;
            const int left = ((*node.open)[point] & node.playable).count();
            if (left <= 1 && small_value(left) == heap) return point;
            if (left <= 1) continue;
            table_.prefetch(key_after(node, point));
            moves.add(static_cast<std::uint64_t>(left), point);
        }
        int kept = 0;
        for (const Move& move : moves) {
            const std::optional<bool> known =
                nimber::find(table_, key_after(node, move.point)).answer(heap);
            if (known == true) return move.point;
            if (!known) moves[kept++] = move;
        }
        moves.truncate(kept);
        if (kept > 1 && board_.tabled()) look_ahead(worker, node, heap, moves);
        std::sort(moves.begin(), moves.end());
        return no_point;
    }

    /// Rates each move by what its replies leave, and drops those that a reply wins against at
    /// once.
    void look_ahead(Worker& worker, const Node& node, Nimber heap, Moves& moves) const {
        const Open& open = *node.open;
        const int winning_size = heap <= 1 ? static_cast<int>(small_value(heap)) : -1;
        int kept = 0;
        for (const Move& move : moves) {
            const Set left = open[move.point] & node.playable;
            std::uint64_t effort = 0;
            bool refuted = false;
            left.for_each([&](Point reply) {
                int size = 0;
                board_.after_reply(move.point, reply, left, open,
                                   [&](int, Word word) { size += __builtin_popcountll(word); });
                refuted |= size == winning_size;
                effort += static_cast<std::uint64_t>(size) * size;
            });
            // A reply that is new rules out one more of the parent's moves.
            if (node.replies != nullptr && node.replies->contains(move.point)) effort += effort / 4;
            if (!refuted) moves[kept++] = {effort, move.point};
        }
        worker.tick(moves.size());
        moves.truncate(kept);
    }

    /// The first of the moves that wins, or `no_point`; also that, if `canonical` gets the answer.
    Point try_moves(Worker& worker, const Node& node, Nimber heap, Moves& moves,
                    Canonical* canonical) const {
        // nauty is dear, so it is asked only about a node that has proved much dearer, or whose
        // siblings have. Until then there is also too little work to share among threads.
        const bool eager = context_.tuning().eager_threads;
        const std::uint64_t patience = eager ? 0 : 4 * arena_.orbit_cost();
        const std::uint64_t start = worker.nodes();
        Set unlisted = node.playable;
        for (const Move& move : moves) unlisted.erase(move.point);
        RuledOut<Words> ruled_out(unlisted);
        const auto move_wins = [&](Worker& runner, Point point, std::uint64_t likely_cost) {
            return ruled_out.passes(point, [&](Set& replies) {
                return !wins_after(runner, node, point, heap, likely_cost,
                                   uses(reply_rule) ? &replies : nullptr);
            });
        };
        int tried = 0;
        for (; node.likely_cost + worker.nodes() - start < patience && tried < moves.size();
             ++tried) {
            const Point point = moves[tried].point;
            if (move_wins(worker, point, 0)) return point;
        }
        if (tried == moves.size()) return no_point;
        if (uses(symmetry_rule) && arena_.symmetric()) {
            const Arena::Orbits orbits = board_.orbits(node.taken, node.playable);
            if (canonical != nullptr) {
                *canonical = {orbits.key, nimber::find(table_, orbits.key).answer(heap)};
                if (canonical->lost) return no_point;
            }
            keep_one_per_orbit(orbits.orbit, tried, moves);
        }
        std::atomic<std::uint64_t> last_cost{tried == 0 ? 0 : (worker.nodes() - start) / tried};
        const int found = worker.any(moves.size() - tried, [&](Worker& runner, int index) {
            const std::uint64_t before = runner.nodes();
            const bool wins = move_wins(runner, moves[tried + index].point, last_cost);
            last_cost = (last_cost + runner.nodes() - before) / 2;
            return wins;
        });
        return found < 0 ? no_point : moves[tried + found].point;
    }

    /// Moves in one orbit of the position's automorphisms have one value.
    void keep_one_per_orbit(const std::vector<Vertex>& orbit, int tried, Moves& moves) const {
        std::vector<bool> seen(arena_.orbit_bound());
        int kept = 0;
        for (int index = 0; index < moves.size(); ++index) {
            const Vertex mine = orbit[moves[index].point];
            if (index < tried || !seen[mine]) moves[kept++] = moves[index];
            seen[mine] = true;
        }
        moves.truncate(kept);
    }

    const Board<Words>& board_;
    const Arena& arena_;
    Table<2>& table_;
    Context& context_;
    bool misere_;
};

}  // namespace lastmove::general_position::LASTMOVE_KERNEL

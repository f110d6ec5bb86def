// The conflicts of a game as bit sets, and what can be read from them without a search.
#pragma once

#include <array>
#include <vector>

#include "solvers/pairs/dominance.hpp"
#include "solvers/pairs/search.hpp"

namespace lastmove::pairs::LASTMOVE_KERNEL {

/// Numbers, in the sense of Conway, are counted in sixteenths of a spare move.
inline constexpr int whole_move = 16;

/// Open moves, as one player sees them. Each player's moves are numbered from 0.
template <int Words>
struct OpenMoves {
    Bits<Words> mine;
    Bits<Words> theirs;
    /// Whose `mine` are: 0 for Left and 1 for Right.
    int side;

    LASTMOVE_INLINE OpenMoves turned() const { return {theirs, mine, 1 - side}; }
    LASTMOVE_INLINE OpenMoves cleared() const { return {mine.cleared(), mine.cleared(), side}; }
    LASTMOVE_INLINE bool empty() const { return mine.empty() && theirs.empty(); }
    LASTMOVE_INLINE int count() const { return mine.count() + theirs.count(); }
    LASTMOVE_INLINE void remove(const OpenMoves& part) { mine -= part.mine, theirs -= part.theirs; }
};

/// What open moves are worth at least.
struct Bound {
    int worth;
    /// If not 0, their owner has a move that raises the bound by this much.
    int first_gain;
};

template <int Words>
class Board {
public:
    using Set = Bits<Words>;
    using Open = OpenMoves<Words>;

    /// The moves that one move closes: its own player's, itself too, and the opponent's.
    struct Closed {
        Set own;
        Set other;
    };

    Board(const Adjacency& conflicts, Vertex left_count)
        : left_count_(left_count),
          none_(std::max({1U, left_count, conflicts.size() - left_count})) {
        for (Vertex vertex = 0; vertex < conflicts.size(); ++vertex) {
            Closed closed{none_.with(move_of(vertex)), none_};
            for (const Vertex next : conflicts[vertex])
                (side_of(next) == side_of(vertex) ? closed.own : closed.other)
                    .insert(move_of(next));
            closed_[side_of(vertex)].push_back(closed);
        }
    }

    int side_of(Vertex vertex) const { return vertex < left_count_ ? 0 : 1; }
    int move_of(Vertex vertex) const { return vertex - side_of(vertex) * left_count_; }
    Vertex vertex_of(int side, int move) const { return move + side * left_count_; }
    const Set& none() const { return none_; }
    LASTMOVE_INLINE const Closed& closed(int side, int move) const { return closed_[side][move]; }

    /// What is open after one of `mine`, as the opponent sees it.
    LASTMOVE_INLINE Open after(const Open& open, int move) const {
        const Closed& by_move = closed(open.side, move);
        return {open.theirs - by_move.other, open.mine - by_move.own, 1 - open.side};
    }

    /// One component of the open moves, of which there must be some.
    LASTMOVE_INLINE Open component(const Open& open) const {
        Open found = open.cleared();
        if (open.mine.empty()) {
            found.theirs.insert(open.theirs.lowest());
        } else {
            found.mine.insert(open.mine.lowest());
        }
        for (Open layer = found; !layer.empty();) {
            Open next = open.cleared();
            layer.mine.for_each([&](int move) {
                next.mine |= closed(open.side, move).own;
                next.theirs |= closed(open.side, move).other;
            });
            layer.theirs.for_each([&](int move) {
                next.theirs |= closed(1 - open.side, move).own;
                next.mine |= closed(1 - open.side, move).other;
            });
            layer = {(next.mine & open.mine) - found.mine,
                     (next.theirs & open.theirs) - found.theirs, open.side};
            found.mine |= layer.mine;
            found.theirs |= layer.theirs;
        }
        return found;
    }

    /// The moves of `mine` that no other dominates.
    LASTMOVE_INLINE Set undominated(const Open& open) const {
        const Closed* const mine = closed_[open.side].data();
        const Closed* const theirs = closed_[1 - open.side].data();
        return LASTMOVE_KERNEL::undominated(
            open.mine, open.theirs, [&](int move) -> const Set& { return mine[move].own; },
            [&](int move) -> const Set& { return mine[move].other; },
            [&](int move) -> const Set& { return theirs[move].other; });
    }

    /// What the open moves are worth at least, to the owner of `mine`.
    ///
    /// Their moves are split into cliques, each of which gives them at most one move. I reserve
    /// moves that do not conflict with each other, and of which no move of theirs closes two. A
    /// safe one, which they cannot close, is worth a whole move. The others are worth half, since I
    /// can pair them and play one when they close its partner.
    ///
    /// Playing a reserved move also gains a move for each whole clique that it closes, and for each
    /// further move of mine that it makes safe. A pair is sure of the lesser of its two gains, and
    /// a gain that has no partner counts if I move first.
    LASTMOVE_INLINE Bound lower_bound(const Open& open) const {
        const Closed* const mine = closed_[open.side].data();
        const Closed* const theirs = closed_[1 - open.side].data();
        // My moves that gain at least one move, two and three.
        std::array<Set, 3> gain{none_, none_, none_};
        const auto add_gain = [&](const Set& gainers) {
            gain = {gain[0] | gainers, gain[1] | (gain[0] & gainers),
                    gain[2] | (gain[1] & gainers)};
        };
        int moves = 0;
        Set exposed = none_;
        for (Set rest = open.theirs; !rest.empty(); --moves) {
            Set closers = open.mine;
            for (Set joinable = rest; !joinable.empty(); joinable &= rest) {
                const int move = joinable.lowest();
                rest.erase(move);
                joinable &= theirs[move].own;
                closers &= theirs[move].other;
                exposed |= theirs[move].other;
            }
            add_gain(closers);
        }
        Set free = open.mine;
        for (Set safe = free - exposed; !safe.empty(); safe &= free) {
            free -= mine[safe.lowest()].own;
            ++moves;
        }
        Set reserved = none_;
        Set threats = none_;
        Set untried = free;
        for (const Set& wanted : {gain[1], gain[0], free}) {
            for (Set rest = wanted & untried & free; !rest.empty(); rest &= free) {
                const int move = rest.pop_lowest();
                if (mine[move].other.intersects(threats)) continue;
                reserved.insert(move);
                threats |= mine[move].other & open.theirs;
                free -= mine[move].own;
            }
            untried -= wanted;
        }
        while (!free.empty()) {
            const int move = free.pop_lowest();
            const Set own_threats = mine[move].other & open.theirs;
            if (!own_threats.subset_of(threats)) continue;
            const Set guard = theirs[own_threats.lowest()].other & reserved;
            if (!own_threats.subset_of(mine[guard.lowest()].other)) continue;
            free -= mine[move].own;
            add_gain(guard);
        }
        int unpaired = 0;
        for (const Set& gainers : gain) {
            moves += (gainers & reserved).count() / 2;
            unpaired += (gainers & reserved).count() % 2;
        }
        return {moves * whole_move + reserved.count() * whole_move / 2,
                std::max(0, unpaired * whole_move - whole_move / 2)};
    }

private:
    Vertex left_count_;
    Set none_;
    std::array<std::vector<Closed>, 2> closed_;
};

}  // namespace lastmove::pairs::LASTMOVE_KERNEL

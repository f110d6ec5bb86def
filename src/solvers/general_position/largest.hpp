// The largest general position set, by branch and bound in the manner of a maximum clique search.
#pragma once

#include <algorithm>
#include <vector>

#include "solvers/general_position/board.hpp"

namespace lastmove::general_position::LASTMOVE_KERNEL {

template <int Words>
class Largest {
public:
    using Set = Bits<Words>;
    using Open = OpenSets<Words>;

    Largest(const Board<Words>& board, Context& context) : board_(board), context_(context) {}

    /// The most of the candidates that can be taken together, or `floor` if that is more.
    int most(Worker& worker, Set candidates, const Open& open, const Set& taken, int floor) const {
        if (candidates.count() <= std::max(floor, 1)) return std::max(floor, candidates.count());
        worker.tick();
        if (by_groups(candidates, open, floor).empty()) return floor;
        // No constraint ties two components, so their best sets go together.
        int aside = 0;
        if (context_.uses_rule(component_rule)) {
            candidates = board_.split(candidates, open, [&](const Set& part) {
                aside += most(worker, part, open, taken, 0);
            });
        }
        return aside + branch(worker, candidates, open, taken, floor - aside);
    }

private:
    struct Branch {
        Point point;
        /// No more than this can be taken of the candidates up to this one.
        int bound;
    };

    /// Groups the candidates greedily so that at most one of a group can be taken, and lists those
    /// past the first `floor` groups: a better set than that must hold one of them.
    std::vector<Branch> by_groups(Set candidates, const Open& open, int floor) const {
        std::vector<Branch> branches;
        for (int groups = 1; !candidates.empty(); ++groups) {
            for (Set clashing = candidates; !clashing.empty();) {
                const Point point = clashing.pop_lowest();
                clashing -= open[point];
                candidates.erase(point);
                if (groups > floor) branches.push_back({point, groups});
            }
        }
        return branches;
    }

    int branch(Worker& worker, Set candidates, const Open& open, const Set& taken, int best) const {
        const Arena& arena = board_.arena();
        const std::vector<Branch> branches = by_groups(candidates, open, best);
        const Set at_first = candidates;
        const std::uint64_t patience = context_.tuning().eager_threads ? 0 : arena.orbit_cost();
        const std::uint64_t start = worker.nodes();
        std::vector<Vertex> orbit;
        Open next(board_.size());
        for (auto last = branches.rbegin(); last != branches.rend() && last->bound > best; ++last) {
            const Point point = last->point;
            if (!candidates.contains(point)) continue;
            const Set left = board_.play(point, candidates, open, next);
            best = 1 + most(worker, left, next, taken.with(point), best - 1);
            candidates.erase(point);
            worker.tick();

            // No better set holds this point, so none holds its image under an automorphism.
            if (context_.uses_rule(twin_rule)) {
                for (Point twin = point; twin != no_point; twin = arena.twin_below(twin)) {
                    candidates.erase(twin);
                }
            }
            if (orbit.empty() && worker.nodes() - start > patience &&
                context_.uses_rule(symmetry_rule) && arena.symmetric()) {
                orbit = board_.orbits(taken, at_first).orbit;
            }
            if (orbit.empty()) continue;
            at_first.for_each([&](Point other) {
                if (orbit[other] == orbit[point]) candidates.erase(other);
            });
        }
        return std::max(best, 0);
    }

    const Board<Words>& board_;
    Context& context_;
};

}  // namespace lastmove::general_position::LASTMOVE_KERNEL

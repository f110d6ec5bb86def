// A largest independent set, by branch and bound.
#include <algorithm>

#include "solvers/kayles/board.hpp"
#include "solvers/kayles/engine.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {
namespace {

/// The graph renumbered clique by clique, each grown greedily to be large. The bound goes by
/// labels, so it then finds the same good cliques again.
Adjacency numbered_by_cliques(const Adjacency& graph, Context& context) {
    constexpr Vertex unplaced = UINT32_MAX;
    std::vector<Vertex> numbers(graph.size(), unplaced);
    std::vector<bool> is_candidate(graph.size());
    Vertex placed = 0;
    std::vector<Vertex> seeds(graph.size());
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) seeds[vertex] = vertex;
    std::stable_sort(seeds.begin(), seeds.end(),
                     [&](Vertex a, Vertex b) { return graph[a].size() < graph[b].size(); });
    for (const Vertex seed : seeds) {
        if (numbers[seed] != unplaced) continue;
        std::vector<Vertex> candidates(graph[seed].begin(), graph[seed].end());
        for (Vertex member = seed;;) {
            context.check_limits();
            numbers[member] = placed++;
            std::erase_if(candidates, [&](Vertex other) {
                return !(is_candidate[other] =
                             numbers[other] == unplaced && graph.adjacent(member, other));
            });
            if (candidates.empty()) break;
            std::ptrdiff_t most = -1;
            for (const Vertex candidate : candidates) {
                const auto list = graph[candidate];
                const auto inside = std::count_if(
                    list.begin(), list.end(), [&](Vertex other) { return is_candidate[other]; });
                if (inside > most) member = candidate;
                most = std::max(most, inside);
            }
        }
    }
    Graph renumbered{.vertices = graph.size()};
    for (Vertex from = 0; from < graph.size(); ++from) {
        for (const Vertex to : graph[from]) {
            if (from < to) renumbered.edges.push_back({numbers[from], numbers[to]});
        }
    }
    return Adjacency(renumbered);
}

template <int Words>
class LargestSearch {
public:
    using Set = Bits<Words>;

    LargestSearch(const Adjacency& graph, Context& context) : context_(context), board_(graph) {}

    int run() const {
        const Set all = Set::full(board_.size());
        int best = greedy(all);
        context_.run([&](Worker& worker) { best = largest(worker, all, best); });
        return best;
    }

private:
    LASTMOVE_INLINE int degree(int vertex, const Set& set) const {
        return (board_.closed(vertex) & set).count() - 1;
    }

    int greedy(Set set) const {
        int taken = 0;
        for (; !set.empty(); ++taken) {
            context_.check_limits();
            std::pair<int, int> least{board_.size(), 0};
            set.for_each([&](int vertex) {
                least = std::min(least, {degree(vertex, set), vertex});
            });
            set -= board_.closed(least.second);
        }
        return taken;
    }

    /// Takes vertices whose neighbours are a small clique: a largest set has at most one of those,
    /// for which the vertex can stand in.
    int take_simplicial(Set& set) const {
        int taken = 0;
        for (int before = -1; taken > before;) {
            before = taken;
            Set(set).for_each([&](int vertex) {
                if (!set.contains(vertex) || degree(vertex, set) > 3) return;
                const Set around = board_.closed(vertex) & set;
                bool clique = true;
                around.for_each(
                    [&](int other) { clique &= around.subset_of(board_.closed(other)); });
                if (!clique) return;
                set -= around;
                ++taken;
            });
        }
        return taken;
    }

    /// What this many greedy cliques leave. An independent set has at most one vertex of each, so
    /// a larger one has a vertex of the rest.
    Set uncovered(Set set, int cliques) const {
        for (; cliques > 0 && !set.empty(); --cliques) {
            for (Set candidates = set; !candidates.empty();) {
                const int vertex = candidates.pop_lowest();
                set.erase(vertex);
                candidates &= board_.closed(vertex);
            }
        }
        return set;
    }

    /// The size of a largest independent subset, or `floor` if that is more.
    int largest(Worker& worker, Set set, int floor) const {
        for (int taken = 0;;) {
            worker.tick();
            taken += take_simplicial(set);
            if (set.empty()) return std::max(floor, taken);
            const Set needed = uncovered(set, floor - taken);
            if (needed.empty()) return floor;
            if (Set part = board_.some_component(set); !(part == set)) {
                if (2 * part.count() > set.count()) part = set - part;
                taken += largest(worker, part, 0);
                set -= part;
                continue;
            }
            std::pair<int, int> most{0, 0};
            needed.for_each([&](int vertex) {
                most = std::max(most, {degree(vertex, set), vertex});
            });
            const int with = taken + 1;
            floor = with + largest(worker, set - board_.closed(most.second), floor - with);
            set.erase(most.second);
        }
    }

    Context& context_;
    Board<Words> board_;
};

template <int Words>
int search_largest(const Adjacency& graph, Context& context) {
    return LargestSearch<Words>(numbered_by_cliques(graph, context), context).run();
}

}  // namespace

std::uint64_t independence_number(const Adjacency& graph, Context& context) {
    return context.set_words(graph.size()) <= 4 ? search_largest<4>(graph, context)
                                                : search_largest<any_width>(graph, context);
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

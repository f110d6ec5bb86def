#include "solvers/geography/symmetries.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/key.hpp"
#include "platform/budget.hpp"

namespace lastmove::geography {
namespace {

/// Whether the lists of two vertices become each other when the two swap names.
bool lists_swap(const Adjacency& graph, Vertex first, Vertex second) {
    const auto is_shared = [&](Vertex to) {
        return graph.adjacent(second, to == second ? first : to);
    };
    count_work(16 * graph[first].size());
    return graph[first].size() == graph[second].size() &&
           std::all_of(graph[first].begin(), graph[first].end(), is_shared);
}

Word neighbourhood_hash(const Arena& arena, Vertex vertex, bool with_itself) {
    const auto as_head = [](Vertex member) { return scramble(2 * Word{member} + 1); };
    const auto as_tail = [](Vertex member) { return scramble(2 * Word{member} + 2); };
    count_work(1 + arena.out()[vertex].size());
    Word hash = with_itself ? as_head(vertex) + as_tail(vertex) : 0;
    for (const Vertex to : arena.out()[vertex]) hash += as_head(to);
    for (const Vertex from : arena.in()[vertex]) hash += as_tail(from);
    return hash;
}

}  // namespace

std::vector<Vertex> previous_twins(const Arena& arena) {
    std::vector<Vertex> previous(arena.size(), no_vertex);
    std::vector<std::pair<Word, Vertex>> hashed(arena.size());
    for (const bool adjacent : {false, true}) {
        for (Vertex vertex = 0; vertex < arena.size(); ++vertex) {
            hashed[vertex] = {neighbourhood_hash(arena, vertex, adjacent), vertex};
        }
        std::sort(hashed.begin(), hashed.end(), counting());
        for (std::size_t index = 1; index < hashed.size(); ++index) {
            const Vertex lower = hashed[index - 1].second;
            const Vertex higher = hashed[index].second;
            if (hashed[index - 1].first == hashed[index].first &&
                lists_swap(arena.out(), lower, higher) && lists_swap(arena.in(), lower, higher)) {
                previous[higher] = lower;
            }
        }
    }
    return previous;
}

Symmetries::Symmetries(const Arena& arena, const ArenaState& start) {
    // Twins are dealt with by themselves. Their rank as a colour keeps them out of the group,
    // which they would flood.
    const std::vector<Vertex> previous = previous_twins(arena);
    std::vector<std::uint32_t> rank(arena.size());
    SymmetryQuery query{.directed = !arena.undirected()};
    for (Vertex vertex = 0; vertex < arena.size(); ++vertex) {
        if (previous[vertex] != no_vertex) rank[vertex] = rank[previous[vertex]] + 1;
        const std::uint32_t token = vertex == start.mine ? 1 : vertex == start.theirs ? 2 : 0;
        query.colours.push_back(rank[vertex] << 10 | token << 8 | start.heights[vertex]);
    }
    members_ = group_members(find_symmetry(arena.out(), query).generators, arena.size(),
                             1 + 8 * sizeof(Subset));
    members_.erase(members_.begin());
}

Symmetries::Subset Symmetries::fixing(const ArenaState& placing) const {
    Subset subset = 0;
    for (std::size_t index = 0; index < members_.size(); ++index) {
        const Permutation& image = members_[index];
        bool fixes = image[placing.mine] == placing.mine && image[placing.theirs] == placing.theirs;
        for (Vertex vertex = 0; fixes && vertex < image.size(); ++vertex) {
            fixes = placing.heights[image[vertex]] == placing.heights[vertex];
        }
        if (fixes) subset |= Subset{1} << index;
    }
    return subset;
}

Symmetries::Subset Symmetries::fixing(Subset subset, Step step) const {
    for (Subset rest = subset; rest != 0; rest &= rest - 1) {
        const Permutation& image = members_[std::countr_zero(rest)];
        if (image[step.to] != step.to || image[step.lowered] != step.lowered) {
            subset ^= rest & -rest;
        }
    }
    return subset;
}

bool Symmetries::maps_lower(Subset subset, Step step) const {
    for (; subset != 0; subset &= subset - 1) {
        const Permutation& image = members_[std::countr_zero(subset)];
        if (std::pair(image[step.to], image[step.lowered]) < std::pair(step.to, step.lowered)) {
            return true;
        }
    }
    return false;
}

}  // namespace lastmove::geography

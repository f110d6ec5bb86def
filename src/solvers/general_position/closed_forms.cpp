#include "solvers/general_position/closed_forms.hpp"

#include <algorithm>

namespace lastmove::general_position {

// No three vertices are in line, so all are taken.
PointAnswer on_complete(std::uint64_t vertices, bool misere) {
    return spare_moves(vertices, misere, "complete graph");
}

PointAnswer on_edgeless(std::uint64_t vertices, bool misere) {
    return spare_moves(vertices, misere, "edgeless graph");
}

// Any three vertices are in line, so two are taken.
PointAnswer on_path(std::uint64_t vertices, bool misere) {
    return spare_moves(std::min<std::uint64_t>(vertices, 2), misere, "path");
}

PointAnswer on_cycle(std::uint64_t vertices, bool misere) {
    return any_move(misere ? vertices == 4 : vertices % 2 == 1, "cycle");
}

PointAnswer on_petersen(bool misere) { return any_move(misere, "petersen graph"); }

// The two ends of an edge are in line with every other vertex of their component. So each component
// with an edge has the nimber 0, and each isolated vertex the nimber 1.
PointAnswer on_bipartite(Group isolated) {
    PointAnswer verdict = any_move(isolated.size % 2 == 1, "bipartite graph");
    if (verdict.wins) verdict.move = isolated.member;
    return verdict;
}

// The second move decides whether the game fills the part of the first or takes a vertex of each
// part. The first player needs both lengths to suit; a part of one vertex cannot be filled further.
// After a first move that does not win the nimber is 2, so where one wins the nimber is 1.
PointAnswer on_multipartite(const std::vector<Group>& parts, bool misere) {
    if (parts.size() == 1) return on_edgeless(parts.front().size, misere);
    const auto suits = [&](std::uint64_t length) { return (length % 2 == 1) != misere; };
    const auto good = std::find_if(parts.begin(), parts.end(), [&](const Group& part) {
        return part.size == 1 || suits(part.size);
    });
    PointAnswer verdict =
        any_move(suits(parts.size()) && good != parts.end(), "complete multipartite graph");
    if (verdict.wins) verdict.move = good->member;
    return verdict;
}

std::optional<PointAnswer> on_wheel(Group hubs, Group rim, bool misere) {
    constexpr std::string_view method = "wheel";
    // A rim of three is three parts of one vertex.
    if (rim.size == 3) {
        PointAnswer verdict = any_move(misere, method);
        if (verdict.wins) verdict.move = rim.member;
        return verdict;
    }
    // A hub and a rim vertex leave only that one's two neighbours, which exclude each other, and
    // two hubs leave only hubs.
    if (misere) return any_move(false, method);
    if (hubs.size % 2 == 0) return std::nullopt;
    return PointAnswer{.wins = true, .move = hubs.member, .method = method};
}

}  // namespace lastmove::general_position

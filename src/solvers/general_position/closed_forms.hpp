// The proved results for start positions. Each returns nothing where no formula is proved, and
// docs/placement-games.md gives the sources.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solvers/general_position/answer.hpp"

namespace lastmove::general_position {

PointAnswer on_complete(std::uint64_t vertices, bool misere);
PointAnswer on_edgeless(std::uint64_t vertices, bool misere);
PointAnswer on_path(std::uint64_t vertices, bool misere);
PointAnswer on_cycle(std::uint64_t vertices, bool misere);
PointAnswer on_petersen(bool misere);

/// A set of vertices that are alike.
struct Group {
    std::uint64_t size = 0;
    std::uint64_t member = 0;
};

/// Achievement only.
PointAnswer on_bipartite(Group isolated);

/// No part is empty.
PointAnswer on_multipartite(const std::vector<Group>& parts, bool misere);

std::optional<PointAnswer> on_wheel(Group hubs, Group rim, bool misere);

}  // namespace lastmove::general_position

// Seeded random rule files that use the whole language, and random boards for them.
#pragma once

#include <string>

#include "core/random.hpp"
#include "lastmove/position.hpp"

namespace lastmove::test {

/// Every move uses up a vertex, an edge or a unit of fuel, so play ends.
std::string random_rules(Random& random);

/// Rules of the Maker-Breaker kind, or just outside it.
std::string random_claiming_rules(Random& random);

/// Of up to `most` vertices. It may be symmetric, and unless `simple` may have loops and parallel
/// edges.
Graph random_board(Random& random, bool directed, bool simple, int most = 5);

}  // namespace lastmove::test

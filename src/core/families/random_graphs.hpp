// Seeded graphs. A seed names the same graph on every platform and in every release.
#pragma once

#include <cstdint>

#include "lastmove/position.hpp"

namespace lastmove {

/// Each edge with this probability, in time linear in the result.
Graph binomial_graph(Vertex vertices, double probability, std::uint64_t seed);

/// The degree is below the vertex count, and one of the two is even.
Graph regular_graph(Vertex vertices, Vertex degree, std::uint64_t seed);

}  // namespace lastmove

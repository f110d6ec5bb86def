// Positions of vertex geography to test on.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/random.hpp"
#include "lastmove/position.hpp"
#include "support/graphs.hpp"

namespace lastmove::test {

inline constexpr std::array<std::string_view, 8> variants{"dir", "dif", "dpr", "dpf",
                                                          "uir", "uif", "upr", "upf"};

/// The token is on 0 and, if there are two, the other on 1.
inline Position geography_on(std::string_view game, Graph graph,
                             const std::vector<std::uint8_t>& heights = {}) {
    Position position{
        .game = std::string(game), .graph = std::move(graph), .settings = {{"tokens", {0}}}};
    if (game[1] == 'p') position.settings["tokens"].numbers.push_back(1);
    position.settings["heights"] = heights;
    return position;
}

inline Position geography_on(std::string_view game, std::string_view edges,
                             const std::vector<std::uint8_t>& heights = {}) {
    return geography_on(game, graph_of(edges, game[0] == 'd'), heights);
}

/// Some vertices but the first two are deleted if `tallest` is above 1.
inline Position random_geography(Random& random, std::string_view game, Vertex vertices,
                                 double degree, int tallest = 1) {
    Position position =
        geography_on(game, random_graph(random, vertices, degree / (vertices - 1), game[0] == 'd'));
    for (Vertex vertex = 0; tallest > 1 && vertex < vertices; ++vertex) {
        position.settings["heights"].numbers.push_back(
            vertex > 1 && random.chance(0.05) ? 0 : random.between(1, tallest));
    }
    if (game[1] == 'p') position.settings["mover"] = random.between(0, 1);
    return position;
}

}  // namespace lastmove::test

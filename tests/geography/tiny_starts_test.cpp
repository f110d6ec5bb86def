#include <gtest/gtest.h>

#include "geography/positions.hpp"
#include "solvers/geography/solver.hpp"
#include "support/oracle.hpp"

namespace lastmove::test {
namespace {

/// Whether the plain rules give this winner from some start.
bool wins_somewhere(Position position, Winner winner) {
    const bool partizan = position.game[1] == 'p';
    for (Vertex mine = 0; mine < position.graph.vertices; ++mine) {
        for (Vertex theirs = 0; theirs < position.graph.vertices; ++theirs) {
            if (partizan == (mine == theirs)) continue;
            position.settings["tokens"] = partizan ? std::vector{mine, theirs} : std::vector{mine};
            if (plain_winner(position) == winner) return true;
        }
    }
    return false;
}

TEST(GeographyTinyStarts, GraphsOfMixedSizesMatchTheRules) {
    Random random(1);
    std::vector<Graph> graphs;
    std::vector<TinyGraph> tiny;
    while (graphs.size() < TinyStarts::most_graphs - 3) {
        graphs.push_back(random_graph(random, random.between(1, 7), 0.5));
        tiny.push_back(tiny_graph(graphs.back()));
    }
    for (const char* game : {"uir", "uif", "upr", "upf"}) {
        for (const bool misere : {false, true}) {
            Position position{.game = game, .misere = misere};
            const auto solver = geography::make_tiny_starts(position, SIZE_MAX);
            const TinyStarts::Lanes some = solver->first_wins(tiny, false);
            const TinyStarts::Lanes every = solver->first_wins(tiny, true);
            for (unsigned index = 0; index < graphs.size(); ++index) {
                position.graph = graphs[index];
                ASSERT_EQ(some.contains(index), wins_somewhere(position, Winner::first)) << game;
                ASSERT_EQ(every.contains(index), !wins_somewhere(position, Winner::second)) << game;
            }
        }
    }
}

TEST(GeographyTinyStarts, LittleMemoryMeansSmallerGraphs) {
    EXPECT_EQ(geography::make_tiny_starts({.game = "upf"}, 1 << 20)->most_vertices(), 9);
}

}  // namespace
}  // namespace lastmove::test

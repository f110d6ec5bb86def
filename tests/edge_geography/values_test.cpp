// Known values of Trail Trap and of the unrooted games.
#include <gmock/gmock.h>

#include "core/graph.hpp"
#include "edge_geography/positions.hpp"
#include "lastmove/io.hpp"
#include "solvers/registry.hpp"
#include "support/graphs.hpp"

namespace lastmove::test {
namespace {

using testing::ElementsAre;

bool is_connected(const Graph& graph) { return components(Adjacency(graph)).size() == 1; }

/// Among the connected graphs on 1, 2... vertices. The short cut for streams must agree each time.
std::vector<int> first_wins(Position position, Vertex most_vertices) {
    const auto tiny = tuned_solver_of(game_named(position.game)).tiny(position, {.move = true}, {});
    std::vector<int> counts;
    for (Vertex vertices = 1; vertices <= most_vertices; ++vertices) {
        counts.push_back(0);
        for (const Graph& graph : all_graphs(vertices)) {
            if (!is_connected(graph)) continue;
            position.graph = graph;
            position.after.clear();
            const Winner winner = solve(position, {.threads = 1}).winner;
            counts.back() += winner == Winner::first ? 1 : 0;
            const TinyAnswer answer = tiny->solve(tiny_graph(graph)).value();
            EXPECT_EQ(answer.first_wins, winner == Winner::first);
            if (answer.move.empty()) continue;
            position.after = {Move(answer.move)};
            EXPECT_EQ(solve(position, {.threads = 1}).winner, Winner::first);
        }
    }
    return counts;
}

/// The numbers, put after the text, for which the first player wins Trail Trap.
std::vector<int> trap_wins(const std::string& before, int low, int high) {
    std::vector<int> wins;
    for (int number = low; number <= high; ++number) {
        const Position position = read(before + std::to_string(number), {.game = trail_trap});
        if (solve(position, {.threads = 1}).winner == Winner::first) wins.push_back(number);
    }
    return wins;
}

TEST(EdgeValues, TrailTrapCensus) {
    EXPECT_THAT(first_wins({.game = trail_trap}, 7), ElementsAre(0, 1, 0, 2, 4, 24, 119));
}

TEST(EdgeValues, UnrootedCensuses) {
    EXPECT_THAT(first_wins({.game = partizan}, 6), ElementsAre(0, 1, 0, 2, 6, 36));
    EXPECT_THAT(first_wins({.game = partizan, .settings = {{"distinct", 1}}}, 6),
                ElementsAre(1, 0, 1, 1, 12, 42));
    EXPECT_THAT(first_wins({.game = impartial}, 6), ElementsAre(1, 0, 1, 4, 17, 92));
}

TEST(EdgeValues, TheShortCutForStreamsPlaysMisereToo) {
    for (const char* game : {impartial, partizan, trail_trap}) {
        Position position{.game = game, .misere = true};
        const auto tiny = tuned_solver_of(game_named(game)).tiny(position, {}, {});
        for (const Graph& graph : all_graphs(5)) {
            position.graph = graph;
            ASSERT_EQ(tiny->solve(tiny_graph(graph)).value().first_wins,
                      plain_winner(position) == Winner::first);
        }
    }
}

TEST(EdgeValues, TrailTrapOnFamilies) {
    EXPECT_THAT(trap_wins("complete:", 2, 9), ElementsAre(2, 4, 6, 7));
    EXPECT_THAT(trap_wins("star:", 1, 13), ElementsAre(1, 3));
    EXPECT_THAT(trap_wins("multipartite:2,", 2, 13), ElementsAre());
    EXPECT_THAT(trap_wins("multipartite:3,", 3, 11), ElementsAre(5, 7, 9, 11));
    EXPECT_THAT(trap_wins("multipartite:4,", 4, 7), ElementsAre());
    EXPECT_THAT(trap_wins("multipartite:5,", 5, 6), ElementsAre());
    EXPECT_THAT(trap_wins("path:", 2, 16), ElementsAre(2));
    EXPECT_THAT(trap_wins("cycle:", 3, 16), ElementsAre());
    EXPECT_THAT(trap_wins("cylinder:2x", 3, 16), ElementsAre());
    EXPECT_THAT(trap_wins("grid:2x", 2, 16), ElementsAre(5, 7, 9, 11, 13, 15));
    EXPECT_THAT(trap_wins("grid:3x", 3, 10), ElementsAre());
    EXPECT_THAT(trap_wins("grid:4x", 4, 7), ElementsAre());
    EXPECT_THAT(trap_wins("grid:5x", 5, 5), ElementsAre());
}

}  // namespace
}  // namespace lastmove::test

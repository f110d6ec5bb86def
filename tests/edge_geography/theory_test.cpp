// The polynomial cases, against the plain rules and against published formulas.
#include <gtest/gtest.h>

#include <numeric>

#include "edge_geography/positions.hpp"
#include "lastmove/io.hpp"
#include "support/graphs.hpp"

namespace lastmove::test {
namespace {

testing::AssertionResult settled_by(const std::string& method, const Position& position) {
    const std::string used = solve(position, {.threads = 1}).method;
    if (used != method) return testing::AssertionFailure() << "the method is " << used;
    return matches_rules(position);
}

Graph random_acyclic(Random& random) {
    Graph graph = random_multigraph(random, 7, 12, 3);
    std::erase_if(graph.edges, [](const Edge& edge) { return edge.from == edge.to; });
    for (Edge& edge : graph.edges) {
        if (edge.from > edge.to) std::swap(edge.from, edge.to);
    }
    graph.directed = true;
    return graph;
}

Graph random_bipartite(Random& random) {
    Graph graph = random_multigraph(random, 8, 10, 3);
    for (Edge& edge : graph.edges) {
        if ((edge.from + edge.to + edge.length) % 2 != 0) edge.to ^= 1;
    }
    return graph;
}

TEST(EdgeTheory, AcyclicDigraphsAreLabelledBackwards) {
    Random random(21);
    for (int round = 0; round < 150; ++round) {
        Position position = rooted_position(random, impartial, random_acyclic(random));
        position.misere = round % 2 == 0;
        if (round % 3 == 0) position.settings.erase("tokens");
        ASSERT_TRUE(settled_by("acyclic graph", position));
    }
}

TEST(EdgeTheory, BipartiteGraphsGoByEvenKernels) {
    Random random(22);
    for (int round = 0; round < 150; ++round) {
        Position position = rooted_position(random, impartial, random_bipartite(random));
        if (round % 5 == 0) position.settings.erase("tokens");
        ASSERT_TRUE(settled_by("even kernel", position));
    }
}

TEST(EdgeTheory, EveryStartAtOnceIsEachStartAlone) {
    Random random(23);
    for (int round = 0; round < 60; ++round) {
        const Graph graph = round % 2 == 0 ? random_acyclic(random) : random_bipartite(random);
        Position position{.game = impartial, .graph = graph, .misere = round % 3 == 0};
        Vertex starts = 0;
        solve_all_starts(Position(position), {.threads = 1}, [&](const Result& result) {
            position.settings["tokens"] = {starts++};
            position.after.clear();
            EXPECT_EQ(result.winner, plain_winner(position));
            if (result.move) position.after = {*result.move};
            EXPECT_EQ(result.winner, plain_winner(position));
            return true;
        });
        ASSERT_EQ(starts, graph.vertices);
    }
}

// Sereekiatdilok and Vichitkunakorn, "Undirected edge geography games on grids".
TEST(EdgeTheory, GridsFollowThePublishedFormula) {
    for (const auto& [rows, columns] : {std::pair{5U, 8U}, {19U, 29U}, {24U, 24U}, {16U, 20U}}) {
        const Vertex divisor = std::gcd(rows + 1, columns + 1);
        std::vector<Winner> expected;
        for (Vertex row = 1; row <= rows; ++row) {
            for (Vertex column = 1; column <= columns; ++column) {
                const bool lost = row % divisor != 0 && column % divisor != 0;
                expected.push_back(lost ? Winner::second : Winner::first);
            }
        }
        std::vector<Winner> found;
        solve_all_starts({.game = impartial, .graph = grid_graph(rows, columns)}, {},
                         [&](const Result& result) {
                             found.push_back(result.winner);
                             return true;
                         });
        EXPECT_EQ(found, expected) << rows << 'x' << columns;
    }
}

TEST(EdgeTheory, RootedPartizanForestsNeedNoSearch) {
    Random random(24);
    for (int round = 0; round < 1000; ++round) {
        Graph graph = random_forest(random, random.between(1, 11), 1 + round % 4);
        graph.directed = round % 3 == 0;
        ASSERT_TRUE(settled_by("tree", rooted_position(random, partizan, graph)));
    }
}

TEST(EdgeTheory, UnrootedForestsAndTrailTrapNeedNoSearch) {
    Random random(25);
    for (int round = 0; round < 120; ++round) {
        Position position{.game = round % 2 == 0 ? trail_trap : partizan,
                          .graph = random_forest(random, random.between(1, 8), 2)};
        position.settings["distinct"] = round % 4 == 1;
        position.graph.directed = round % 6 == 1;
        ASSERT_TRUE(settled_by("tree", position));
    }
}

TEST(EdgeTheory, TrailTrapOnTreesAgreesWithTheSearch) {
    Random random(27);
    int first_wins = 0;
    for (int round = 0; round < 600; ++round) {
        Position position{.game = trail_trap, .graph = {.vertices = 1}};
        Graph& graph = position.graph;
        for (const int size = random.between(2, 16); std::ssize(graph.edges) < size;) {
            const Vertex added = graph.vertices++;
            graph.edges.push_back(
                {added < 4 ? 0 : static_cast<Vertex>(random.below(added)), added});
        }
        if (round % 3 == 0) graph.edges.erase(graph.edges.begin() + random.below(2));
        const Winner winner = solve(position, {.threads = 1}).winner;
        ASSERT_EQ(winner, solve(position, {.theory = false, .threads = 1}).winner) << round;
        first_wins += winner == Winner::first ? 1 : 0;
    }
    EXPECT_GT(first_wins, 20);
}

TEST(EdgeTheory, TrailTrapOnLongLegsTriesFewOpenings) {
    const auto winner = [](const char* graph) {
        return solve(read(graph, {.game = trail_trap}), {.threads = 1}).winner;
    };
    EXPECT_EQ(winner("path:100000"), Winner::second);
    EXPECT_EQ(winner("spider:50000,50000,200"), Winner::first);
}

TEST(EdgeTheory, ACaseThatArisesInTheSearchEndsIt) {
    // The triangle at the start is gone after the first slide, and leaves a large grid.
    Position position{
        .game = impartial, .graph = grid_graph(12, 12), .settings = {{"tokens", {144}}}};
    position.graph.vertices = 145;
    position.graph.edges.push_back({144, 65});
    position.graph.edges.push_back({144, 66});
    const Result result = solve(position, {.threads = 1});
    EXPECT_EQ(result.method, "search");
    EXPECT_LT(result.nodes, 100U);
    position.after = {*result.move};
    EXPECT_EQ(solve(position).winner, Winner::first);
}

// Tilepe, "A Winner Classification for Rooted Partizan Edge Geography on Heterogeneous Bouquets of
// Cycles": the mover wins just when the number of edges is odd.
TEST(EdgeTheory, BouquetsOfAnySizeGoByParity) {
    Random random(26);
    for (int round = 0; round < 60; ++round) {
        Position position{
            .game = partizan, .graph = {.vertices = 1}, .settings = {{"tokens", {0, 0}}}};
        std::uint64_t total = 0;
        for (int cycles = random.between(1, 5); cycles > 0; --cycles) {
            position.graph.edges.push_back(
                {0, 0, 3 + random.below(round % 2 == 0 ? 7 : 1ULL << 50)});
            total += position.graph.edges.back().length;
        }
        ASSERT_EQ(solve(position).winner, total % 2 == 1 ? Winner::first : Winner::second);
    }
}

TEST(EdgeTheory, PathsThatMustBeWrittenOutEndAtTheMemoryLimit) {
    const Graph graph{2, {{0, 1, 1ULL << 40}, {0, 1, 5}}};
    const Result result =
        solve({.game = partizan, .graph = graph, .misere = true, .settings = {{"tokens", {0, 1}}}});
    EXPECT_EQ(result.winner, Winner::unknown);
    EXPECT_EQ(result.limit, "memory");
    EXPECT_EQ(
        solve({.game = impartial, .graph = graph, .misere = true, .settings = {{"tokens", {0}}}})
            .winner,
        Winner::second);
}

}  // namespace
}  // namespace lastmove::test

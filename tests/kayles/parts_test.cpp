// The searches of graphs that nearly every move cuts apart: trees, and long graphs.
#include <gtest/gtest.h>

#include "kayles/cases.hpp"

namespace lastmove::kayles {
namespace {

/// Each vertex hangs from one of the `reach` before it, or with some chance from the one just
/// before. So there are long legs, and vertices with many leaves.
Graph random_tree(Random& random, Vertex vertices, Vertex reach, double straight) {
    Graph tree{.vertices = vertices};
    for (Vertex vertex = 1; vertex < vertices; ++vertex) {
        const Vertex back = random.chance(straight) ? 0 : random.below(std::min(vertex, reach));
        const Vertex parent = vertex - 1 - back;
        tree.edges.push_back({random.chance(0.2) ? parent / 4 * 4 : parent, vertex});
    }
    return test::shuffled(random, tree);
}

Graph random_intervals(Random& random, Vertex vertices, double longest) {
    Graph graph{.vertices = vertices};
    std::vector<double> ends;
    for (Vertex vertex = 0; vertex < vertices; ++vertex) {
        for (Vertex other = 0; other < vertex; ++other) {
            if (ends[other] >= vertex) graph.edges.push_back({other, vertex});
        }
        ends.push_back(vertex + 1 + longest * random.fraction());
    }
    return test::shuffled(random, graph);
}

const test::Variant searched{{.theory = false, .threads = 1}};

TEST(Trees, AgreeWithTheRules) {
    Random random(41);
    const auto variants =
        without_rules(test::engine_variants(), rule::paths | rule::small_graphs | rule::pairing);
    for (int round = 0; round < 60; ++round) {
        const Graph tree =
            random_tree(random, random.between(2, 17), 1 + round % 9, round % 4 * 0.3);
        ASSERT_TRUE(test::matches_rules(
            position_on(tree, false, round % 2 == 0 ? "node-kayles" : "arc-kayles"), variants));
    }
}

TEST(Trees, AgreeWithTheSearchByShapes) {
    Random random(42);
    for (int round = 0; round < 200; ++round) {
        const Graph tree =
            random_tree(random, random.between(18, 44), 1 + round % 23, round % 5 * 0.22);
        const Position position =
            position_on(tree, false, round % 2 == 0 ? "node-kayles" : "arc-kayles");
        ASSERT_EQ(value_of(position, searched),
                  value_of(position, {.tuning = {.disabled_rules = by_shape}}))
            << round;
    }
}

TEST(Trees, SpidersTakePolynomialWork) {
    const auto nodes = [](const char* spider) {
        return solve(position_on(family(spider)), {.nimber = true, .theory = false, .threads = 1})
            .nodes;
    };
    // Three legs of at most n vertices make at most n^3 shapes.
    EXPECT_LT(nodes("spider:27,30,33"), 27U * 30 * 33);
}

TEST(Cuts, AgreeWithTheRulesOnAnyGraph) {
    Random random(43);
    const auto variants = without_rules(test::engine_variants(), by_cuts | rule::small_graphs);
    for (int round = 0; round < 40; ++round) {
        const Vertex size = random.between(2, 16);
        const Graph graph = round % 2 == 0 ? random_intervals(random, size, 4)
                                           : test::random_graph(random, size, 0.25);
        ASSERT_TRUE(test::matches_rules(position_on(graph), variants));
    }
}

TEST(Cuts, AgreeWithTheSearchByShapesOnSeveralWords) {
    Random random(44);
    for (int round = 0; round < 12; ++round) {
        const Position position =
            position_on(random_intervals(random, random.between(65, 140), 4 + round));
        const Nimber value = value_of(position, {.tuning = {.disabled_rules = by_shape}});
        ASSERT_EQ(value_of(position, searched), value) << round;
        ASSERT_EQ(value_of(position, {.tuning = {.disabled_rules = by_cuts}}), value) << round;
    }
}

TEST(Paths, ALongOneIsAnsweredAsItsSearchWouldBe) {
    for (const char* game : {"node-kayles", "arc-kayles"}) {
        for (const char* kind : {"path:", "cycle:"}) {
            for (int size = 400; size < 436; ++size) {
                Position position = read(kind + std::to_string(size), {.game = game});
                const Result result = solve(position, {.nimber = true, .threads = 1});
                ASSERT_EQ(result.method, "period of paths");
                ASSERT_EQ(result.nimber, value_of(position, searched));
                if (result.nimber == 0U) continue;
                position.after = {result.move.value()};
                ASSERT_EQ(value_of(position, searched), 0U);
            }
        }
    }
}

}  // namespace
}  // namespace lastmove::kayles

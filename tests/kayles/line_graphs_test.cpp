// Line graphs, which are searched as Arc Kayles on their roots.
#include "solvers/kayles/line_graphs.hpp"

#include <gtest/gtest.h>

#include "kayles/cases.hpp"

namespace lastmove::kayles {
namespace {

/// With about this many edges at a vertex.
Graph triangle_free(Random& random, Vertex vertices, double degree) {
    Graph graph{.vertices = vertices};
    std::vector<std::uint64_t> rows(vertices);
    for (const Edge& edge : test::random_graph(random, vertices, degree / vertices).edges) {
        if ((rows[edge.from] & rows[edge.to]) != 0) continue;
        rows[edge.from] |= std::uint64_t{1} << edge.to;
        rows[edge.to] |= std::uint64_t{1} << edge.from;
        graph.edges.push_back(edge);
    }
    return graph;
}

TEST(LineGraphs, ARootHasTheGraphAsItsLineGraph) {
    int roots = 0;
    for (const Graph& graph : test::all_graphs(6)) {
        const Adjacency lines(graph);
        const std::optional<Graph> root = triangle_free_root(lines);
        if (!root) continue;
        ++roots;
        for (Vertex one = 0; one < graph.vertices; ++one) {
            for (Vertex other = 0; other < one; ++other) {
                const Edge a = root->edges[one];
                const Edge b = root->edges[other];
                const int common =
                    (a.from == b.from) + (a.from == b.to) + (a.to == b.from) + (a.to == b.to);
                ASSERT_EQ(common, lines.adjacent(one, other) ? 1 : 0);
            }
        }
    }
    EXPECT_GT(roots, 40);
    EXPECT_EQ(triangle_free_root(Adjacency(family("line(grid:5x6)")))->vertices, 30U);
    EXPECT_EQ(triangle_free_root(Adjacency(family("rook:4x7")))->vertices, 11U);
    EXPECT_FALSE(triangle_free_root(Adjacency(family("star:3"))));
    EXPECT_FALSE(triangle_free_root(Adjacency(family("line(complete:4)"))));
}

TEST(LineGraphs, AgreeWithTheRules) {
    Random random(31);
    const std::vector<test::Variant> variants{
        {},
        {.tuning = {.disabled_rules = rule::trees}},
        {.tuning = {.most_kernels = Kernels::portable, .table_bytes = 256}},
        {.tuning = {.disabled_rules = rule::hubs | rule::pairing | rule::paths}}};
    for (int round = 0; round < 40; ++round) {
        const Graph graph = triangle_free(random, random.between(8, 12), 2.2 + round % 3 * 0.5);
        ASSERT_TRUE(test::matches_rules(position_on(graph, false, "arc-kayles"), variants));
    }
}

TEST(LineGraphs, AgreeWithTheSearchOfTheLineGraphItself) {
    Random random(32);
    for (int round = 0; round < 24; ++round) {
        // The sparse ones have more cells than a vector of floods takes, and many hubs.
        const Graph graph = round % 2 == 0 ? triangle_free(random, random.between(14, 19), 3.2)
                                           : triangle_free(random, random.between(36, 46), 1.7);
        const Position position = position_on(test::shuffled(random, line_graph(graph)));
        ASSERT_EQ(value_of(position), value_of(position, {.tuning = {.disabled_rules = by_shape}}))
            << round;
    }
    // With more than 64 moves. Every game takes a vertex of each row.
    const test::Variant unpaired{.tuning = {.disabled_rules = rule::pairing}};
    EXPECT_EQ(value_of(position_on(family("rook:9x14")), unpaired), 1U);
    EXPECT_EQ(value_of(position_on(family("rook:8x16")), unpaired), 0U);
}

// The move at the first extra vertex leaves the line graph, and that at the second leaves it less
// one vertex: the same cells, but not the same game.
TEST(LineGraphs, AnEngineIsNotReusedForAGraphWithAnEdgeLess) {
    const Graph lines = family("line(grid:3x3)");
    const Vertex extra = lines.vertices;
    for (Vertex deleted = 0; deleted < extra; ++deleted) {
        Graph graph = lines;
        graph.vertices += 2;
        graph.edges.insert(graph.edges.end(), {{extra, extra + 1}, {deleted, extra + 1}});
        Session session(position_on(graph), {.threads = 1});
        for (const Vertex move : {extra, extra + 1}) {
            const auto state = session.root().clone();
            state->play(std::to_string(move));
            EXPECT_EQ(session.solve(*state, {.nimber = true}).nimber,
                      test::Oracle().nimber(*state));
        }
    }
}

}  // namespace
}  // namespace lastmove::kayles

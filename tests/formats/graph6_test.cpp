#include "formats/graph6.hpp"

#include "base/text.hpp"
#include "helpers.hpp"
#include "platform/process.hpp"
#include "support/graphs.hpp"

namespace lastmove::test {
namespace {

TEST(Graph6, GoesByColumns) {
    EXPECT_EQ(sketch("Cg"), "4: 0-1 1-2");
    EXPECT_EQ(sketch("?"), "0:");
    EXPECT_EQ(sketch("@"), "1:");
    EXPECT_EQ(only("C\\").graph.edges.size(), 4U);
    EXPECT_EQ(sketch(">>graph6<<Cg"), "4: 0-1 1-2");
}

TEST(Graph6, HasThreeSizesOfVertexCount) {
    EXPECT_THAT(write(read("empty:63"), "graph6"), testing::StartsWith("~??~"));
    EXPECT_EQ(write(read("empty:62"), "sparse6"), ":}\n");
    EXPECT_EQ(write(read("empty:258047"), "sparse6"), ":~}~~\n");
    EXPECT_EQ(write(read("empty:258048"), "sparse6"), ":~~???~??\n");
    EXPECT_EQ(only(":~??~\n").graph.vertices, 63U);
    EXPECT_EQ(only(":~~???~??\n").graph.vertices, 258048U);
}

TEST(Graph6, RefusesBadLinesAndReadsOn) {
    EXPECT_THAT(refusal("C"), HasSubstr("has 1 data bytes, but this has 0"));
    EXPECT_THAT(refusal("Ch?"), HasSubstr("has 1 data bytes, but this has 2"));
    const Outcome outcome = read_all("Ch\nC!\nCg\n");
    EXPECT_EQ(outcome.positions.size(), 2U);
    EXPECT_THAT(outcome.errors, ElementsAre(testing::StartsWith("line 2: ")));
}

TEST(Graph6, MayStartAsOtherFormatsDo) {
    for (const char first : {'c', 'p', '{', '['}) {
        const Position cycle = read("cycle:" + std::to_string(first - 63));
        const std::string line = write(cycle, "graph6");
        EXPECT_EQ(line[0], first);
        EXPECT_EQ(sketch(line), sketch(cycle.graph));
    }
}

TEST(Graph6, TheShortCutAgreesWithTheReader) {
    Random random(1);
    for (int round = 0; round < 3000; ++round) {
        const Graph graph = random_graph(random, random.below(18), random.fraction());
        std::string line(trimmed(write({.graph = graph}, "graph6")));
        if (round % 2 == 1) line[random.below(line.size())] = static_cast<char>(random.below(256));
        const bool valid = line[0] >= '?' && line[0] <= 'O' && io::is_graph6(line);
        TinyGraph tiny;
        ASSERT_EQ(parse_tiny_graph6(line, tiny), valid) << line;
        if (valid) {
            ASSERT_EQ(tiny.neighbours, tiny_graph(io::parse_graph6(line)).neighbours) << line;
        }
    }
}

TEST(Sparse6, HasLoopsAndParallelEdges) {
    EXPECT_EQ(sketch(":An\n"), "2: 0-1");
    EXPECT_EQ(sketch(">>sparse6<<:Ab\n"), "2: 0-1 0-1");
    EXPECT_EQ(sketch(":CoJ\n"), "4: 0-2 1-2");
    EXPECT_EQ(sketch(":CoN\n"), "4: 0-2 1-2 3-3");
    EXPECT_EQ(write(only(":CoJ\n"), "sparse6"), ":CoJ\n");
}

TEST(Sparse6, ASemicolonTogglesEdges) {
    EXPECT_THAT(sketches(":Cdv\n;w\n;w\n"),
                ElementsAre("4: 0-1 1-2 2-3", "4: 0-1 0-3 1-2 2-3", "4: 0-1 1-2 2-3"));
    EXPECT_THAT(refusal(";w\n", {.format = "sparse6"}), HasSubstr("graph before it"));
}

TEST(Digraph6, GoesByRows) {
    EXPECT_EQ(sketch("&AS"), "2: 0>1 1>1");
    EXPECT_EQ(sketch(">>digraph6<<&AS"), "2: 0>1 1>1");
    EXPECT_EQ(sketch("AS", {.format = "digraph6"}), "2: 0>1 1>1");
    EXPECT_EQ(sketch("AS", {}, "sage.d6"), "2: 0>1 1>1");
    EXPECT_THAT(refusal("AS"), HasSubstr("--format digraph6"));
    EXPECT_THAT(refusal("+AS"), HasSubstr("GAP"));
}

TEST(Graph6, AgreesWithNauty) {
    if (!program_exists("nauty-genrang")) GTEST_SKIP() << "nauty's programs are not installed";
    const std::pair<std::string, std::string> kinds[] = {
        {"graph6", "-g"}, {"sparse6", "-s"}, {"digraph6", "-z"}};
    for (const auto& [format, flag] : kinds) {
        std::string lines;
        for (const char* order : {"2", "4", "5", "8", "16", "17", "62", "63", "130"}) {
            const char* const count = order[1] == 0 ? "40" : "6";
            lines += run_program({"nauty-genrang", "-q", "-S1", "-P5", flag, order, count}).output;
        }
        std::istringstream listed(
            run_program({"nauty-listg", "-q", "-e"}, {.input = lines}).output);
        std::string written;
        for (const Position& position : read_all(lines).positions) {
            Graph graph{.directed = flag == "-z"};
            std::size_t edges = 0;
            listed >> graph.vertices >> edges;
            graph.edges.resize(edges);
            for (Edge& edge : graph.edges) listed >> edge.from >> edge.to;
            ASSERT_EQ(sketch(position.graph), sketch(graph)) << position.name;
            written += write(position, format);
        }
        EXPECT_GT(written.size(), 1000U);
        EXPECT_EQ(written, lines);
    }
}

}  // namespace
}  // namespace lastmove::test

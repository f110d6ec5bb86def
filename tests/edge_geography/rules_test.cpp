// The plain rules, their notation and their errors.
#include <gmock/gmock.h>

#include "edge_geography/positions.hpp"
#include "support/graphs.hpp"

namespace lastmove::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Move> moves_after(Position position, std::vector<Move> after) {
    position.after = std::move(after);
    return start(position)->moves();
}

std::string refusal(const Position& position) {
    return input_error([&] { start(position); });
}

std::string refusal_after(Position position, std::vector<Move> after) {
    position.after = std::move(after);
    return refusal(position);
}

TEST(EdgeRules, SmallExamplesHaveTheirKnownWinners) {
    const std::pair<const char*, std::string> examples[] = {{"01", "WLWWWLWLWW"},
                                                            {"01 12", "LWLWLLLWLL"},
                                                            {"01 12 20", "WLWWLWLLLL"},
                                                            {"01 12 23 30", "LWLLWLLWLL"},
                                                            {"01 02 03", "WLWLWLWWWW"},
                                                            {"01 12 20 23", "WLWWWWLWLL"},
                                                            {"00 01", "WWWLWWWWLL"},
                                                            {"01 01", "LWWLLLWWLL"},
                                                            {"01 02 03 12 13 23", "WLWWWLWLWW"}};
    for (const auto& [edges, expected] : examples) {
        const Graph graph = graph_of(edges);
        const Graph digraph = graph_of(edges, true);
        const Position columns[] = {
            {.game = impartial, .graph = graph, .settings = {{"tokens", {0}}}},
            {.game = impartial, .graph = graph, .misere = true, .settings = {{"tokens", {0}}}},
            {.game = impartial, .graph = digraph, .settings = {{"tokens", {0}}}},
            {.game = partizan, .graph = graph, .settings = {{"tokens", {0, 0}}}},
            {.game = partizan, .graph = graph, .settings = {{"tokens", {0, 1}}}},
            {.game = partizan, .graph = graph, .settings = {{"tokens", {0, 1}}, {"distinct", 1}}},
            {.game = partizan, .graph = digraph, .settings = {{"tokens", {0, 1}}}},
            {.game = impartial, .graph = graph},
            {.game = partizan, .graph = graph},
            {.game = trail_trap, .graph = graph}};
        std::string found;
        for (const Position& position : columns) {
            found += plain_winner(position) == Winner::first ? 'W' : 'L';
            EXPECT_TRUE(matches_rules(position));
        }
        EXPECT_EQ(found, expected) << edges;
    }
}

TEST(EdgeRules, ParallelEdgesAreToldApartByIndex) {
    const Position position{
        .game = impartial, .graph = graph_of("01 10 02 00"), .settings = {{"tokens", {0}}}};
    EXPECT_THAT(moves_after(position, {}), ElementsAre("0-1#0", "0-1#1", "0-2", "0-0"));
    EXPECT_THAT(moves_after(position, {"0-1#1"}), ElementsAre("1-0#0"));
    EXPECT_EQ(start(position)->play("0-1"), "0-1#0");
    EXPECT_EQ(start(position)->play("0-2#2"), "0-2");
}

TEST(EdgeRules, OppositeArcsAreNotParallel) {
    const Position position{
        .game = impartial, .graph = graph_of("01 10", true), .settings = {{"tokens", {0}}}};
    EXPECT_THAT(moves_after(position, {}), ElementsAre("0-1"));
    EXPECT_THAT(moves_after(position, {"0-1"}), ElementsAre("1-0"));
}

TEST(EdgeRules, PathsAreWalkedThroughTheirInnerVertices) {
    const Position position{.game = partizan,
                            .graph = {2, {{0, 0, 2}, {0, 1, 1'000'000'000'000}}},
                            .settings = {{"tokens", {0, 1}}}};
    EXPECT_THAT(moves_after(position, {}), ElementsAre("0-e0.1", "0-e1.1"));
    EXPECT_THAT(moves_after(position, {"0-e0.1"}), ElementsAre("1-e1.999999999999"));
    EXPECT_THAT(moves_after(position, {"0-e0.1", "1-e1.999999999999"}), ElementsAre("e0.1-0"));
}

TEST(EdgeRules, APathPlaysLikeItsEdges) {
    Random random(11);
    for (int round = 0; round < 100; ++round) {
        Position position = rooted_position(random, round % 2 == 0 ? impartial : partizan,
                                            random_multigraph(random, 3, 4, 3));
        position.graph.directed = round % 3 == 0;
        if (round % 5 == 0) position.settings.erase("tokens");
        Position written_out = position;
        written_out.graph.edges.clear();
        for (Edge edge : position.graph.edges) {
            for (; edge.length > 1; --edge.length, edge.from = written_out.graph.vertices++) {
                written_out.graph.edges.push_back({edge.from, written_out.graph.vertices});
            }
            written_out.graph.edges.push_back(edge);
        }
        ASSERT_EQ(plain_winner(position), plain_winner(written_out)) << "round " << round;
    }
}

TEST(EdgeRules, LabelsAreQuotedWhereTheyWouldMislead) {
    Position position{.game = impartial,
                      .graph = {3, {{0, 1}, {0, 2, 2}, {0, 2}}},
                      .settings = {{"tokens", {0}}}};
    position.graph.labels = {"a", "New-York", "e1.1"};
    EXPECT_THAT(moves_after(position, {}), ElementsAre(R"(a-"New-York")", "a-e1.1", R"(a-"e1.1")"));
    EXPECT_THAT(moves_after(position, {"a-e1.1"}), ElementsAre(R"(e1.1-"e1.1")"));
}

TEST(EdgeRules, TokensEnterByPlacingOrInTrailTrapBySliding) {
    const Graph graph{3, {{0, 1, 2}}};
    const Position unrooted{.game = partizan, .graph = graph, .settings = {{"distinct", 1}}};
    EXPECT_THAT(moves_after(unrooted, {"@1"}), ElementsAre("@0", "@2", "@e0.1"));
    EXPECT_THAT(moves_after(unrooted, {"@1", "@2"}), ElementsAre("1-e0.1"));
    EXPECT_THAT(moves_after({.game = trail_trap, .graph = graph}, {"e0.1-0"}),
                ElementsAre("e0.1-1", "1-e0.1"));
}

TEST(EdgeRules, TheMoverKeyPicksTheTokenThatStarts) {
    const Position position{.game = partizan,
                            .graph = graph_of("01 12"),
                            .settings = {{"tokens", {0, 2}}, {"mover", 1}}};
    EXPECT_THAT(moves_after(position, {}), ElementsAre("2-1"));
    EXPECT_EQ(start(position)->to_move(), Player::first);
}

TEST(EdgeRules, InvalidPositionsNameTheirCause) {
    const Graph graph = graph_of("01 12");
    EXPECT_THAT(refusal({.game = impartial, .graph = graph, .settings = {{"tokens", {3}}}}),
                HasSubstr("3 in 'tokens' is off the graph"));
    EXPECT_THAT(refusal({.game = impartial, .graph = graph, .settings = {{"tokens", {0, 1}}}}),
                HasSubstr("takes 1 token"));
    EXPECT_THAT(refusal({.game = partizan, .graph = graph, .settings = {{"tokens", {0}}}}),
                HasSubstr("takes 2 tokens"));
    EXPECT_THAT(
        refusal(
            {.game = partizan, .graph = graph, .settings = {{"tokens", {1, 1}}, {"distinct", 1}}}),
        HasSubstr("distinct rule"));
    EXPECT_THAT(refusal({.game = trail_trap, .graph = graph, .settings = {{"tokens", {0, 1}}}}),
                HasSubstr("tokens"));
    EXPECT_THAT(refusal({.game = trail_trap, .graph = graph_of("01", true)}),
                HasSubstr("directed"));
    EXPECT_THAT(
        refusal(
            {.game = impartial, .graph = {2, {{0, 1, UINT64_MAX}}}, .settings = {{"tokens", {0}}}}),
        HasSubstr("edges in all paths"));
    EXPECT_THAT(refusal({.game = trail_trap, .graph = {2, {{0, 1, 20'000'000}}}}),
                HasSubstr("vertices"));
}

TEST(EdgeRules, IllegalMovesSayWhy) {
    const Position position{.game = partizan,
                            .graph = graph_of("01 12 20 23"),
                            .settings = {{"tokens", {0, 1}}, {"distinct", 1}}};
    EXPECT_THAT(refusal_after(position, {"0-1"}), HasSubstr("the other token stands on 1"));
    EXPECT_THAT(refusal_after(position, {"1-2"}), HasSubstr("the token to move stands on 0"));
    EXPECT_THAT(refusal_after(position, {"0-3"}), HasSubstr("no edge from 0 to 3"));
    EXPECT_THAT(refusal_after(position, {"0-2#0"}), HasSubstr("no edge #0 from 0 to 2"));
    EXPECT_THAT(refusal_after(position, {"0-2", "1-0", "2-0"}), HasSubstr("already used"));
    EXPECT_THAT(refusal_after(position, {"0-9"}), HasSubstr("no vertex '9'"));
    EXPECT_THAT(refusal_after(position, {"2"}), HasSubstr("FROM-TO"));
    EXPECT_THAT(refusal_after(position, {"@2"}), HasSubstr("already on the board"));
    EXPECT_THAT(refusal_after({.game = impartial, .graph = position.graph}, {"0-1"}),
                HasSubstr("@VERTEX"));
}

}  // namespace
}  // namespace lastmove::test

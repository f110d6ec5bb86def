#include <gtest/gtest.h>

#include "games/prepare.hpp"
#include "geography/positions.hpp"
#include "support/oracle.hpp"

namespace lastmove::test {
namespace {

const Options one_thread{.threads = 1};

Position on_family(std::string_view game, std::string_view family, std::vector<Vertex> tokens) {
    return prepared({.game = std::string(game),
                     .family = std::string(family),
                     .settings = {{"tokens", std::move(tokens)}}});
}

Position random_acyclic(Random& random, std::string_view game, Vertex vertices, int tallest) {
    Position position = random_geography(random, game, vertices, 5, tallest);
    std::erase_if(position.graph.edges, [](const Edge& arc) { return arc.from > arc.to; });
    position.graph.edges.push_back({0, 1});
    return position;
}

std::vector<Result> from_all_starts(const Position& position, const Options& options) {
    std::vector<Result> results;
    solve_all_starts(position, options, [&](const Result& result) {
        results.push_back(result);
        return true;
    });
    return results;
}

TEST(GeographyTheory, MatchingDecidesRestrictedDeletion) {
    Random random(1);
    for (int round = 0; round < 120; ++round) {
        const int tallest = 1 + round % 2;
        const Position position = random_geography(random, "uir", 11 - 2 * tallest, 2.7, tallest);
        ASSERT_TRUE(matches_rules(position));
        EXPECT_EQ(solve(position, one_thread).method, "maximum matching");
    }
}

TEST(GeographyTheory, MatchingDecidesFreeDeletionOnBipartiteGraphsOnly) {
    Random random(2);
    for (int round = 0; round < 60; ++round) {
        const int tallest = 1 + round % 2;
        Position position = random_geography(random, "uif", 11 - 2 * tallest, 4, tallest);
        std::erase_if(position.graph.edges,
                      [](Edge edge) { return (edge.from + edge.to) % 2 == 0; });
        ASSERT_TRUE(matches_rules(position));
        EXPECT_EQ(solve(position, one_thread).method, "maximum matching");
    }
    EXPECT_EQ(solve(geography_on("uif", "01 12 20 23 34"), one_thread).method, "search");
}

TEST(GeographyTheory, AcyclicGraphsAreLabelled) {
    Random random(3);
    for (int round = 0; round < 120; ++round) {
        Position position = random_acyclic(random, variants[round % 2], 9, 1 + round % 5);
        position.misere = round % 3 == 0;
        ASSERT_TRUE(matches_rules(position));
        const Result result = solve(position, one_thread);
        EXPECT_EQ(result.method, "acyclic graph");
        EXPECT_EQ(result.nodes, 0);
    }
}

TEST(GeographyTheory, CasesAreRecognisedInsideTheSearch) {
    // A tall start, a triangle or a 2-cycle spoils each case, but only for the first moves.
    Random random(4);
    for (int round = 0; round < 48; ++round) {
        const std::string_view game = std::array{"uir", "uif", "dir", "dif"}[round % 4];
        Position position = game[0] == 'd' ? random_acyclic(random, game, 12, 1 + round % 3)
                                           : on_family(game, "grid:3x3", {0});
        position.graph.edges.push_back({game[0] == 'd' ? 1U : 4U, 0});
        position.misere = game[0] == 'd' && round % 8 < 4;
        if (game[0] == 'u') {
            for (int vertex = 0; vertex < 9; ++vertex) {
                position.settings["heights"].numbers.push_back(
                    random.chance(game == "uir" ? 0.5 : 0.1) ? 2 : 1);
            }
            if (game == "uir") position.settings["heights"].numbers[0] = 3;
        }
        ASSERT_TRUE(matches_rules(position, {{one_thread}, {one_thread, {.least_words = 4}}}));
    }

    for (const std::string_view family : {"king:10x10", "king:40x40"}) {
        Position position = on_family("uir", family, {0});
        position.settings["heights"].numbers.assign(position.graph.vertices, 2);
        position.settings["heights"].numbers[0] = 3;
        const Result result = solve(position, one_thread);
        EXPECT_EQ(result.method, "search");
        EXPECT_LT(result.nodes, 100);
    }
}

TEST(GeographyTheory, NoTheoryMeansSearch) {
    const Options search{.theory = false, .threads = 1};
    for (const std::string_view game : {"uir", "dir"}) {
        const Result result = solve(geography_on(game, "01 02 12 23"), search);
        EXPECT_EQ(result.method, "search");
        EXPECT_GT(result.nodes, 0);
    }
}

TEST(GeographyTheory, AllStartsMatchTheRules) {
    Random random(5);
    for (int round = 0; round < 96; ++round) {
        const std::string_view game = variants[round % 8];
        const int tallest = 1 + round % 3;
        Position position = game[0] == 'd' && round % 16 < 8
                                ? random_acyclic(random, game, 6, tallest)
                                : random_geography(random, game, 7 - tallest, 2.2, tallest);
        position.misere = round % 5 == 0;
        const Options options{.nimber = game[1] == 'i' && !position.misere && random.chance(0.5),
                              .theory = round % 7 != 0,
                              .threads = 1};
        const std::vector<Result> results = from_all_starts(position, options);
        const std::size_t live =
            position.graph.vertices - std::count(position.settings.numbers("heights").begin(),
                                                 position.settings.numbers("heights").end(), 0);
        EXPECT_EQ(results.size(), game[1] == 'p' ? live * (live - 1) : live);
        for (const Result& result : results) {
            position.settings["tokens"] = result.tokens;
            const auto state = start(position);
            Oracle oracle;
            ASSERT_EQ(result.winner, oracle.winner(*state)) << round;
            ASSERT_TRUE(!options.nimber || result.nimber == oracle.nimber(*state)) << round;
            ASSERT_EQ(result.move.has_value(),
                      result.winner == Winner::first && !state->moves().empty());
            if (result.move) state->play(*result.move);
            ASSERT_EQ(oracle.winner(*state), result.winner) << round;
        }
    }
}

TEST(GeographyTheory, AnOddGridIsLostFromTheColourOfItsCorners) {
    const std::vector<Result> results = from_all_starts(on_family("uir", "grid:51x51", {}), {});
    ASSERT_EQ(results.size(), 51 * 51);
    for (const Result& result : results) {
        ASSERT_EQ(result.winner, result.tokens[0] % 2 == 0 ? Winner::second : Winner::first);
        ASSERT_EQ(result.method, "maximum matching");
    }
}

TEST(GeographyTheory, ALongLineNeedsOneMatching) {
    const Position position = on_family("uir", "path:30001", {0});
    const Result result = solve(position, {.line = true, .threads = 1});
    EXPECT_EQ(result.winner, Winner::second);
    EXPECT_EQ(result.line.value().size(), 30000);
}

TEST(GeographyScale, LongGamesNeedNoStack) {
    const Options search{.theory = false, .threads = 1};
    EXPECT_EQ(solve(on_family("uir", "cycle:100000", {0}), search).winner, Winner::first);
    EXPECT_EQ(solve(on_family("upr", "path:100001", {0, 100000}), search).winner, Winner::first);
    EXPECT_EQ(solve(on_family("upr", "path:100000", {0, 99999}), search).winner, Winner::second);
}

TEST(GeographyScale, HeightsGoUpTo255) {
    EXPECT_TRUE(matches_rules(geography_on("uir", "01", {255, 255})));
    EXPECT_TRUE(matches_rules(geography_on("upr", "02 13", {255, 254, 255, 254})));
}

TEST(GeographyScale, TwinsMakeCompleteGraphsEasy) {
    for (const std::uint64_t size : {100, 130}) {
        const Result result =
            solve(on_family("uif", "complete:" + std::to_string(size), {0}), one_thread);
        EXPECT_EQ(result.winner, Winner::first);
        EXPECT_LT(result.nodes, size * size);
    }
}

TEST(GeographyScale, ALimitGivesUnknown) {
    const Position position = on_family("upf", "king:200x200", {0, 39999});
    EXPECT_EQ(solve(position, {.threads = 1, .time = 0.02}).limit, "time");
    const Result cramped = solve(position, {.threads = 1, .memory = 12 << 20});
    EXPECT_EQ(cramped.winner, Winner::unknown);
    EXPECT_EQ(cramped.limit, "memory");
}

}  // namespace
}  // namespace lastmove::test

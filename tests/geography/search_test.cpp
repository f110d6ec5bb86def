#include <gtest/gtest.h>

#include "games/prepare.hpp"
#include "geography/positions.hpp"
#include "solvers/geography/engine.hpp"
#include "support/oracle.hpp"
#include "support/resume.hpp"

namespace lastmove::test {
namespace {

const Options search_only{.theory = false, .threads = 1};
const Tuning on_lists{.least_words = 4};

/// Play-outs settle most small positions, so each variant is also run without them.
std::vector<Variant> also_without_endgames(std::vector<Variant> ways) {
    for (Variant way : std::vector(ways)) {
        way.tuning.disabled_rules |= geography::rule::endgames;
        if (way.tuning.least_words < on_lists.least_words) ways.push_back(way);
    }
    return ways;
}

/// Each pruning rule left out in turn, on bit sets and on neighbour lists.
std::vector<Variant> pruning_variants() {
    std::vector<Variant> both = rule_variants(geography::rule::all);
    for (Variant variant : rule_variants(geography::rule::all)) {
        variant.tuning.least_words = on_lists.least_words;
        both.push_back(variant);
    }
    return both;
}

/// Quicker than `matches_rules`, for many or larger positions.
void expect_plain_winner(const Position& position, const std::vector<Variant>& ways) {
    const Winner winner = plain_winner(position);
    for (const Variant& way : also_without_endgames(ways)) {
        if (solve(position, way.options, way.tuning).winner == winner) continue;
        FAIL() << matches_rules(position, {way}).message() << ", rules off "
               << way.tuning.disabled_rules << ", words " << way.tuning.least_words;
    }
}

/// Adds a copy of a vertex, with the same height and neighbours.
void add_twin(Position& position, Vertex vertex, bool adjacent) {
    Graph& graph = position.graph;
    const Vertex twin = graph.vertices++;
    for (const Edge edge : std::vector(graph.edges)) {
        if (edge.from == vertex) graph.edges.push_back({twin, edge.to});
        if (edge.to == vertex) graph.edges.push_back({edge.from, twin});
    }
    if (adjacent) graph.edges.insert(graph.edges.end(), {{vertex, twin}, {twin, vertex}});
    if (!position.settings.numbers("heights").empty())
        position.settings["heights"].numbers.push_back(
            position.settings.numbers("heights")[vertex]);
}

class GeographySearch : public testing::TestWithParam<std::string_view> {
protected:
    bool is_free() const { return GetParam()[2] == 'f'; }
    double degree() const { return GetParam()[0] == 'd' ? 2.2 : 3; }

    /// With --gtest_shuffle --gtest_repeat=N, each run draws other positions.
    Random random{static_cast<std::uint64_t>(1 + testing::UnitTest::GetInstance()->random_seed() *
                                                     GTEST_FLAG_GET(shuffle))};
};

TEST_P(GeographySearch, EveryEngineMatchesTheRules) {
    std::vector<Variant> engines = engine_variants();
    std::erase_if(engines, [](const Variant& engine) { return engine.options.threads > 1; });
    engines.push_back({{.threads = 1}, on_lists});
    // Nimbers under free deletion take exponential time with next to no table.
    for (Variant& engine : engines) engine.tuning.table_bytes *= is_free() ? 32 : 1;
    for (int round = 0; round < 24; ++round) {
        const int tallest = std::array{1, 1, 2, 4, 1, 7}[round % 6];
        const Vertex vertices = tallest == 1 ? (is_free() ? 8 : 11) : tallest == 2 ? 6 : 4;
        Position position = random_geography(random, GetParam(), vertices, degree(), tallest);
        position.misere = random.chance(0.3);
        ASSERT_TRUE(matches_rules(position, also_without_endgames(engines)));
    }
}

TEST_P(GeographySearch, EachPruningRuleKeepsTheWinner) {
    const std::vector<Variant> ways = pruning_variants();
    for (int round = 0; round < 60; ++round) {
        const int tallest = round % 3 == 2 ? 4 : 1;
        const Vertex vertices = (tallest == 1 ? 13 : 7) - (is_free() ? 2 : 0);
        Position position = random_geography(random, GetParam(), vertices, degree(), tallest);
        position.misere = round % 10 == 0;
        expect_plain_winner(position, ways);
    }
}

TEST_P(GeographySearch, BipartiteGraphsMatchTheRules) {
    for (int round = 0; round < 60; ++round) {
        const int tallest = round % 4 == 3 ? 3 : 1;
        const Vertex vertices = tallest == 1 ? 12 : 6;
        Position position = random_geography(random, GetParam(), vertices, 1.7 * degree(), tallest);
        const Word side = random.next();
        std::erase_if(position.graph.edges, [&](const Edge& edge) {
            return ((side >> edge.from ^ side >> edge.to) & 1) == 0;
        });
        expect_plain_winner(position, {{search_only}, {search_only, on_lists}});
    }
}

TEST_P(GeographySearch, TwinsMatchTheRules) {
    for (int round = 0; round < 30; ++round) {
        const int tallest = round % 3 == 2 ? 2 : 1;
        Position position = random_geography(random, GetParam(), 6 - tallest, 2, tallest);
        for (int added = tallest; added < 4; ++added) {
            add_twin(position, random.below(position.graph.vertices), random.chance(0.5));
        }
        position.misere = round % 5 == 0;
        ASSERT_TRUE(matches_rules(position,
                                  also_without_endgames({{search_only}, {search_only, on_lists}})));
    }
}

TEST_P(GeographySearch, SymmetricGraphsMatchTheRules) {
    for (int round = 0; round < 12; ++round) {
        // Vertices 0 and 1 are their own mirror images, and the others come in pairs.
        const auto image = [](Vertex vertex) { return vertex < 2 ? vertex : vertex ^ 1; };
        Position position = random_geography(random, GetParam(), 12, degree() * 0.55);
        position.graph.edges.push_back({0, 2});
        for (const Edge edge : std::vector(position.graph.edges)) {
            position.graph.edges.push_back({image(edge.from), image(edge.to)});
        }
        position.misere = round % 4 == 0;
        expect_plain_winner(position, {{search_only}, {search_only, on_lists}});
    }
}

TEST_P(GeographySearch, ThreadsMatchTheRules) {
    const Options threads{.theory = false, .threads = 3};
    for (int round = 0; round < 3; ++round) {
        const Position position = random_geography(random, GetParam(), 9, degree() + 0.5);
        ASSERT_TRUE(matches_rules(
            position,
            also_without_endgames({{threads, {.eager_threads = true}},
                                   {threads, {.least_words = 4, .eager_threads = true}}})));
    }
}

TEST_P(GeographySearch, ResumesFromKeptEntries) {
    std::vector<Variant> engines = engine_variants();
    std::erase_if(engines, [](const Variant& engine) {
        return engine.options.threads > 1 || engine.tuning.table_bytes != 0;
    });
    for (Variant& engine : engines) engine.tuning.disabled_rules = geography::rule::endgames;
    for (const std::uint8_t height : {1, 2}) {
        Position position = prepared(
            {.game = std::string(GetParam()), .family = height == 1 ? "king:3x4" : "wheel:1,5"});
        position = geography_on(GetParam(), position.graph);
        position.settings["heights"].numbers.assign(position.graph.vertices, height);
        EXPECT_TRUE(resumes_soundly(position, engines));
    }
}

INSTANTIATE_TEST_SUITE_P(All, GeographySearch, testing::ValuesIn(variants),
                         [](const auto& info) { return std::string(info.param); });

// Dense graphs, on which some play-outs take too long and are given up.
TEST(GeographyEndgames, KeepTheWinner) {
    Random random(1);
    for (int round = 0; round < 60; ++round) {
        Position position = random_geography(random, round % 2 == 0 ? "upf" : "dpf", 12, 7);
        position.misere = round % 3 == 0;
        // The plain rules are too slow for every round.
        if (round < 8) expect_plain_winner(position, {{search_only}});
        ASSERT_EQ(
            solve(position, search_only).winner,
            solve(position, search_only, {.disabled_rules = geography::rule::endgames}).winner)
            << round;
    }
}

// Too large to be played out at once, so the table has entries to keep.
TEST(GeographyEndgames, ResumeFromKeptEntries) {
    for (const auto& [game, family] : {std::pair("upr", "grid:6x7"), {"upf", "grid:4x5"}}) {
        Position position = geography_on(game, prepared({.game = game, .family = family}).graph);
        position.settings["tokens"] = {0, position.graph.vertices - 2};
        EXPECT_TRUE(resumes_soundly(position, {{search_only}})) << game;
    }
}

TEST(GeographyPairing, KeepsTheWinnerAndSavesSearch) {
    Random random(1);
    const Tuning unpaired{.disabled_rules = geography::rule::pairing};
    std::uint64_t nodes_with = 0;
    std::uint64_t nodes_without = 0;
    for (int round = 0; round < 600; ++round) {
        Position position = random_geography(random, "uir", round < 200 ? 8 : 14, 5.5, 4);
        std::erase_if(position.graph.edges,
                      [](Edge edge) { return (edge.from + edge.to) % 2 == 0; });
        const Result with = solve(position, search_only);
        const Result without = solve(position, search_only, unpaired);
        ASSERT_EQ(with.winner, round < 200 ? plain_winner(position) : without.winner) << round;
        nodes_with += with.nodes;
        nodes_without += without.nodes;
    }
    EXPECT_LT(2 * nodes_with, nodes_without);
}

}  // namespace
}  // namespace lastmove::test

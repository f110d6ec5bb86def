#include <gtest/gtest.h>

#include <algorithm>

#include "core/families.hpp"
#include "games/placement/placement.hpp"
#include "solvers/general_position/arena.hpp"
#include "solvers/registry.hpp"
#include "support/graphs.hpp"
#include "support/oracle.hpp"
#include "support/resume.hpp"

namespace lastmove::general_position {
namespace {

using test::matches_rules;
using test::Variant;

const Options search_only{.theory = false, .threads = 1};

Position game_on(Graph graph, bool misere) {
    return {.game = "general-position", .graph = std::move(graph), .misere = misere};
}

/// Plays random moves, the first of them as `chosen`, until at most this many remain.
Position played_down(Position position, std::size_t most_playable, Random& random) {
    PlacementState state(Placement::general_position, position);
    while (state.playable().size() > most_playable) {
        const Vertex vertex = state.playable()[random.below(state.playable().size())];
        if (position.settings.numbers("chosen").empty()) {
            position.settings["chosen"].numbers.push_back(vertex);
        } else {
            position.after.push_back(std::to_string(vertex));
        }
        state.take(vertex);
    }
    return position;
}

/// Small positions end in the leaf search, so each variant is also run without it.
std::vector<Variant> with_and_without_leaf(std::vector<Variant> variants) {
    for (std::size_t index = variants.size(); index-- > 0;) {
        variants.push_back(variants[index]);
        variants.back().tuning.disabled_rules |= leaf_rule;
    }
    return variants;
}

/// Eager threads also make the search ask for symmetries at every node.
const Variant all_symmetries{search_only, {.eager_threads = true, .disabled_rules = leaf_rule}};

TEST(GeneralPosition, EveryGraphUpToSevenVertices) {
    const std::vector<Variant> variants{{}, {search_only, {.disabled_rules = leaf_rule}}};
    for (Vertex size = 0; size <= 7; ++size) {
        for (const Graph& graph : test::all_graphs(size)) {
            for (const bool misere : {false, true}) {
                ASSERT_TRUE(matches_rules(game_on(graph, misere), variants));
            }
        }
    }
}

TEST(GeneralPosition, EveryEngineOnRandomGraphs) {
    Random random(1);
    const auto variants = with_and_without_leaf(test::engine_variants());
    for (int round = 0; round < 24; ++round) {
        const Graph graph = test::random_graph(random, random.between(8, 13), 0.1 + round * 0.025);
        ASSERT_TRUE(matches_rules(game_on(graph, round % 2 == 1), variants));
    }
}

TEST(GeneralPosition, EveryRuleAfterGivenMoves) {
    Random random(2);
    auto variants = with_and_without_leaf(test::rule_variants(all_rules));
    variants.push_back(all_symmetries);
    variants.push_back({search_only, {.most_kernels = Kernels::portable}});
    for (int round = 0; round < 24; ++round) {
        const Graph graph = test::random_graph(random, random.between(25, 70), 0.15 + round * 0.02);
        const Position position = played_down(game_on(graph, round % 2 == 1), 14, random);
        ASSERT_TRUE(matches_rules(position, variants));
    }
}

TEST(GeneralPosition, SumsOfComponents) {
    Random random(3);
    const auto variants = with_and_without_leaf({{search_only}});
    for (int round = 0; round < 60; ++round) {
        Graph graph;
        while (graph.vertices < 8) {
            const Graph part = test::random_graph(random, random.between(1, 6), 0.6);
            for (const Edge& edge : part.edges) {
                graph.edges.push_back({graph.vertices + edge.from, graph.vertices + edge.to});
            }
            graph.vertices += part.vertices;
        }
        const Position position = game_on(test::shuffled(random, graph), round % 2 == 1);
        ASSERT_TRUE(matches_rules(played_down(position, 10, random), variants));
    }
}

TEST(GeneralPosition, SymmetricGraphsAndTwins) {
    Random random(4);
    for (const char* const name :
         {"petersen:7,2", "rook:3x4", "torus:3x4", "hypercube:4", "wheel:2,9", "king:3x4",
          "multipartite:2,3,4", "lexicographic(cycle:5,complete:2)",
          "lexicographic(path:4,empty:3)", "union(cycle:5,cycle:5)"}) {
        for (const bool misere : {false, true}) {
            const Position position =
                game_on(test::shuffled(random, build(parse_family(name))), misere);
            ASSERT_TRUE(matches_rules(position, {{search_only}, all_symmetries})) << name;
            ASSERT_TRUE(matches_rules(played_down(position, 8, random), {all_symmetries})) << name;
        }
    }
}

// Too large for the plain rules, and large enough for the leaf to use the table.
TEST(GeneralPosition, TheLeafAgreesWithTheSearchWithoutRules) {
    Random random(5);
    for (int round = 0; round < 16; ++round) {
        const Position position =
            game_on(test::random_graph(random, random.between(20, 27), 0.25), round % 2 == 1);
        Options options = search_only;
        options.nimber = !position.misere;
        const Result plain = solve(position, options, {.disabled_rules = all_rules});
        for (const Tuning& tuning :
             {Tuning{}, {.most_kernels = Kernels::portable}, {.table_bytes = 16 << 10}}) {
            const Result tuned = solve(position, options, tuning);
            ASSERT_EQ(tuned.winner, plain.winner) << round;
            ASSERT_EQ(tuned.nimber, plain.nimber) << round;
        }
    }
}

TEST(GeneralPositionThreads, AgreeWithOneThread) {
    Random random(6);
    for (int round = 0; round < 6; ++round) {
        const Graph graph =
            round < 2 ? build(parse_family("queens:4x5")) : test::random_graph(random, 18, 0.25);
        const Position position = game_on(graph, round % 2 == 1);
        const Options alone{.nimber = !position.misere, .largest = true, .threads = 1};
        Options together = alone;
        together.threads = 3;
        const Result expected = solve(position, alone);
        const Result found = solve(position, together, {.eager_threads = true});
        EXPECT_EQ(found.winner, expected.winner);
        EXPECT_EQ(found.nimber, expected.nimber);
        EXPECT_EQ(found.largest, expected.largest);
    }
}

TEST(GeneralPosition, ASearchResumes) {
    Random random(10);
    std::vector<Variant> variants = test::engine_variants();
    variants.push_back({search_only, {.disabled_rules = component_rule}});
    for (const char* const name : {"queens:4x5", "union(king:3x4,petersen:5,2)"}) {
        for (const bool misere : {false, true}) {
            const Position position = game_on(build(parse_family(name)), misere);
            EXPECT_TRUE(test::resumes_soundly(played_down(position, 20, random), variants)) << name;
        }
    }
}

TEST(GeneralPosition, GraphsPastTheTableOfLines) {
    const auto winner_on = [](const char* name, bool misere) {
        return solve(game_on(build(parse_family(name)), misere), search_only).winner;
    };
    EXPECT_EQ(winner_on("cycle:701", false), Winner::first);
    EXPECT_EQ(winner_on("star:700", true), Winner::first);
    EXPECT_EQ(winner_on("empty:100001", false), Winner::first);
}

TEST(GeneralPosition, EndsUnknownAtALimit) {
    Random random(7);
    const Position hard = game_on(test::random_graph(random, 200, 0.1), true);
    EXPECT_EQ(solve(hard, {.threads = 1, .time = 0.02}).limit, "time");
    const Position huge = game_on(build(parse_family("grid:100x100")), true);
    const Result result = solve(huge, {.threads = 1, .memory = 50 << 20});
    EXPECT_EQ(result.limit, "memory");
    EXPECT_EQ(result.winner, Winner::unknown);
}

std::size_t plain_largest(const PlacementState& state, Vertex from) {
    std::size_t most = state.taken().size();
    for (const Vertex vertex : state.playable()) {
        if (vertex < from) continue;
        PlacementState next = state;
        next.take(vertex);
        most = std::max(most, plain_largest(next, vertex));
    }
    return most;
}

TEST(GeneralPosition, LargestSets) {
    Random random(8);
    std::vector<Graph> graphs = test::all_graphs(5);
    for (int round = 0; round < 30; ++round) {
        graphs.push_back(test::random_graph(random, random.between(8, 16), 0.12 + round * 0.02));
    }
    for (const char* const name : {"empty:0", "petersen:5,2", "torus:4x5", "rook:3x4", "wheel:2,9",
                                   "kneser:6,2", "lexicographic(cycle:5,empty:2)"}) {
        graphs.push_back(test::shuffled(random, build(parse_family(name))));
    }
    const std::vector<Tuning> tunings{{},
                                      {.most_kernels = Kernels::portable, .least_words = 5},
                                      {.eager_threads = true},
                                      {.disabled_rules = all_rules}};
    for (const Graph& graph : graphs) {
        for (const std::size_t most_playable : {100, 7}) {
            const Position position =
                played_down(game_on(graph, random.chance(0.5)), most_playable, random);
            const auto root = start(position);
            const std::size_t expected = plain_largest(static_cast<PlacementState&>(*root), 0);
            for (const Tuning& tuning : tunings) {
                ASSERT_EQ(solve(position, {.largest = true, .threads = 1}, tuning).largest,
                          expected);
            }
        }
    }
}

TEST(GeneralPosition, TheShortCutGivesWhatTheSearchGives) {
    Random random(9);
    std::vector<Graph> graphs;
    for (Vertex size = 0; size <= 7; ++size) {
        for (Graph& graph : test::all_graphs(size)) graphs.push_back(std::move(graph));
    }
    for (int round = 0; round < 200; ++round) {
        graphs.push_back(test::random_graph(random, random.between(8, 16), 0.15 + round * 0.003));
    }
    graphs.push_back(build(parse_family("path:16")));
    for (const char* const name : {"gp-achievement", "gp-avoidance"}) {
        const bool nimber = !*game_named(name).misere;
        const auto fast =
            tuned_solver_of(game_named(name)).tiny({.game = name}, {nimber, true}, {});
        const auto portable =
            tuned_solver_of(game_named(name))
                .tiny({.game = name}, {nimber, true}, {.most_kernels = Kernels::portable});
        for (const Graph& graph : graphs) {
            const Result result = solve({.game = name, .graph = graph},
                                        {.nimber = nimber, .theory = false, .threads = 1});
            for (TinySolver* const tiny : {fast.get(), portable.get()}) {
                const auto answer = tiny->solve(test::tiny_graph(graph));
                ASSERT_TRUE(answer || graph.vertices > 10);
                if (!answer) continue;
                ASSERT_EQ(answer->first_wins, result.winner == Winner::first);
                ASSERT_EQ(answer->nimber, result.nimber.value_or(0));
                ASSERT_EQ(answer->move, result.move.value_or(""));
            }
        }
    }
}

}  // namespace
}  // namespace lastmove::general_position

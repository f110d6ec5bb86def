// The searches against the plain rules, with each pruning rule on and off.
#include <gtest/gtest.h>

#include "edge_geography/positions.hpp"
#include "solvers/edge_geography/pruning.hpp"
#include "support/graphs.hpp"
#include "support/resume.hpp"

namespace lastmove::test {
namespace {

namespace pruning = edges::pruning;

const Options search_only{.theory = false, .threads = 1};

/// Each rule of the mask off in turn, on the bare search and then as shipped.
std::vector<Variant> variants_of(std::uint32_t rules) {
    std::vector<Variant> variants = without_bare_endgames(rule_variants(rules));
    variants.push_back({});
    return variants;
}

/// The searches that run on one thread, and one that tries the polynomial cases at every node.
std::vector<Variant> single_thread_engines() {
    std::vector<Variant> variants = engine_variants();
    std::erase_if(variants, [](const Variant& variant) { return variant.options.threads > 1; });
    variants.push_back({.tuning = {.least_words = 5}});
    return without_bare_endgames(variants);
}

/// Any game of the family, with any of its options.
Position any_position(Random& random) {
    const int kind = random.between(0, 5);
    const bool rooted = kind < 3;
    const auto vertices = static_cast<Vertex>(random.between(1, rooted ? 7 : 5));
    Graph graph = random.chance(0.5) ? random_multigraph(random, vertices, rooted ? 9 : 5, 4)
                                     : random_graph(random, vertices, 0.6);
    const char* const game = kind == 5 ? trail_trap : kind % 3 == 0 ? impartial : partizan;
    graph.directed = kind != 5 && random.chance(0.4);
    Position position =
        rooted ? rooted_position(random, game, graph) : Position{.game = game, .graph = graph};
    if (kind == 4) position.settings["distinct"] = random.chance(0.5);
    position.misere = random.chance(0.25);
    return position;
}

TEST(EdgeSearch, EveryVariantAgreesWithThePlainRulesOnEveryEngine) {
    Random random(1);
    for (int round = 0; round < 120; ++round) {
        ASSERT_TRUE(matches_rules(any_position(random), single_thread_engines()));
    }
}

TEST(EdgeSearch, ThreadsAgreeWithThePlainRules) {
    Random random(2);
    const Options threads{.threads = 3};
    const auto variants = without_bare_endgames(
        {{threads, {.eager_threads = true}}, {threads, {.least_words = 5, .eager_threads = true}}});
    for (int round = 0; round < 15; ++round) {
        ASSERT_TRUE(matches_rules(any_position(random), variants));
    }
}

TEST(EdgeSearch, ImpartialRulesKeepWinnersAndNimbers) {
    Random random(3);
    const auto variants = variants_of(pruning::pairs | pruning::dead_ends | pruning::kernels |
                                      pruning::short_paths | pruning::proof_numbers);
    for (int round = 0; round < 100; ++round) {
        Graph graph = round % 2 == 0 ? random_multigraph(random, 6, 11, round % 4 == 0 ? 6 : 1)
                                     : random_graph(random, 8, 0.45);
        if (round % 3 == 0) graph = random_multigraph(random, 6, 15);
        graph.directed = round % 3 == 0;
        ASSERT_TRUE(matches_rules(rooted_position(random, impartial, graph), variants));
    }
}

TEST(EdgeSearch, DeadEndsKeepMisereWinnersOnDigraphs) {
    Random random(14);
    const auto variants = variants_of(pruning::dead_ends);
    for (int round = 0; round < 200; ++round) {
        Position position = rooted_position(random, impartial, random_multigraph(random, 8, 17));
        position.graph.directed = position.misere = true;
        ASSERT_TRUE(matches_rules(position, variants));
    }
}

TEST(EdgeSearch, PartizanRulesKeepWinners) {
    Random random(4);
    const auto variants = variants_of(pruning::dead_ends | pruning::races | pruning::trail_bounds);
    for (int round = 0; round < 100; ++round) {
        Graph graph = random_multigraph(random, 8, round % 2 == 0 ? 18 : 12, 2);
        graph.directed = round % 2 == 0;
        ASSERT_TRUE(matches_rules(rooted_position(random, partizan, graph), variants));
    }
}

// Sparse parts raise the size that is played out, and dense ones then take too long.
TEST(EdgeSearch, EndgamesThatGrowKeepWinners) {
    Random random(15);
    for (int round = 0; round < 30; ++round) {
        Position position = rooted_position(random, partizan, random_graph(random, 15, 0.25));
        position.misere = round % 3 == 0;
        // The plain rules are too slow for the larger ones.
        if (position.graph.edges.size() <= 22) {
            ASSERT_EQ(solve(position, search_only).winner, plain_winner(position)) << round;
        }
        ASSERT_EQ(solve(position, search_only).winner,
                  solve(position, search_only, {.disabled_rules = pruning::bare_endgames}).winner)
            << round;
    }
}

TEST(EdgeSearch, RacesOnSeparateGraphsKeepWinners) {
    Random random(5);
    const auto variants = variants_of(pruning::trail_bounds);
    for (int round = 0; round < 40; ++round) {
        const bool directed = round % 2 == 0;
        Graph graph = random_multigraph(random, 5, directed ? 10 : 7);
        for (const Edge& edge : random_multigraph(random, 5, directed ? 10 : 7).edges) {
            graph.edges.push_back({edge.from + 5, edge.to + 5});
        }
        graph.vertices = 10;
        graph.directed = directed;
        ASSERT_TRUE(matches_rules(
            {.game = partizan, .graph = graph, .settings = {{"tokens", {0, 5}}}}, variants));
    }
}

TEST(EdgeSearch, SymmetryRulesKeepWinners) {
    Random random(6);
    const auto variants = variants_of(pruning::mirrors | pruning::orbits | pruning::shape_keys);
    for (int round = 0; round < 80; ++round) {
        // Vertices v and v + 3 are images of each other, and vertex 6 is its own.
        const auto image = [](Vertex vertex) { return vertex == 6 ? 6 : (vertex + 3) % 6; };
        Graph graph{.vertices = 7, .directed = round % 4 == 0};
        for (Vertex from = 0; from < 3; ++from) {
            for (Vertex to = from + 1; to < 7; ++to) {
                if ((to > 2 && to < from + 3) || !random.chance(0.45)) continue;
                graph.edges.push_back({from, to});
                if (graph.directed || to != image(from)) {
                    graph.edges.push_back({image(from), image(to)});
                }
            }
        }
        Position position = rooted_position(random, partizan, graph);
        position.settings["tokens"] =
            round % 3 == 0 ? std::vector<Vertex>{} : std::vector<Vertex>{0, 3};
        if (round % 6 == 3) position = {.game = trail_trap, .graph = graph};
        ASSERT_TRUE(matches_rules(position, variants));
    }
}

TEST(EdgeSearch, ShapeKeysKeepValuesOnDenseGraphs) {
    Random random(7);
    const auto variants = variants_of(pruning::shape_keys);
    for (int round = 0; round < 20; ++round) {
        Position position = rooted_position(random, round % 2 == 0 ? impartial : partizan,
                                            random_graph(random, 6, 0.8));
        position.misere = round % 3 == 0;
        ASSERT_TRUE(matches_rules(position, variants));
    }
}

TEST(EdgeSearch, ChainsKeepWinnersUnderEachOfTheirRules) {
    Random random(8);
    std::vector<Variant> variants = rule_variants(
        pruning::chains | pruning::races | pruning::trail_bounds | pruning::untouchable_trails);
    for (Variant& variant : variants) variant.tuning.least_words = 4;
    for (int round = 0; round < 60; ++round) {
        const Graph graph = random_multigraph(random, 6, 9, 12);
        ASSERT_TRUE(matches_rules(rooted_position(random, partizan, graph), variants));
    }
}

TEST(EdgeSearch, ChainsAgreeWithUnitEdgesOnLargerGraphs) {
    Random random(9);
    for (int round = 0; round < 300; ++round) {
        const Position position =
            rooted_position(random, partizan, random_multigraph(random, 11, 17, 12));
        ASSERT_EQ(solve(position, search_only, {.least_words = 4}).winner,
                  solve(position, search_only, {.disabled_rules = pruning::chains}).winner)
            << "round " << round;
    }
}

TEST(EdgeSearch, AllRulesOnAgreeWithAllOffOnLargerGraphs) {
    Random random(10);
    for (int round = 0; round < 300; ++round) {
        const bool directed = round % 3 == 0;
        Position position =
            rooted_position(random, round % 2 == 0 ? impartial : partizan,
                            random_graph(random, 11, directed ? 0.22 : 0.35, directed));
        position.misere = round % 7 == 0;
        const Options options{.nimber = round % 2 == 0 && !position.misere, .threads = 1};
        Options bare = options;
        bare.theory = false;
        const Result expected = solve(position, bare, {.disabled_rules = ~0U});
        const Result found = solve(position, options);
        ASSERT_EQ(found.winner, expected.winner) << "round " << round;
        ASSERT_EQ(found.nimber, expected.nimber) << "round " << round;
    }
}

Position word_like_position(Random& random, Vertex letters, int words) {
    Graph graph = random_multigraph(random, letters, words);
    graph.directed = true;
    return rooted_position(random, impartial, graph);
}

TEST(EdgeSearch, ProofNumbersKeepValuesAndMostlySaveSearch) {
    Random random(12);
    int quicker = 0;
    int slower = 0;
    for (int round = 0; round < 60; ++round) {
        Position position = word_like_position(random, 16, round % 4 == 0 ? 30 : 66);
        position.misere = round % 4 == 0;
        const Result without =
            solve(position, search_only, {.disabled_rules = pruning::proof_numbers});
        const Result with = solve(position, search_only);
        ASSERT_EQ(with.winner, without.winner) << "round " << round;
        ASSERT_EQ(solve(position, search_only, {.table_bytes = 1 << 14}).winner, with.winner);
        quicker += 2 * with.nodes < without.nodes ? 1 : 0;
        slower += 2 * without.nodes < with.nodes ? 1 : 0;
    }
    EXPECT_GT(quicker, slower);
}

TEST(EdgeSearch, ThreadsShareProofNumbers) {
    Random random(13);
    for (int round = 0; round < 20; ++round) {
        Position position = word_like_position(random, 16, 80);
        const Result found = solve(position, {.threads = 3}, {.eager_threads = true});
        ASSERT_EQ(found.winner, solve(position, search_only).winner) << "round " << round;
        if (found.move) position.after = {*found.move};
        ASSERT_EQ(found.winner, solve(position, search_only).winner) << "round " << round;
    }
}

TEST(EdgeSearch, ResumesFromKeptEntries) {
    Random random(11);
    const auto engines = single_thread_engines();
    for (const char* game : {impartial, partizan}) {
        for (const Graph& graph : {random_graph(random, 6, 0.9), random_graph(random, 9, 0.45),
                                   random_graph(random, 7, 0.5, true)}) {
            EXPECT_TRUE(resumes_soundly(rooted_position(random, game, graph), engines));
        }
    }
    EXPECT_TRUE(resumes_soundly({.game = trail_trap, .graph = grid_graph(3, 4)}, engines));
    Graph chains = grid_graph(4, 4);
    for (Edge& edge : chains.edges) edge.length = random.between(5, 9);
    EXPECT_TRUE(resumes_soundly(
        {.game = partizan, .graph = chains, .settings = {{"tokens", {0, 14}}}}, engines));
}

}  // namespace
}  // namespace lastmove::test

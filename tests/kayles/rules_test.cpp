// The tuned solver against brute force over the plain rules.
#include <gtest/gtest.h>

#include "core/graph.hpp"
#include "kayles/cases.hpp"
#include "solvers/registry.hpp"

namespace lastmove::kayles {
namespace {

using test::matches_rules;

/// A position of this game whose conflict graph has about `items` vertices, at a random density.
Position random_position(Random& random, int items, bool misere, const std::string& game) {
    const double density =
        random.chance(0.6) ? (2 + 2 * random.fraction()) / items : 0.2 + 0.4 * random.fraction();
    if (game == "arc-kayles") {
        const int vertices = random.between(7, 11);
        const double share = 2.0 * items / (vertices * (vertices - 1));
        return position_on(test::random_graph(random, vertices, share), misere, game);
    }
    const Graph graph = test::random_graph(random, items, density);
    return position_on(game == "node-kayles" ? graph : complement(graph), misere, game);
}

TEST(PairGames, EveryGraphUpToSevenVertices) {
    std::vector<test::Variant> others;
    for (const std::uint32_t search : {by_shape, by_set}) {
        const auto variants = without_rules(test::engine_variants(), search | no_leaves);
        others.insert(others.end(), variants.begin() + 1, variants.end() - 1);
    }
    std::size_t turn = 0;
    for (Vertex vertices = 0; vertices <= 7; ++vertices) {
        for (const Graph& graph : test::all_graphs(vertices)) {
            for (const std::string& game : pair_games) {
                for (const bool misere : {false, true}) {
                    std::vector<test::Variant> variants(1);
                    if (++turn % 5 == 0) variants.push_back(others[turn / 5 % others.size()]);
                    ASSERT_TRUE(matches_rules(position_on(graph, misere, game), variants));
                }
            }
        }
    }
}

TEST(PairGames, EveryWidthKernelAndTable) {
    Random random(1);
    for (int round = 0; round < 24; ++round) {
        const Position position =
            random_position(random, random.between(10, 15), round % 2 == 1, pair_games[round % 3]);
        for (const std::uint32_t rules : {by_shape, by_set, by_set | no_leaves}) {
            ASSERT_TRUE(matches_rules(position, without_rules(test::engine_variants(), rules)));
        }
    }
}

TEST(PairGames, EachRuleOnAndOff) {
    Random random(2);
    std::vector<Position> positions;
    for (int round = 0; round < 18; ++round) {
        positions.push_back(
            random_position(random, random.between(8, 11), round % 2 == 1, pair_games[round % 3]));
    }
    for (const char* name :
         {"grid:2x4", "grid:3x3", "petersen:5,2", "king:3x4", "cycle:9", "path:10", "star:6",
          "union(path:3,union(path:3,cycle:5))", "line(grid:2x4)"}) {
        for (const bool misere : {false, true}) {
            positions.push_back(position_on(test::shuffled(random, family(name)), misere));
        }
    }
    for (const Position& position : positions) {
        ASSERT_TRUE(matches_rules(position, test::rule_variants(rule::all)));
    }
}

TEST(PairGames, RepliesSaveNodesAndChangeNoValue) {
    Random random(9);
    std::array<std::uint64_t, 2> nodes{};
    for (int round = 0; round < 40; ++round) {
        const bool arcs = round % 2 == 1;
        Graph graph = arcs ? family("grid:3x4") : test::random_graph(random, 16, 0.18);
        if (arcs) std::erase_if(graph.edges, [&](const Edge&) { return random.chance(0.1); });
        const Position position = position_on(graph, false, arcs ? "arc-kayles" : "node-kayles");
        const Nimber value = test::Oracle().nimber(*start(position));
        for (const bool off : {false, true}) {
            const std::uint32_t search =
                round % 4 == 0 ? by_set | no_leaves : rule::set_search | no_parts;
            const std::uint32_t rules = search | rule::small_graphs | (off ? rule::replies : 0);
            const Result result = solve(position, {.nimber = true, .theory = false, .threads = 1},
                                        {.disabled_rules = rules});
            ASSERT_EQ(result.nimber, value) << round;
            nodes[off ? 1 : 0] += result.nodes;
        }
    }
    EXPECT_LT(nodes[0], nodes[1]);
}

// Large enough for the leaves of 32 vertices, their way back to the table where a part is sparse,
// and the full mex on several words. The last ones have all their options looked up first.
TEST(PairGames, DenseGraphsWithSparseParts) {
    Random random(8);
    for (int round = 0; round < 44; ++round) {
        const bool large = round >= 40;
        const int size = large ? random.between(56, 66) : random.between(17, 26);
        Graph graph = test::random_graph(random, size, large ? 0.7 : 0.3 + random.fraction() / 3);
        for (int tail = round % 4; tail > 0; --tail) {
            graph.edges.push_back({Vertex(random.below(graph.vertices)), graph.vertices});
            ++graph.vertices;
        }
        const Position position = position_on(graph, round % 3 == 2);
        test::Oracle oracle;
        const auto root = start(position);
        const Nimber value = oracle.nimber(*root);
        for (const Tuning& tuning :
             {Tuning{.disabled_rules = by_set},
              {.most_kernels = Kernels::portable, .least_words = 2, .disabled_rules = by_set},
              {.least_words = 4, .disabled_rules = by_set | no_leaves},
              {.least_words = 5, .disabled_rules = by_set}}) {
            ASSERT_EQ(value_of(position, {{.theory = false, .threads = 1}, tuning}), value)
                << round;
        }
    }
}

TEST(PairGames, ThreadsAgreeWithTheRules) {
    Random random(3);
    const std::vector<test::Variant> threads{
        {{.theory = false, .threads = 3}, {.eager_threads = true}},
        {{.theory = false, .threads = 2},
         {.least_words = 2, .table_bytes = 256, .eager_threads = true}}};
    for (int round = 0; round < 6; ++round) {
        const Position position = random_position(random, 14, round % 2 == 1, "node-kayles");
        for (const std::uint32_t rules : {by_shape | no_leaves, by_set | no_leaves}) {
            ASSERT_TRUE(matches_rules(position, without_rules(threads, rules)));
        }
    }
}

TEST(PairGames, AfterMovesAndChosenVertices) {
    Random random(4);
    for (int round = 0; round < 60; ++round) {
        Position position = random_position(random, 14, round % 2 == 1, pair_games[round % 3]);
        if (position.game != "arc-kayles" && random.chance(0.5)) position.settings["chosen"] = {3};
        const std::vector<Move> moves = start(position)->moves();
        if (!moves.empty()) position.after = {moves[random.below(moves.size())]};
        ASSERT_TRUE(matches_rules(position));
    }
}

TEST(PairGames, MisereSumsOfSmallComponents) {
    Random random(5);
    for (int round = 0; round < 40; ++round) {
        Graph sum;
        while (sum.vertices < 11) {
            const Graph part = test::random_graph(random, random.between(1, 7), 0.45);
            for (const Edge& edge : part.edges) {
                sum.edges.push_back({edge.from + sum.vertices, edge.to + sum.vertices});
            }
            sum.vertices += part.vertices;
        }
        ASSERT_TRUE(matches_rules(position_on(sum, true)));
    }
}

std::uint64_t plain_largest(const PlacementState& state, Item least) {
    std::uint64_t best = state.taken().size();
    for (const Item item : state.playable()) {
        if (item < least) continue;
        PlacementState next = state;
        next.take(item);
        best = std::max(best, plain_largest(next, item));
    }
    return best;
}

TEST(PairGames, LargestLegalSet) {
    Random random(6);
    const std::array<Tuning, 4> tunings{{{},
                                         {.most_kernels = Kernels::portable},
                                         {.least_words = 5},
                                         {.disabled_rules = rule::bit_sets | rule::paths}}};
    for (int round = 0; round < 150; ++round) {
        Position position =
            random_position(random, random.between(1, 17), false, pair_games[round % 3]);
        if (const auto moves = start(position)->moves(); round % 4 == 0 && !moves.empty()) {
            position.after = {moves.back()};
        }
        const Options options{.theory = round % 5 == 0, .threads = 1};
        Session session(position, options, tunings[round / 4 % tunings.size()]);
        const auto& root = static_cast<const PlacementState&>(session.root());
        ASSERT_EQ(session.solver().largest(root), plain_largest(root, 0)) << round;
    }
}

TEST(PairGames, TinyGraphsAgreeWithTheFullSolver) {
    Random random(7);
    std::vector<Graph> graphs = test::all_graphs(4);
    graphs.emplace_back();
    for (int round = 0; round < 40; ++round) {
        graphs.push_back(
            test::random_graph(random, random.between(5, 16), 0.1 + random.fraction() / 2));
    }
    for (int variant = 0; variant < 6; ++variant) {
        const Position rules = position_on({}, variant % 2 == 1, pair_games[variant % 3]);
        const auto tiny =
            tuned_solver_of(game_named(rules.game))
                .tiny(rules, {true, true},
                      {.most_kernels = variant >= 3 ? Kernels::portable : Kernels::avx512});
        for (const Graph& graph : graphs) {
            if (rules.game == "arc-kayles" && graph.edges.size() > 24) continue;
            Position position = position_on(graph, rules.misere, rules.game);
            const TinyAnswer answer = tiny->solve(test::tiny_graph(graph)).value();
            ASSERT_EQ(answer.nimber, value_of(position));
            ASSERT_EQ(!answer.move.empty(), answer.first_wins && !start(position)->moves().empty());
            if (answer.move.empty()) continue;
            position.after = {Move(answer.move)};
            ASSERT_EQ(solve(position, {.threads = 1}).winner, Winner::first);
        }
    }
}

TEST(PairGames, TinySolverForgetsEarlierGraphs) {
    const Position rules = position_on({});
    const auto tiny = tuned_solver_of(game_named(rules.game)).tiny(rules, {.nimber = true}, {});
    const std::array<TinyGraph, 2> paths{test::tiny_graph(family("path:8")),
                                         test::tiny_graph(family("star:7"))};
    // Enough graphs to use every stamp of the memo twice, with a rare graph that would outlast one.
    for (int round = 0; round < 5000; ++round) {
        const bool rare = round % 2047 == 0;
        const TinyGraph graph =
            rare ? paths[round / 2047 % 2] : test::tiny_graph(Graph{.vertices = 1});
        ASSERT_EQ(tiny->solve(graph)->nimber, rare && round / 2047 % 2 == 0 ? 0U : 1U);
    }
}

}  // namespace
}  // namespace lastmove::kayles

#include <gmock/gmock.h>

#include "core/symmetry.hpp"
#include "lastmove/check.hpp"
#include "lastmove/error.hpp"
#include "lastmove/gadgets.hpp"
#include "lastmove/io.hpp"
#include "reductions/chain.hpp"
#include "reductions/formulas.hpp"
#include "support/data.hpp"
#include "support/graphs.hpp"
#include "support/oracle.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

std::set<std::pair<Vertex, Vertex>> canonical_edges(const Graph& graph) {
    const Adjacency adjacency(graph);
    const auto order = find_symmetry(adjacency, {.canonical = true}).canonical_order;
    std::set<std::pair<Vertex, Vertex>> edges;
    for (Vertex a = 0; a < graph.vertices; ++a) {
        for (Vertex b = 0; b <= a; ++b) {
            if (a == b || adjacency.adjacent(order[a], order[b])) edges.emplace(a, b);
        }
    }
    return edges;
}

/// "E3 A2 E1: 2 / 1 -3"
Position tabled_formula(const std::string& text) {
    Position position = formula("", {{}});
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        if (word[0] == 'E' || word[0] == 'A') {
            position.formula.prefix.push_back({word[0] == 'A', std::stoi(word.substr(1))});
        } else if (word == "/") {
            position.formula.clauses.emplace_back();
        } else {
            position.formula.clauses.back().push_back(std::stoi(word));
        }
    }
    return position;
}

TEST(Constructions, GeographyHasTheKnownSizesAndWinners) {
    const std::tuple<const char*, const char*, Clauses, Vertex, bool> cases[] = {
        {"qbf-to-dir", "ea", {{1, 2, 2}}, 9, true},
        {"qbf-to-dir", "ea", {{2, 2, 2}}, 9, false},
        {"qbf-to-dif", "ea", {{1, 2, 2}}, 20, true},
        {"qbf-to-dif", "ea", {{2, 2, 2}}, 21, false},
        {"qbf-to-dpf", "ea", {{1, 2, 2}, {1, -2, -2}, {1, 1, 1}, {1, 1, 1}}, 61, true},
        {"qbf-to-dpf", "ea", {{1, 2, 2}, {-1, 2, 2}, {1, 1, 1}, {1, 1, 1}}, 61, false},
        {"qbf-to-upr", "eaea", {{1, 2, -2}, {3, 4, -4}, {-1, -3, 3}}, 249, true},
        {"qbf-to-upr", "eaea", {{2, 4, 4}, {1, -2, -4}, {-1, 3, -3}}, 259, false},
        {"qbf-to-upf", "ea", Clauses(3, {1, 1, 1}), 320, true},
        {"qbf-to-upf", "ea", Clauses(3, {2, 2, 2}), 320, false}};
    for (const auto& [name, prefix, clauses, vertices, is_true] : cases) {
        const Reduced reduced = reduce(name, formula(prefix, clauses));
        EXPECT_EQ(reduced.position.graph.vertices, vertices) << name;
        EXPECT_THAT(reduced.notes, testing::IsEmpty()) << name;
        EXPECT_EQ(solve(reduced.position, {.threads = 1}).winner == Winner::first, is_true) << name;
    }
    const Position printed =
        reduce("qbf-to-upf", formula("e", {{1}}), {.as_printed = true}).position;
    EXPECT_EQ(printed.graph.vertices, 313U);
    EXPECT_EQ(solve(printed, {.threads = 1}).winner, Winner::second);
}

TEST(Constructions, EdgeGeographyHasTheKnownSizesAndWinners) {
    struct Case {
        const char* prefix;
        Clauses clauses;
        Winner winner;
        std::pair<std::size_t, std::size_t> paper, compact;
    };
    const Case cases[] = {{"e", {{1}}, Winner::first, {148, 152}, {1030, 1034}},
                          {"a", {{1}}, Winner::second, {150, 154}, {1032, 1036}},
                          {"e", {{1}, {-1}}, Winner::second, {1566, 1572}, {4226, 4232}},
                          {"ae", {{1, 2}, {-1, -2}}, Winner::first, {12338, 12349}, {6006, 6017}}};
    for (const Case& known : cases) {
        for (const std::string lengths : {"paper", "compact"}) {
            const bool paper = lengths == "paper";
            const Position position =
                reduce("qbf-to-edge-geography", formula(known.prefix, known.clauses),
                       {.lengths = lengths, .distinct = paper, .expand = true})
                    .position;
            const std::pair<std::size_t, std::size_t> size{position.graph.vertices,
                                                           position.graph.edges.size()};
            EXPECT_EQ(size, paper ? known.paper : known.compact);
            EXPECT_EQ(solve(position, {.threads = 1}).winner, known.winner);
        }
    }
}

TEST(Constructions, PlacementGraphsAreThoseOfTheReferenceTable) {
    const std::map<std::string, std::string> chains{
        {"R1", "qbf-to-node-kayles"},
        {"R2", "qbf-to-misere-node-kayles"},
        {"R2-unguarded", "qbf-to-misere-node-kayles"},
        {"R1,R3", "qbf-to-node-kayles,node-kayles-to-clique-forming"},
        {"R2,R3", "qbf-to-misere-node-kayles,node-kayles-to-clique-forming"},
        {"R1,R3,R4",
         "qbf-to-node-kayles,node-kayles-to-clique-forming,clique-forming-to-gp-achievement"},
        {"R2,R3,R5",
         "qbf-to-misere-node-kayles,node-kayles-to-clique-forming,clique-forming-to-gp-avoidance"}};
    int compared = 0;
    for (const auto& row : data_rows("placement-values.tsv")) {
        if (!chains.contains(row[2])) continue;
        const Position made = reduce(chains.at(row[2]), tabled_formula(row[3]),
                                     {.as_printed = row[2] == "R2-unguarded"})
                                  .position;
        EXPECT_EQ(canonical_edges(made.graph), canonical_edges(read("g6:" + row[4]).graph))
            << row[3];
        EXPECT_EQ(made.misere, row[1] == "misere");
        ++compared;
    }
    EXPECT_GE(compared, 12);
}

TEST(Constructions, AnyFormulaIsShapedWithItsTruthKeptAndGetsWhatIsPromised) {
    Random random(3);
    for (const reducing::Reduction& reduction : reducing::registry()) {
        if (reduction.shape == nullptr) continue;
        const reducing::Chain chain(reduction.info.name, {});
        for (int round = 0; round < 25; ++round) {
            Position source = wild_formula(random, 4, 3, 6);
            if (reduction.checked.existential) source.formula.prefix.clear();
            const Reduced reduced = chain.run(
                source, [](auto&, auto&, const reducing::Promise& promise, const Position& result) {
                    EXPECT_EQ(reducing::broken_promise(promise, result), std::nullopt);
                });
            const Position shaped{.game = "qbf", .formula = reduced.formula};
            ASSERT_EQ(solve(shaped).winner, plain_winner(source)) << write(source);
            const bool changed = shaped.formula != LevelledFormula(source.formula).named();
            EXPECT_EQ(!reduced.notes.empty(), changed) << write(source);
        }
    }
}

TEST(Constructions, IrregularFormulasKeepTheirWinner) {
    Random random(4);
    for (const std::string name :
         {"qbf-to-dir", "qbf-to-bipartite-dir", "qbf-to-dif", "qbf-to-edge-geography",
          "qbf-to-node-kayles", "qbf-to-misere-node-kayles", "sat-to-durak-defence"}) {
        CheckOptions options{.positions = {formula("", {}), formula("", {{}})},
                             .limits = {.threads = 1}};
        while (options.positions.size() < 20) {
            Position& source = options.positions.emplace_back(wild_formula(random, 3, 3, 4));
            if (name.starts_with("sat")) source.formula.prefix.clear();
            if (random.chance(0.3) && !start(source)->moves().empty()) {
                source.after = {start(source)->moves().back()};
            }
        }
        const CheckResult result = check(name, options);
        EXPECT_EQ(result.wrong + result.unknown, 0U) << name;
        EXPECT_EQ(result.first + result.second, 20U);
    }
}

TEST(Constructions, IrregularGraphsKeepTheirWinner) {
    Random random(5);
    for (const ReductionInfo& info : reductions()) {
        if (info.from.front() == "qbf") continue;
        CheckOptions options{.limits = {.threads = 1}};
        while (options.positions.size() < 20) {
            const Game& game =
                game_named(info.from[random.below(info.name == "unstack" ? 4 : info.from.size())]);
            Position source{
                .game = std::string(game.name),
                .graph = random_graph(random, 6, 0.5, game.direction == Direction::directed),
                .misere = info.name.ends_with("avoidance")};
            source.graph.edges.insert(source.graph.edges.end(), {{2, 2}, {0, 3}, {0, 3}});
            for (int token = 0; token < game.tokens; ++token)
                source.settings["tokens"].numbers.push_back(token);
            if (game.tokens > 0) source.settings["heights"] = {1, 1, 1, 1, 0, 1};
            for (int moves = random.between(0, 2); moves > 0; --moves) {
                const std::vector<Move> legal = start(source)->moves();
                if (!legal.empty()) source.after.push_back(legal[random.below(legal.size())]);
            }
            options.positions.push_back(source);
        }
        const CheckResult result = check(info.name, options);
        EXPECT_EQ(result.wrong + result.unknown, 0U) << write(result.counterexample->position);
    }
}

TEST(Constructions, ABrokenPromiseIsNamed) {
    const Position triangle{.graph = {.vertices = 3,
                                      .edges = {{0, 1}, {1, 2}, {2, 0}},
                                      .labels = {"a", "b", "c"},
                                      .roles = {"r", "r", "r"}}};
    const auto breach = [&](reducing::Promise promise) {
        promise.vertices = promise.vertices + 3;
        promise.edges = promise.edges + 3;
        return reducing::broken_promise(promise, triangle).value_or("none");
    };
    EXPECT_EQ(breach({.connected = true, .degree = 2, .diameter = 1}), "none");
    EXPECT_THAT(breach({.vertices = 1}), HasSubstr("3 vertices, not the 4"));
    EXPECT_THAT(breach({.edges = 1}), HasSubstr("3 edges"));
    EXPECT_THAT(breach({.bipartite = true}), HasSubstr("not bipartite"));
    EXPECT_THAT(breach({.degree = 1}), HasSubstr("degree 2"));
    EXPECT_THAT(breach({.diameter = 2}), HasSubstr("diameter"));
}

TEST(Constructions, AResultPastTheLimitsIsRefusedWithItsSize) {
    const Position large = formula("ea", Clauses(4000, {1, 2, -2}));
    EXPECT_THROW(reduce("qbf-to-upf", large), LimitError);
    EXPECT_THAT(input_error([&] { reduce("qbf-to-dpf", large); }),
                HasSubstr("48,012,001 vertices"));
    EXPECT_THAT(input_error([&] { reduce("qbf-to-durak", large); }), HasSubstr("104,061 cards"));
    EXPECT_THAT(input_error([&] { reduce("qbf-to-edge-geography", large, {.expand = true}); }),
                HasSubstr("past the limit"));
}

TEST(Constructions, AChainRecordsItsNamesAndFlips) {
    const Position source = formula("e", {{1}});
    const Reduced whole =
        reduce("qbf-to-node-kayles,node-kayles-to-clique-forming,clique-forming-to-gp-achievement",
               source);
    EXPECT_TRUE(whole.flips);
    const Position half =
        reduce("qbf-to-node-kayles,node-kayles-to-clique-forming", source).position;
    EXPECT_EQ(reduce("clique-forming-to-gp-achievement", half).position, whole.position);
    EXPECT_THAT(whole.position.graph.roles, testing::Contains("variable 1: trap"));
}

TEST(Constructions, RefuseWhatTheyDoNotTake) {
    const auto error = [](const char* chain, const Position& source, ReduceOptions options = {}) {
        return input_error([&] { reduce(chain, source, options); });
    };
    const Position small = formula("ea", {{1}});
    const Position arc{.game = "dir",
                       .graph = graph_of("01", true),
                       .settings = {{"tokens", {0}}, {"heights", {3, 1}}}};
    EXPECT_THAT(error("qbf-to-dirr", small), HasSubstr("did you mean 'qbf-to-dir'"));
    EXPECT_THAT(error("qbf-to-dif,dir-to-uir4", small), HasSubstr("qbf-to-dif makes dif"));
    EXPECT_THAT(error("dir-to-uir4", small), HasSubstr("takes dir, not qbf"));
    EXPECT_THAT(error("sat-to-durak-defence", small), HasSubstr("no universal variable"));
    EXPECT_THAT(error("qbf-to-dir", small, {.as_printed = true}), HasSubstr("erratum"));
    EXPECT_THAT(error("qbf-to-dir", small, {.expand = true}), HasSubstr("edge-geography"));
    EXPECT_THAT(error("qbf-to-edge-geography", small, {.lengths = "L=x"}), HasSubstr("no length"));
    EXPECT_THAT(error("dir-to-uir4", arc), HasSubstr("heights up to 1"));
    EXPECT_THAT(error("unstack", arc), HasSubstr("heights up to 2"));
    EXPECT_THAT(error("unstack",
                      {.game = "upr", .graph = graph_of("01"), .settings = {{"tokens", {0, 1}}}}),
                HasSubstr("partizan"));
    EXPECT_THAT(error("clique-forming-to-gp-avoidance", {.graph = graph_of("01")}),
                HasSubstr("misere"));
}

TEST(Gadgets, TheBuilderLabelsVerticesAndRefusesStrangers) {
    GadgetBuilder builder(false);
    builder.role("tail: first");
    const Vertex root = builder.vertex("r");
    EXPECT_EQ(builder.tail(root, "t", 2), 2U);
    EXPECT_THAT(builder.graph().labels, testing::ElementsAre("r", "t1", "t2"));
    EXPECT_EQ(builder.graph().edges, graph_of("01 12").edges);
    EXPECT_EQ(gadget_of(builder.graph().roles[1]), "tail");
    EXPECT_THROW(builder.link(0, 3), InputError);
}

TEST(Gadgets, AnyFormulaBecomesAnAlternatingThreeCnf) {
    EXPECT_EQ(alternating_3cnf(formula("a", {{-1, 7}}).formula),
              formula("ea", {{-2, 1, 1}}).formula);
}

}  // namespace
}  // namespace lastmove::test

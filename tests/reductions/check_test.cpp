#include "lastmove/check.hpp"

#include <gmock/gmock.h>

#include "check/depth.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"
#include "reductions/formulas.hpp"
#include "support/graphs.hpp"
#include "support/oracle.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

const UserReduction identity_reduction{[](const Position& source) { return source; }};

/// Forgets the last clause, unless that is the only one.
Position forgetful(Position source) {
    if (source.formula.clauses.size() > 1) source.formula.clauses.pop_back();
    return reduce("qbf-to-dir", source).position;
}

TEST(Check, EveryReductionPassesABalancedSample) {
    for (const ReductionInfo& info : reductions()) {
        if (info.name == "qbf-to-durak") continue;
        const bool slow = info.name == "qbf-to-dpf" || info.name == "qbf-to-upf";
        const bool from_formula = info.from.front() == "qbf";
        const CheckResult result = check(info.name, {.count = from_formula ? 4U : 16U,
                                                     .variables = slow ? 2 : 0,
                                                     .clauses = slow ? 3 : 0,
                                                     .limits = {.threads = 1}});
        EXPECT_EQ(result.wrong + result.unknown, 0U) << info.name;
        EXPECT_EQ(result.first, from_formula ? 2U : 8U) << info.name;
        EXPECT_EQ(result.second, result.first) << info.name;
    }
}

TEST(Check, DecidesTheSmallestDurakDealsOfEachWinner) {
    const CheckResult result = check(
        "qbf-to-durak",
        {.positions = {formula("ea", {{1}}), formula("ea", {{2}})}, .limits = {.threads = 1}});
    EXPECT_EQ(result.wrong + result.unknown, 0U);
    EXPECT_EQ(std::pair(result.first, result.second), std::pair(1UL, 1UL));
}

TEST(Check, FindsEachErratumAndShrinksItToOneLiteral) {
    for (const char* name : {"qbf-to-dif", "qbf-to-upf", "qbf-to-misere-node-kayles"}) {
        const CheckResult result =
            check(name, {.count = 2, .variables = 4, .clauses = 3}, {.as_printed = true});
        ASSERT_EQ(result.wrong, 1U) << name;
        const Position& small = result.counterexample->position;
        EXPECT_THAT(small.formula.clauses, testing::ElementsAre(testing::SizeIs(1))) << name;
        EXPECT_NE(solve(reduce(name, small, {.as_printed = true}).position).winner,
                  plain_winner(small));
    }
}

TEST(Check, FindsThatPartizanGamesCannotBeUnstacked) {
    for (const std::uint64_t seed : {1, 2, 3}) {
        const CheckResult result = check("unstack", {.seed = seed}, {.as_printed = true});
        ASSERT_TRUE(result.counterexample);
        EXPECT_THAT(result.counterexample->position.settings.numbers("heights"),
                    testing::ElementsAre(1, 2));
        EXPECT_THAT(result.counterexample->position.graph.edges, testing::SizeIs(1));
    }
}

TEST(Check, CatchesWrongPathLengths) {
    for (const char* lengths : {"L=2S", "red-tail=4m+2", "red-tail=4m+5", "S=2"}) {
        const CheckOptions size{.count = 6, .variables = 3, .clauses = 3};
        EXPECT_GT(check("qbf-to-edge-geography", size, {.lengths = lengths}).wrong, 0U) << lengths;
    }
}

TEST(Check, ExhaustiveListsHaveTheKnownCounts) {
    const auto listed = [](CheckOptions options) {
        options.exhaustive = true;
        return check(identity_reduction, options);
    };
    const CheckResult formulas = listed({.game = "qbf"});
    EXPECT_EQ(std::pair(formulas.first, formulas.second), std::pair(81UL, 38UL));
    // Graphs, rooted graphs and rooted digraphs up to isomorphism, size by size.
    EXPECT_EQ(listed({.game = "node-kayles", .vertices = 5}).checked, 1U + 2 + 4 + 11 + 34);
    EXPECT_EQ(listed({.game = "uir", .vertices = 4}).checked, 1U + 2 + 6 + 20);
    EXPECT_EQ(listed({.game = "dir", .vertices = 3}).checked, 1U + 4 + 36);
    EXPECT_EQ(listed({.game = "dpr", .vertices = 2, .height = 2}).checked, 4U * 4);
    EXPECT_EQ(listed({.game = "durak", .cards = 4}).checked, 81U - 2 * 16 + 1);
    EXPECT_THROW(listed({.game = "node-kayles", .vertices = 12}), LimitError);
    EXPECT_THROW(listed({.game = "qbf", .variables = 10, .clauses = 10}), LimitError);
}

TEST(Check, TheWinnerHurriesAndTheLoserDelays) {
    const auto depth = [](const char* arcs) {
        return checking::depth_of(
                   {.game = "dir", .graph = graph_of(arcs, true), .settings = {{"tokens", {0}}}})
            .value()
            .moves;
    };
    EXPECT_EQ(depth("10"), 0);
    EXPECT_EQ(depth("01 12 23 04"), 1);
    EXPECT_EQ(depth("01 12 03 34 45 56"), 4);
    EXPECT_FALSE(checking::depth_of(read("grid:9x9", {.game = "node-kayles"})).value().exact);
}

TEST(Check, ThreadsDoNotChangeTheReport) {
    CheckOptions options{.count = 30, .game = "qbf", .limits = {.threads = 1}};
    const CheckResult alone = check({forgetful}, options);
    options.limits.threads = 4;
    const CheckResult shared = check({forgetful}, options);
    ASSERT_GT(alone.wrong, 0U);
    EXPECT_EQ(shared.wrong, alone.wrong);
    EXPECT_EQ(shared.first_wrong->position, alone.first_wrong->position);
    EXPECT_EQ(shared.counterexample->position, alone.counterexample->position);
    EXPECT_THAT(alone.counterexample->position.formula.clauses,
                testing::ElementsAre(testing::SizeIs(1), testing::SizeIs(1)));
}

TEST(Check, AFlipMustBeDeclared) {
    const auto to_gp = [](const Position& source) {
        return reduce("clique-forming-to-gp-achievement", source).position;
    };
    const CheckOptions options{.count = 8, .game = "clique-forming", .vertices = 5};
    EXPECT_EQ(check({to_gp, true}, options).wrong, 0U);
    EXPECT_EQ(check({to_gp, false}, options).wrong, 8U);
}

TEST(Check, UnknownIsNeverAgreement) {
    const UserReduction too_hard{
        [](const Position&) { return read("random:200,0.05,1", {.game = "node-kayles"}); }};
    const CheckResult result =
        check(too_hard, {.count = 2, .game = "qbf", .limits = {.threads = 1, .time = 0.05}});
    EXPECT_EQ(result.unknown, 2U);
    EXPECT_EQ(result.wrong, 0U);
    EXPECT_THAT(result.undecided, testing::SizeIs(2));
}

TEST(Check, AFailingFunctionIsWrongAndASystemErrorEndsTheCheck) {
    const CheckOptions options{.count = 4, .game = "dir"};
    const auto picky = [](const Position& source) {
        if (source.graph.edges.size() >= 3) throw std::runtime_error("too many arcs");
        return source;
    };
    const Finding found = check({picky}, options).counterexample.value();
    EXPECT_THAT(found.reason, HasSubstr("too many arcs"));
    EXPECT_THAT(found.position.graph.edges, testing::SizeIs(3));
    const auto tokenless = [](Position source) {
        source.settings.erase("tokens");
        return source;
    };
    EXPECT_THAT(check({tokenless}, options).counterexample->reason, HasSubstr("no valid position"));
    EXPECT_THROW(
        check({[](const Position&) -> Position { throw SystemError("no disk"); }}, options),
        SystemError);
}

TEST(Check, CancellingEndsItAsIncomplete) {
    std::atomic<bool> cancel = false;
    const CheckResult result =
        check("qbf-to-dir",
              {.variables = 4,
               .limits = {.threads = 1, .cancel = &cancel},
               .progress = [&](const CheckResult& so_far) { cancel = so_far.checked == 3; }});
    EXPECT_EQ(result.checked, 3U);
    EXPECT_FALSE(result.complete);
}

TEST(Check, RefusesOptionsThatDoNotFit) {
    const auto error = [](const char* chain, const CheckOptions& options) {
        return input_error([&] { check(chain, options); });
    };
    EXPECT_THAT(error("qbf-to-dir", {.vertices = 5}), HasSubstr("no vertices"));
    EXPECT_THAT(error("unstack", {.clauses = 5}), HasSubstr("no clauses"));
    EXPECT_THAT(error("qbf-to-dir", {.variables = 1, .clauses = 1}), HasSubstr("balanced"));
    EXPECT_THAT(error("dir-to-uir4", {.misere = true}), HasSubstr("normal play"));
    EXPECT_THAT(error("qbf-to-dir", {.exhaustive = true, .count = 5}), HasSubstr("no count"));
    EXPECT_THAT(input_error([] { check(identity_reduction, {}); }), HasSubstr("name the game"));
}

}  // namespace
}  // namespace lastmove::test

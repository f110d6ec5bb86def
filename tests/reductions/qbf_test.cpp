#include <gmock/gmock.h>

#include "platform/process.hpp"
#include "reductions/formulas.hpp"
#include "solvers/qbf/search.hpp"
#include "support/resume.hpp"

namespace lastmove::test {
namespace {

/// No short cut settles it: each pigeon needs one of too few holes.
Position pigeons(int holes) {
    Position position{.game = "qbf"};
    const auto sits = [&](int pigeon, int hole) { return pigeon * holes + hole + 1; };
    for (int pigeon = 0; pigeon <= holes; ++pigeon) {
        std::vector<int> somewhere;
        for (int hole = 0; hole < holes; ++hole) {
            somewhere.push_back(sits(pigeon, hole));
            for (int earlier = 0; earlier < pigeon; ++earlier) {
                position.formula.clauses.push_back({-sits(pigeon, hole), -sits(earlier, hole)});
            }
        }
        position.formula.clauses.push_back(somewhere);
    }
    return position;
}

TEST(Qbf, FreeVariablesAreExistentialAndOutermost) {
    Position position = formula("a", {{1, -2}, {-1, 2}});
    EXPECT_EQ(solve(position).winner, Winner::second);
    EXPECT_THAT(start(position)->moves(), testing::ElementsAre("2", "-2"));
    position.formula.prefix.push_back({false, 2});
    EXPECT_EQ(solve(position).winner, Winner::first);
    EXPECT_EQ(start(position)->to_move(), Player::second);
}

TEST(Qbf, EmptyClausesAndTautologies) {
    EXPECT_EQ(solve(formula("", {})).winner, Winner::first);
    EXPECT_EQ(solve(formula("", {{}})).winner, Winner::second);
    EXPECT_EQ(solve(formula("a", {{1, -1}})).winner, Winner::first);
}

TEST(Qbf, RefusesBadFormulasAndMoves) {
    using testing::HasSubstr;
    EXPECT_THAT(input_error([] { solve(formula("e", {{0}})); }), HasSubstr("clause 1 holds 0"));
    EXPECT_THAT(input_error([] { solve(formula("e", {{INT32_MIN}})); }), HasSubstr("limit"));
    Position twice = formula("ea", {});
    twice.formula.prefix[1].variable = 1;
    EXPECT_THAT(input_error([&] { solve(twice); }), HasSubstr("bound twice"));
    EXPECT_THAT(input_error([] { start(formula("ea", {}))->play("2"); }), HasSubstr("1 and -1"));
}

TEST(Qbf, EachRuleKeepsTheValuesOfThePlainRules) {
    Random random(1);
    const std::vector<Variant> variants = rule_variants(qbf::all_rules);
    for (int round = 0; round < 150; ++round) {
        ASSERT_TRUE(matches_rules(wild_formula(random, 7, 8, 4), variants)) << round;
    }
}

TEST(Qbf, OutsideSolversAgreeWithThePlainRules) {
    if (!program_exists("depqbf")) GTEST_SKIP() << "depqbf is not installed";
    Random random(2);
    const Variant outside{.tuning = {.disabled_rules = qbf::own_search}};
    std::set<std::string> methods;
    for (int round = 0; round < 60; ++round) {
        const Position position = wild_formula(random, 6, 7, 4);
        ASSERT_TRUE(matches_rules(position, {outside})) << round;
        methods.insert(solve(position, outside.options, outside.tuning).method);
    }
    EXPECT_THAT(methods, testing::ElementsAre("cadical", "depqbf", "search"));
}

TEST(Qbf, AFormulaTooWideToSearchGoesToCadical) {
    Position chain = formula("", {{1}});
    for (int variable = 1; variable < 500; ++variable) {
        chain.formula.clauses.push_back({-variable, variable + 1});
    }
    const Result result = solve(chain, {.line = true});
    EXPECT_EQ(result.winner, Winner::first);
    EXPECT_EQ(result.method, "cadical");
    EXPECT_EQ(result.line->back(), "500");
    chain.formula.clauses.push_back({-500});
    EXPECT_EQ(solve(chain).winner, Winner::second);
}

TEST(Qbf, AHardFormulaEndsAsUnknownAtTheTimeLimit) {
    const Result result = solve(pigeons(14), {.time = 0.02});
    EXPECT_EQ(result.winner, Winner::unknown);
    EXPECT_EQ(result.limit, "time");
}

TEST(Qbf, ResumesFromKeptEntries) { EXPECT_TRUE(resumes_soundly(pigeons(6), {Variant{}})); }

}  // namespace
}  // namespace lastmove::test

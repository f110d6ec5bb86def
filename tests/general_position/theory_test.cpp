#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/families.hpp"
#include "lastmove/io.hpp"
#include "support/data.hpp"
#include "support/graphs.hpp"
#include "support/oracle.hpp"

namespace lastmove::general_position {
namespace {

enum class Plays : std::uint8_t { normal, misere, both };

Result on_family(const std::string& family, bool misere, bool nimber = false) {
    return solve({.game = "general-position", .family = family, .misere = misere},
                 {.nimber = nimber, .threads = 1});
}

/// Whether theory gave the result, and search agrees with its winner, its move and the nimber.
testing::AssertionResult theory_matches_search(const Position& position) {
    const Result theory = solve(position, {.threads = 1});
    const Options search{.nimber = !position.misere, .theory = false, .threads = 1};
    const Result searched = solve(position, search);
    const auto fault = [&](const char* what) {
        return testing::AssertionFailure() << what << (position.misere ? ", misere" : ", normal");
    };
    if (theory.method == "search" || searched.method != "search") return fault("wrong method");
    if (theory.winner != searched.winner) return fault("wrong winner");
    if (theory.move.has_value() != searched.move.has_value())
        return fault("a move too few or many");
    if (!position.misere &&
        solve(position, {.nimber = true, .threads = 1}).nimber != searched.nimber) {
        return fault("wrong nimber");
    }
    if (theory.move) {
        Position next = position;
        next.after.push_back(*theory.move);
        if (solve(next, search).winner != theory.winner) return fault("a losing move");
    }
    return testing::AssertionSuccess();
}

/// Checks a family by name and, if it is `recognised`, as a plain graph with other numbers.
void check_family(const std::string& family, Plays plays, bool recognised = true) {
    Random random(family.size());
    for (const bool misere : {false, true}) {
        if (plays == (misere ? Plays::normal : Plays::misere)) continue;
        Position position{.game = "general-position", .family = family, .misere = misere};
        EXPECT_TRUE(theory_matches_search(position)) << family;
        if (!recognised) continue;
        position.graph = test::shuffled(random, build(parse_family(family)));
        position.family.clear();
        EXPECT_TRUE(theory_matches_search(position)) << family << " as a plain graph";
    }
}

TEST(GeneralPositionTheory, FamiliesOfOneNumber) {
    for (int size = 0; size <= 17; ++size) {
        for (const char* const name : {"complete", "empty", "path", "star"}) {
            check_family(fmt::format("{}:{}", name, size), Plays::both);
        }
        if (size >= 3) check_family(fmt::format("cycle:{}", size), Plays::both);
        if (size <= 5) check_family(fmt::format("hypercube:{}", size), Plays::normal);
    }
    check_family("petersen:5,2", Plays::both);
    check_family("kneser:5,2", Plays::both);
}

TEST(GeneralPositionTheory, CompleteMultipartiteGraphs) {
    for (int parts = 1; parts <= 4; ++parts) {
        for (int sizes = 0; sizes < 1 << 2 * parts; sizes += parts == 4 ? 3 : 1) {
            std::string family = "multipartite:";
            for (int part = 0; part < parts; ++part) {
                family += fmt::format("{}{}", part > 0 ? "," : "", 1 + (sizes >> 2 * part & 3));
            }
            check_family(family, Plays::both);
        }
    }
}

TEST(GeneralPositionTheory, BipartiteGraphs) {
    for (int rows = 0; rows <= 5; ++rows) {
        for (int columns = 0; columns <= 5; ++columns) {
            check_family(fmt::format("grid:{}x{}", rows, columns), Plays::normal);
            check_family(fmt::format("knight:{}x{}", rows, columns), Plays::normal);
        }
        check_family(fmt::format("cylinder:{}x6", rows), Plays::normal);
    }
    for (const char* const family :
         {"torus:4x6", "petersen:8,3", "petersen:6,3", "union(path:3,knight:3x3)",
          "union(empty:3,cycle:6)", "union(knight:3x3,knight:2x3)", "cartesian(knight:3x3,empty:3)",
          "cartesian(union(path:2,path:1),union(path:3,path:1))", "cartesian(star:3,complete:2)"}) {
        check_family(family, Plays::normal);
    }
}

TEST(GeneralPositionTheory, Wheels) {
    for (int hubs = 1; hubs <= 4; ++hubs) {
        for (int rim = 3; rim <= 10; ++rim) {
            const bool proved = hubs % 2 == 1 || rim == 3;
            check_family(fmt::format("wheel:{},{}", hubs, rim),
                         proved ? Plays::both : Plays::misere, false);
        }
    }
}

TEST(GeneralPositionTheory, RooksGraphs) {
    for (int rows = 0; rows <= 5; ++rows) {
        for (int columns = 0; columns <= 6; ++columns) {
            check_family(fmt::format("rook:{}x{}", rows, columns), Plays::both);
        }
    }
    check_family("cartesian(complete:3,cycle:3)", Plays::both);
    check_family("line(multipartite:3,4)", Plays::both);
}

TEST(GeneralPositionTheory, RooksGraphsInPlay) {
    Random random(1);
    for (int round = 0; round < 40; ++round) {
        const std::string family =
            fmt::format("rook:{}x{}", random.between(2, 5), random.between(3, 6));
        Position position{.game = "general-position",
                          .graph = test::shuffled(random, build(parse_family(family))),
                          .misere = round % 2 == 1};
        for (const auto state = start(position); !state->moves().empty();) {
            const std::vector<Move> moves = state->moves();
            position.after.push_back(state->play(moves[random.below(moves.size())]));
            ASSERT_TRUE(theory_matches_search(position)) << family << " round " << round;
        }
    }
}

// The bit sets of lone cells pass a word here. The formula for achievement is proved.
TEST(GeneralPositionTheory, StarForestsOfSeveralWords) {
    for (const int columns : {66, 67}) {
        const Position position{
            .game = "gp-achievement", .family = fmt::format("rook:67x{}", columns), .after = {"0"}};
        const Result result = solve(position, {.threads = 1});
        EXPECT_EQ(result.method, "star forests");
        EXPECT_EQ(result.winner, columns == 67 ? Winner::first : Winner::second);
    }
}

TEST(GeneralPositionTheory, LexicographicProductsWithCliques) {
    for (const char* const base : {"empty:0", "empty:3", "path:4", "cycle:5", "wheel:2,5",
                                   "random:7,0.4,1", "random:8,0.3,2", "random:7,0.5,3",
                                   "line(random:4,0.1,1)", "line(path:2)", "multipartite:2,3,2"}) {
        for (int clique = 0; clique <= 3; ++clique) {
            check_family(fmt::format("lexicographic({},complete:{})", base, clique), Plays::both,
                         false);
        }
    }
}

TEST(GeneralPositionTheory, AnswersFamiliesTooLargeToBuild) {
    EXPECT_EQ(on_family("rook:1000x1000", false).winner, Winner::second);
    EXPECT_EQ(on_family("rook:9999999999x9999999999", false, true).nimber, 1U);
    EXPECT_EQ(on_family("rook:200x200", true).method, "star forests");
    EXPECT_EQ(on_family("hypercube:100", false).method, "bipartite graph");
    EXPECT_EQ(on_family("cycle:18446744073709551615", false).winner, Winner::first);
    EXPECT_EQ(on_family("multipartite:5000000001,5000000000", true).move, "5000000001");
    EXPECT_EQ(on_family("lexicographic(queens:50,complete:1000)", true).winner, Winner::first);
    EXPECT_NE(test::input_error([] { on_family("multipartite:18446744073709551615,2", true); }),
              "no error");
}

TEST(GeneralPositionTheory, UnprovedPatternsAreSearched) {
    for (const char* const family : {"grid:3x4", "cylinder:3x5", "cylinder:2x6", "hypercube:4",
                                     "torus:3x5", "kneser:6,2", "petersen:7,2"}) {
        EXPECT_EQ(on_family(family, true).method, "search") << family;
    }
    for (const char* const family : {"cylinder:3x5", "cylinder:2x5", "torus:4x5", "wheel:2,9"}) {
        EXPECT_EQ(on_family(family, false).method, "search") << family;
    }
    // Chandran, Klavžar, Neethu and Sampaio give this one to the first player.
    EXPECT_EQ(on_family("rook:4x4", true).winner, Winner::second);
}

TEST(GeneralPositionTheory, ChosenVerticesRuleOutTheFormsForTheStart) {
    for (const char* const family : {"cycle:7", "multipartite:2,3,3", "rook:3x3", "grid:3x3"}) {
        const Position position{
            .game = "gp-achievement", .family = family, .settings = {{"chosen", {0}}}};
        EXPECT_TRUE(test::matches_rules(position)) << family;
    }
}

TEST(GeneralPositionValues, AreTheKnownOnes) {
    int checked = 0;
    for (const std::vector<std::string>& row : test::data_rows("placement-values.tsv")) {
        if (row[0] != "general-position") continue;
        const Position position{
            .game = row[0], .graph = read("g6:" + row[4]).graph, .misere = row[1] == "misere"};
        for (const bool theory : {false, true}) {
            const Result result =
                solve(position, {.nimber = row[6] != "-", .theory = theory, .threads = 1});
            EXPECT_EQ(result.winner == Winner::first, row[5] == "1") << row[2] << ' ' << row[3];
            EXPECT_EQ(result.nimber ? std::to_string(*result.nimber) : "-", row[6]) << row[3];
        }
        ++checked;
    }
    EXPECT_GT(checked, 100);
}

}  // namespace
}  // namespace lastmove::general_position

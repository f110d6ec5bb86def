// Values that were published, or computed by other programs.
#include <gtest/gtest.h>

#include "kayles/cases.hpp"
#include "support/data.hpp"

namespace lastmove::kayles {
namespace {

const test::Variant search_only{{.theory = false, .threads = 1}};

TEST(KnownValues, StartPositions) {
    int checked = 0;
    for (const auto& row : test::data_rows("placement-values.tsv")) {
        if (row[0] == "general-position") continue;
        SCOPED_TRACE(row[0] + " " + row[1] + " " + row[2] + " " + row[3]);
        const Position position = position_on(family("g6:" + row[4]), row[1] == "misere", row[0]);
        const Winner winner = row[5] == "1" ? Winner::first : Winner::second;
        EXPECT_EQ(solve(position, search_only.options).winner, winner);
        if (row[6] != "-") {
            EXPECT_EQ(std::to_string(value_of(position, search_only)), row[6]);
        }
        ++checked;
    }
    EXPECT_GT(checked, 90);
}

/// The position of a row of published values, if it is quick to solve.
std::optional<Position> published_position(const std::vector<std::string>& row) {
    // Such as "m=3,n=7" or "n=9".
    const int first = std::stoi(row[3].substr(row[3].find('=') + 1));
    const int second = std::stoi(row[3].substr(row[3].rfind('=') + 1));
    const std::string grid = "grid:" + std::to_string(first) + "x" + std::to_string(second);
    const bool misere = row[1] == "misere";
    if (row[2] == "cram" && first * second <= 30)
        return position_on(family(grid), misere, "arc-kayles");
    if (row[2] == "grid" && first * second <= (first == 3 ? 48 : 36))
        return position_on(family(grid));
    if (row[2] == "generalized-petersen" && first <= 21) {
        return position_on(family("petersen:" + std::to_string(first) + ",2"));
    }
    if (row[2] == "path" || (row[2] == "queens" && first <= 11)) {
        return position_on(family(row[2] + ":" + std::to_string(first)));
    }
    return std::nullopt;
}

TEST(KnownValues, PublishedFamiliesUnderRandomLabels) {
    Random random(11);
    int checked = 0;
    for (const auto& row : test::data_rows("published-values.tsv")) {
        std::optional<Position> position = published_position(row);
        if (!position) continue;
        position->graph = test::shuffled(random, position->graph);
        const Nimber listed = std::stoi(row[4]);
        EXPECT_EQ(value_of(*position, search_only), listed)
            << row[1] << " " << row[2] << " " << row[3];
        ++checked;
    }
    EXPECT_GT(checked, 170);
}

TEST(KnownValues, LargestSets) {
    const auto largest = [](const std::string& game, const std::string& name, bool theory) {
        Session session(position_on(family(name), false, game), {.theory = theory, .threads = 1});
        return session.solver().largest(session.root());
    };
    for (const bool theory : {false, true}) {
        EXPECT_EQ(largest("node-kayles", "queens:9", theory), 9U);
        EXPECT_EQ(largest("node-kayles", "king:19x19", theory), 100U);
        EXPECT_EQ(largest("node-kayles", "knight:8", theory), 32U);
        EXPECT_EQ(largest("node-kayles", "kneser:8,3", theory), 21U);
        EXPECT_EQ(largest("node-kayles", "cycle:20001", theory), 10000U);
        EXPECT_EQ(largest("clique-forming", "king:80x80", theory), 4U);
        EXPECT_EQ(largest("arc-kayles", "grid:5x5", theory), 12U);
    }
    EXPECT_EQ(largest("node-kayles", "grid:101x101", true), 5101U);
    EXPECT_EQ(largest("arc-kayles", "king:51x51", true), 1300U);
}

}  // namespace
}  // namespace lastmove::kayles

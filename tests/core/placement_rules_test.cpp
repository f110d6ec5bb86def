#include <gmock/gmock.h>

#include "games/placement/placement.hpp"
#include "lastmove/io.hpp"
#include "support/data.hpp"
#include "support/graphs.hpp"
#include "support/oracle.hpp"

namespace lastmove {
namespace {

TEST(PlacementRules, GiveTheKnownValues) {
    int checked = 0;
    for (const auto& row : test::data_rows("placement-values.tsv")) {
        Position position = read("g6:" + row[4], {.game = row[0]});
        if (position.graph.vertices > 12) continue;
        position.misere = row[1] == "misere";
        const auto state = start(position);
        EXPECT_EQ(test::Oracle().winner(*state) == Winner::first, row[5] == "1") << row[4];
        if (row[6] != "-") {
            EXPECT_EQ(std::to_string(test::Oracle().nimber(*state)), row[6]) << row[4];
        }
        ++checked;
    }
    EXPECT_GT(checked, 100);
}

TEST(PlacementRules, ExplainIllegalMoves) {
    const auto refusal = [](const std::string& game, std::vector<Move> after) {
        return test::input_error(
            [&] { start({.game = game, .graph = test::graph_of("01 12 23"), .after = after}); });
    };
    EXPECT_EQ(refusal("node-kayles", {"1", "2"}),
              "move 2, '2': 2 is adjacent to 1, which is taken");
    EXPECT_EQ(refusal("node-kayles", {"1", "1"}), "move 2, '1': 1 is already taken");
    EXPECT_EQ(refusal("node-kayles", {"4"}),
              "move 1, '4': there is no vertex '4': the vertices are 0 to 3");
    EXPECT_EQ(refusal("clique-forming", {"0", "2"}),
              "move 2, '2': 2 is not adjacent to 0, which is taken");
    EXPECT_EQ(refusal("gp-avoidance", {"0", "3", "1"}),
              "move 3, '1': 0, 3 and 1 lie on one shortest path");
    EXPECT_EQ(refusal("arc-kayles", {"1-0", "2-1"}),
              "move 2, '2-1': 1-2 meets 0-1, which is taken");
    EXPECT_EQ(refusal("arc-kayles", {"0-3"}), "move 1, '0-3': there is no edge between 0 and 3");
}

TEST(PlacementRules, TriplesAcrossComponentsAreAllowed) {
    const Position position{.game = "general-position",
                            .graph = test::graph_of("01 23"),
                            .settings = {{"chosen", {0, 2, 1}}}};
    EXPECT_THAT(start(position)->moves(), testing::ElementsAre("3"));
    EXPECT_EQ(start(position)->to_move(), Player::first);
}

}  // namespace
}  // namespace lastmove

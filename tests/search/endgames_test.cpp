#include "search/endgames.hpp"

#include <gtest/gtest.h>

namespace lastmove::test {
namespace {

std::optional<bool> win_in(Endgames& endgames, int cost) {
    return endgames.mover_wins([&](int& steps) {
        steps = std::max(-1, steps - cost);
        return true;
    });
}

TEST(Endgames, APlayOutThatRunsOutOfStepsGivesNoAnswer) {
    Endgames endgames(20, 100);
    EXPECT_EQ(win_in(endgames, 1000), true);
    EXPECT_EQ(win_in(endgames, 1'000'000), std::nullopt);
}

TEST(Endgames, TheSizeFollowsTheCost) {
    Endgames endgames(20, 100);
    EXPECT_FALSE(endgames.takes(20));
    for (int round = 0; round < 10'000; ++round) win_in(endgames, 10);
    EXPECT_TRUE(endgames.takes(20));
    EXPECT_FALSE(endgames.takes(21));
    for (int round = 0; round < 10'000; ++round) win_in(endgames, 1000);
    EXPECT_FALSE(endgames.takes(10));
    EXPECT_TRUE(endgames.takes(5));
}

}  // namespace
}  // namespace lastmove::test

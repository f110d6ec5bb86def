#include <gmock/gmock.h>

#include "games/geography/geography.hpp"
#include "geography/positions.hpp"
#include "support/oracle.hpp"

namespace lastmove::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string error_on_start(const Position& position) {
    return input_error([&] { start(position); });
}

std::string error_on_move(const Position& position, std::string_view move) {
    const auto state = start(position);
    const std::string before = state->key();
    std::string error = input_error([&] { state->play(move); });
    EXPECT_EQ(state->key(), before);
    return error;
}

TEST(GeographyRules, KnownPositionsHaveTheirValues) {
    struct Row {
        std::string_view edges;
        /// Whether the mover wins or loses, in the order of `variants`.
        std::string_view values;
        std::vector<std::uint8_t> heights{};
        bool misere = false;
        Vertex second_token = 1;
    };
    constexpr std::string_view sample = "03 14 21 31 40 43";
    const Row rows[] = {{sample, "WLLWLWLW"},
                        {sample, "LWWWLLLL", {}, true},
                        {sample, "WLLLWWLL", {2, 2, 2, 2, 2}},
                        {sample, "WLLWLWLW", {3, 3, 3, 3, 3}},
                        {"01 12 20 23 34", "LLLLLWWW"},
                        {"01 12 13 23 34 45", "LLLLWLLL"},
                        {"01", "LLLLLLLL", {3, 1}},
                        {"01", "WWLLLLLL", {3, 2}},
                        {"01 12 23 34", "LLLLLWLL", {2, 4, 3, 1, 1}},
                        {"01 12 23", "WWLLWWLL", {}, false, 2}};
    for (const Row& row : rows) {
        for (std::size_t index = 0; index < variants.size(); ++index) {
            Position position = geography_on(variants[index], row.edges, row.heights);
            position.misere = row.misere;
            if (position.settings.numbers("tokens").size() == 2)
                position.settings["tokens"].numbers[1] = row.second_token;
            const Winner winner = row.values[index] == 'W' ? Winner::first : Winner::second;
            EXPECT_EQ(plain_winner(position), winner) << position.game << ' ' << row.edges;
            EXPECT_EQ(solve(position, {.threads = 1}).winner, winner)
                << position.game << ' ' << row.edges;
        }
    }
}

TEST(GeographyRules, FoxAndGeisslersCounterexampleIsWonByAFreeDeletion) {
    Position position = geography_on("uif", "01 12 20 23 34");
    position.after = {"2/3"};
    EXPECT_EQ(plain_winner(position), Winner::first);
    EXPECT_TRUE(matches_rules(position));
}

TEST(GeographyRules, MovesListTheRegularOneFirst) {
    EXPECT_THAT(start(geography_on("uir", "02 03 12 23"))->moves(), ElementsAre("2", "3"));
    EXPECT_THAT(start(geography_on("uif", "02 03 12 23"))->moves(),
                ElementsAre("2", "2/1", "2/3", "3", "3/2"));
    EXPECT_THAT(start(geography_on("upf", "01 02 12 23"))->moves(), ElementsAre("2", "2/3"));
    EXPECT_THAT(start(geography_on("dif", "02 12 23"))->moves(), ElementsAre("2", "2/1"));
}

TEST(GeographyRules, LoopsAndRepeatedArcsAreIgnored) {
    EXPECT_THAT(start(geography_on("dif", "00 01 01 11"))->moves(), ElementsAre("1"));
}

TEST(GeographyRules, TheMoverKeyPicksTheToken) {
    Position position = geography_on("upr", "02 13");
    position.settings["mover"] = 1;
    EXPECT_THAT(start(position)->moves(), ElementsAre("3"));
    EXPECT_EQ(start(position)->to_move(), Player::first);
}

TEST(GeographyRules, MovesGoByLabels) {
    Position position = geography_on("uif", "01 12");
    position.graph.labels = {"Oslo", "a/b", "New York"};
    const auto state = start(position);
    EXPECT_THAT(state->moves(), ElementsAre(R"("a/b")", R"("a/b"/"New York")"));
    EXPECT_EQ(state->clone()->play(R"("a/b" / Oslo)"), R"("a/b")");
    EXPECT_EQ(state->play(R"("a/b"/New York)"), R"("a/b"/"New York")");
}

TEST(GeographyRules, AnIllegalMoveSaysWhy) {
    const Position steep = geography_on("upf", "01 02 03 04 14 45 46 27", {3, 3, 1, 0, 2, 0, 1, 1});
    EXPECT_THAT(error_on_move(steep, "0"), HasSubstr("must move"));
    EXPECT_THAT(error_on_move(steep, "1"), HasSubstr("the other token is on 1"));
    EXPECT_THAT(error_on_move(steep, "2"), HasSubstr("drops by at most 1"));
    EXPECT_THAT(error_on_move(steep, "3"), HasSubstr("3 is deleted"));
    EXPECT_THAT(error_on_move(steep, "6"), HasSubstr("no edge from 0 to 6"));
    EXPECT_THAT(error_on_move(steep, "9"), HasSubstr("no vertex '9'"));
    EXPECT_THAT(error_on_move(steep, "4/1"), HasSubstr("the other token is on it"));
    EXPECT_THAT(error_on_move(steep, "4/4"), HasSubstr("the token enters it"));
    EXPECT_THAT(error_on_move(steep, "4/5"), HasSubstr("it is deleted"));
    EXPECT_THAT(error_on_move(steep, "4/7"), HasSubstr("no edge from 7 to 4"));
    EXPECT_THAT(error_on_move(steep, "4/6/7"), HasSubstr("a move is W"));
    EXPECT_THAT(error_on_move(steep, ""), HasSubstr("no vertex ''"));
    EXPECT_THAT(error_on_move(geography_on("dir", "01 21"), "1/2"), HasSubstr("restricted"));
}

TEST(GeographyRules, AnInvalidPositionNamesItsFault) {
    const auto with_tokens = [](std::string_view game, const std::vector<Vertex>& tokens) {
        Position position = geography_on(game, "01 12", {1, 1, 0});
        position.settings["tokens"] = tokens;
        return error_on_start(position);
    };
    EXPECT_THAT(with_tokens("uir", {3}), HasSubstr("off the graph"));
    EXPECT_THAT(with_tokens("dpr", {0, 2}), HasSubstr("deleted vertex"));
    EXPECT_THAT(with_tokens("uir", {}), HasSubstr("needs 1 token"));
    EXPECT_THAT(with_tokens("uir", {0, 1}), HasSubstr("has 1 token, not 2"));
    EXPECT_THAT(with_tokens("upf", {0}), HasSubstr("has 2 tokens, not 1"));
    EXPECT_THAT(with_tokens("upf", {1, 1}), HasSubstr("distinct"));
    EXPECT_THAT(error_on_start(geography_on("dir", "01 12", {1, 1})),
                HasSubstr("2 heights for 3 vertices"));
    EXPECT_THAT(error_on_start(geography_on("uir", graph_of("01", true))), HasSubstr("directed"));
}

}  // namespace
}  // namespace lastmove::test

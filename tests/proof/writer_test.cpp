// What `prove` writes is valid, and its claim is that of a brute force.
#include <gmock/gmock.h>

#include <set>

#include "lastmove/io.hpp"
#include "proof/cases.hpp"

namespace lastmove::test {
namespace {

Position on_family(const std::string& game, const std::string& family) {
    return read(family, {.game = game});
}

TEST(ProofWriter, ProvesTheTrueValueInEveryGame) {
    Random random(1);
    std::set<Winner> all_winners;
    for (const Game& game : games()) {
        std::set<Winner> winners;
        for (int round = 0; round < 30; ++round) {
            const Position position = small_position(random, game);
            SCOPED_TRACE(write(position));
            const bool nimber = has_nimber(position) && random.chance(0.5);
            const Options options{.nimber = nimber, .theory = round % 3 != 0};
            const Verification verdict = verdict_on_file(proof_file(position, options));
            ASSERT_TRUE(verdict.valid) << verdict.error;
            ASSERT_EQ(verdict.nimber.has_value(), nimber);
            ASSERT_EQ(verdict.winner, true_winner(position));
            ASSERT_TRUE(is_sound(verdict));
            winners.insert(verdict.winner);
        }
        EXPECT_THAT(winners, testing::IsSupersetOf({Winner::first, Winner::second})) << game.name;
        all_winners.merge(winners);
    }
    EXPECT_TRUE(all_winners.contains(Winner::draw));
}

TEST(ProofWriter, WinsWithTransferNeverGoInACircle) {
    Random random(2);
    for (int round = 0; round < 40; ++round) {
        // Two ranks in many suits make for many passes.
        std::vector<Card> pack(8);
        for (int card = 0; card < 8; ++card) pack[card] = {card % 4, 1 + card / 4};
        random.shuffle(pack);
        const Position position{.game = "durak",
                                .deal = {.attacker = {pack.begin(), pack.begin() + 2},
                                         .defender = {pack.begin() + 2, pack.begin() + 5},
                                         .cap = round % 2 == 0,
                                         .transfer = true}};
        const Verification verdict = verdict_on_file(proof_file(position));
        ASSERT_TRUE(verdict.valid) << verdict.error << write(position);
        ASSERT_TRUE(is_sound(verdict));
    }
}

TEST(ProofWriter, ProvesWordsOfAnySpelling) {
    Position position{
        .game = "edge-geography",
        .graph = {2, {{0, 1}, {1, 0}, {0, 0}, {1, 1}, {0, 1}}, true},
        .settings = {{"words", std::vector<std::string>{"a\nb", " b a ", "\"a\"", "end", "ab\r"}}}};
    for (const bool misere : {false, true}) {
        position.misere = misere;
        const Verification verdict = verdict_on_file(proof_file(position, {.nimber = !misere}));
        EXPECT_TRUE(verdict.valid) << verdict.error;
        EXPECT_TRUE(is_sound(verdict));
    }
}

TEST(ProofWriter, NamedStepsKeepLargeBoardsShort) {
    const auto steps = [](Position position, const std::vector<Vertex>& tokens = {}) {
        position.settings["tokens"] = tokens;
        const Verification verdict = verdict_on_file(proof_file(position));
        EXPECT_TRUE(verdict.valid) << verdict.error;
        return verdict.steps;
    };
    EXPECT_EQ(steps(on_family("uir", "grid:30x30"), {0}), 2U);
    EXPECT_EQ(steps(on_family("dir", "grid:30x30"), {0}), 2U);
    EXPECT_EQ(steps(on_family("uif", "grid:31x31"), {0}), 1U);
    EXPECT_EQ(steps(on_family("edge-geography", "grid:20x20"), {0}), 1U);
    EXPECT_EQ(steps(on_family("node-kayles", "torus:12x12")), 2U);
}

TEST(ProofWriter, ThreadsProveTheSameValue) {
    const Position position = on_family("node-kayles", "queens:6");
    const Verification verdict =
        verdict_on_file(proof_file(position, {.nimber = true, .threads = 3}));
    EXPECT_EQ(verdict.nimber, Oracle().nimber(*start(position))) << verdict.error;
}

}  // namespace
}  // namespace lastmove::test

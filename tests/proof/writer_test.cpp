// What `prove` writes is valid, and its claim is that of a brute force.
#include <gmock/gmock.h>

#include <set>

#include "lastmove/io.hpp"
#include "proof/cases.hpp"
#include "support/graphs.hpp"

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

TEST(ProofWriter, UsesEveryStepAndAgreesWithTheSolverOnAnyThreads) {
    std::set<std::string> steps;
    for (auto [position, options] : positions_for_every_step()) {
        const Result result = solve(position, options);
        for (const unsigned threads : {1, 3}) {
            options.threads = threads;
            const std::string file = proof_file(position, options);
            const Verification verdict = verdict_on_file(file);
            ASSERT_EQ(verdict.winner, result.winner) << verdict.error << write(position);
            ASSERT_EQ(verdict.nimber, result.nimber);
            for (const std::string& line : lines_of(file))
                steps.insert(line.substr(0, line.find(' ')));
        }
    }
    EXPECT_THAT(steps, testing::IsSupersetOf({"small", "sum", "heaps", "path", "pairing", "replies",
                                              "image", "race", "count", "outrun", "trim",
                                              "symmetry", "mirror", "kernel", "matching", "answers",
                                              "give", "nimber"}));
}

/// Too large for brute force, and with whatever settings `small_position` gives.
TEST(ProofWriter, ProvesLargerPositionsOfEveryGame) {
    Random random(8);
    for (const Game& game : games()) {
        for (int round = 0; round < proof_rounds() / 5 && game.board == Board::graph; ++round) {
            Position position = small_position(random, game);
            const int vertices = game.multigraph || game.plays_edges ? 10
                                 : game.placement                    ? 24
                                                                     : 12;
            const bool directed = position.graph.directed;
            position.graph = random_graph(
                random, vertices,
                (directed ? 0.15 : 0.12 + game.multigraph * 0.2) + 0.15 * random.fraction(),
                directed);
            if (game.multigraph && round % 2 == 0)
                position.graph.edges.push_back({2, static_cast<Vertex>(round % 3 + 1)});
            if (position.settings.contains("heights"))
                position.settings["heights"].numbers.resize(vertices, 1);
            position.after.clear();
            const Options options{.nimber = has_nimber(position) && random.chance(0.5),
                                  .theory = round % 3 != 0};
            SCOPED_TRACE(write(position));
            const Verification verdict = verdict_on_file(proof_file(position, options));
            ASSERT_TRUE(verdict.valid) << verdict.error;
        }
    }
}

TEST(ProofWriter, ProvesDealsWithAnyHouseRulesAndAStock) {
    Random random(9);
    for (int round = 0; round < 2 * proof_rounds(); ++round) {
        const Position position =
            larger_deal(random, game_named(round % 4 == 0 ? "durak-attack-only" : "durak"), 5);
        const Verification verdict =
            verdict_on_file(proof_file(position, {.threads = 1U + round % 2}));
        ASSERT_TRUE(verdict.valid) << verdict.error << write(position);
    }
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

TEST(ProofWriter, ProvesAGameOfTensOfThousandsOfMoves) {
    Position position = on_family("upr", "union(cycle:60,cycle:62)");
    position.graph.directed = true;
    position.game = "dpr";
    position.settings["tokens"] = {0, 60};
    position.settings["heights"] = std::vector<std::int64_t>(122, 255);
    for (const bool misere : {false, true}) {
        position.misere = misere;
        const Verification verdict = verdict_on_file(proof_file(position));
        EXPECT_EQ(verdict.winner, solve(position).winner) << verdict.error << verdict.limit;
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
    // On the plain rules each step is a lemma, and citing that is a step too.
    EXPECT_EQ(steps(on_family("uir", "grid:30x30"), {0}), 4U);
    EXPECT_EQ(steps(on_family("dir", "grid:30x30"), {0}), 4U);
    EXPECT_EQ(steps(on_family("uif", "grid:31x31"), {0}), 2U);
    EXPECT_EQ(steps(on_family("edge-geography", "grid:20x20"), {0}), 2U);
    EXPECT_EQ(steps(on_family("node-kayles", "torus:12x12")), 1U);
    EXPECT_EQ(steps(on_family("node-kayles", "path:9001")), 1U);
}

}  // namespace
}  // namespace lastmove::test

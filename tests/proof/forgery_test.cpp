// For each condition of a step, a proof that breaks it.
#include <gmock/gmock.h>

#include "lastmove/io.hpp"
#include "proof/cases.hpp"

namespace lastmove::test {
namespace {

Position on(const std::string& game, const std::string& family, bool misere = false) {
    Position position = read(family, {.game = game});
    position.misere = misere;
    for (int token = 0; token < game_named(game).tokens; ++token)
        position.settings["tokens"].numbers.push_back(token);
    return position;
}

/// The last of the steps must be the one that fails.
void expect_refusal(const Position& position, const std::string& claim, const Lines& steps,
                    const std::string& cause) {
    EXPECT_THAT(verdict_on(position, claim, steps).error,
                testing::AllOf(testing::StartsWith("step " + std::to_string(steps.size()) + " "),
                               testing::HasSubstr(cause)));
}

TEST(ProofForgeries, OfTheStepsForEveryGame) {
    const Position edge = on("node-kayles", "path:2");
    const Position apart = on("node-kayles", "empty:2");
    expect_refusal(edge, "winner second", {"end"}, "the game is not over");
    expect_refusal(edge, "winner second", {"all", "end"}, "ends with another result");
    expect_refusal(edge, "winner second", {"play 0"}, "one move cannot prove");
    expect_refusal(edge, "winner second", {"seen"}, "no earlier step");
    expect_refusal(edge, "nimber 3", {"all"}, "too few moves");
    expect_refusal(edge, "nimber 1", {"nimber 2"}, "does not prove the goal");
    expect_refusal(edge, "nimber 1", {"all", "nimber 1", "seen"}, "circular");
    expect_refusal(edge, "winner first", {"play 2"}, "'play 2'");
    expect_refusal(edge, "winner first", {"trust"}, "no such step");
    expect_refusal(edge, "winner first", {"nimber x"}, "a number is expected");
    expect_refusal(edge, "winner first", {"nimber 1 1"}, "one number is expected");
    expect_refusal(apart, "winner first", {"all"}, "calls for one move");
    expect_refusal(apart, "winner first", {"nimber 0"}, "does not prove the goal");
    expect_refusal(on("node-kayles", "path:2", true), "winner first", {"play 0", "all"},
                   "the game is over");
    expect_refusal(on("upr", "path:3"), "winner draw", {"end"}, "another result");
    EXPECT_THAT(verdict_on(on("node-kayles", "path:2", true), "nimber 0", {}).error,
                testing::HasSubstr("no nimbers"));
}

TEST(ProofForgeries, OfTheStepsForPlacementGames) {
    const Position apart = on("node-kayles", "empty:2");
    const Position misere = on("node-kayles", "empty:2", true);
    const auto second_wins = [](const Position& position, const char* step, const char* cause) {
        expect_refusal(position, "winner second", {"items", step}, cause);
    };
    second_wins(misere, "sum 0", "for normal play");
    second_wins(misere, "pairing 1 0", "for normal play");
    second_wins(apart, "sum", "each part but the last");
    second_wins(apart, "items", "no such step in this game");
    second_wins(apart, "same 0", "one entry for each item");
    second_wins(apart, "same 1 1", "not one to one");
    second_wins(apart, "same 0 2", "not one to one");
    second_wins(apart, "pairing 0 1", "has no partner");
    second_wins(on("node-kayles", "empty:3"), "pairing 1 2 0", "has no partner");
    second_wins(on("node-kayles", "path:2"), "pairing 1 0", "shares a forbidden set");
    second_wins(on("general-position", "path:4"), "pairing 3 2 1 0", "shares a forbidden set");
    second_wins(on("node-kayles", "union(path:3,path:1)"), "pairing 2 3 0 1", "not a symmetry");
    expect_refusal(apart, "winner first", {"items", "pairing 1 0"}, "the value is another");
    expect_refusal(apart, "winner first", {"items", "play 2"}, "out of range");
    expect_refusal(apart, "winner second", {"sum 1"}, "must follow the step 'items'");
    expect_refusal(on("general-position", "empty:1025"), "winner first", {"items"}, "too many");
}

TEST(ProofForgeries, OfTheStepsForGeography) {
    const auto second_wins = [](const Position& position, const char* step, const char* cause) {
        expect_refusal(position, "winner second", {step}, cause);
    };
    const Position path = on("uir", "path:4");
    second_wins(path, "matching 1 2 /", "does not show that the matching is maximum");
    second_wins(path, "matching 0 1 2 3 /", "covers the token");
    second_wins(path, "matching 1 2 2 3 /", "listed twice");
    second_wins(path, "matching 1 2 3 4 /", "not an edge");
    second_wins(path, "matching 1 2 3 8 /", "not in the graph");
    second_wins(path, "matching 1 2 3 /", "has one end");
    second_wins(path, "matching 1 2", "no barrier");
    second_wins(path, "acyclic", "has a cycle");
    second_wins(on("uif", "cycle:3"), "matching 1 2 /", "for bipartite graphs");
    second_wins(on("uir", "path:3", true), "matching 1 2 / 1", "matching is for undirected");
    second_wins(on("edge-geography", "cycle:3"), "matching 1 2 /", "matching is for undirected");
    Position arcs = on("dir", "path:3");
    arcs.graph = {3, {{0, 1}, {1, 2}}, true};
    second_wins(arcs, "matching 1 2 / 1", "matching is for undirected");
    Position tall = on("uir", "path:1");
    tall.settings["heights"] = {3};
    second_wins(tall, "matching /", "heights up to 2");
    second_wins(on("upr", "empty:2"), "acyclic", "for one token");
    second_wins(path, "units", "no such step in this game");

    const Position trail = on("edge-geography", "path:2");
    second_wins(trail, "kernel", "the token is not in the kernel");
    second_wins(trail, "kernel 0", "an odd number of edges");
    second_wins(trail, "kernel 0 1", "an edge joins two");
    second_wins(on("edge-geography", "path:3", true), "kernel 0 2", "a kernel is for undirected");
    second_wins(on("uir", "cycle:4"), "kernel 0 2", "a kernel is for undirected");
}

TEST(ProofForgeries, OfTheStepForFormulas) {
    const auto formula = [](const std::string& prefix, const std::string& clauses) {
        return position_from(R"({"game":"qbf","prefix":)" + prefix + R"(,"clauses":)" + clauses +
                             "}");
    };
    const Position guess = formula(R"([["e",1],["a",2]])", "[[1,-2],[-1,2]]");
    const Position copy = formula(R"([["a",2],["e",1]])", "[[1,-2],[-1,2]]");
    EXPECT_TRUE(verdict_on(guess, "winner second", {"units 0 1"}).valid);
    expect_refusal(guess, "winner first", {"units 0 1"}, "the other player wins");
    expect_refusal(guess, "winner first", {"units 0"}, "not all clauses hold");
    expect_refusal(guess, "winner second", {"units 0 1 1"}, "follows the conflict");
    expect_refusal(guess, "winner second", {"units 2"}, "no such clause");
    expect_refusal(copy, "winner second", {"units 0 1"}, "forces nothing");
    expect_refusal(formula(R"([["a",1]])", "[[1,-1]]"), "winner second", {"units 0"},
                   "forces nothing");
}

}  // namespace
}  // namespace lastmove::test

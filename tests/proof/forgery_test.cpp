// For each condition of a step, a proof that breaks it.
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "core/names.hpp"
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

/// `body` begins with the form, and has its lines parted by commas.
void expect_lemmas_refused(const Position& position, const std::string& claim,
                           const std::string& body, const std::string& cause) {
    const auto parts = split_outside_quotes(body, ",");
    EXPECT_THAT(verdict_on_lemmas(position, claim, {parts.begin(), parts.end()}).error,
                testing::HasSubstr(cause))
        << body;
}

TEST(ProofForgeries, OfLemmas) {
    const Position edge = on("node-kayles", "path:2");
    const auto first_wins = [&](const char* body, const char* cause) {
        expect_lemmas_refused(edge, "winner first", body, cause);
    };
    EXPECT_TRUE(verdict_on_lemmas(edge, "winner first",
                                  {"plain", "2:", "play 0", "#1", "1:", "end", "proof:", "#2"})
                    .valid);
    first_wins("plain,1:,=1,proof:,#1",
               "line 6: '=1' does not show that the nimber is not 0: the proof may be circular");
    first_wins("plain,1:,play 0,#2,2:,end,proof:,#1", "may be circular");
    first_wins("plain,proof:,#1", "no such lemma");
    first_wins("plain,2:,end,proof:,#1", "no such lemma");
    first_wins("plain,1:,end,1:,end,proof:,#1", "two lemmas have this number");
    first_wins("plain,4000000000:,proof:", "too high");
    first_wins("plain,play 0,end", "the heading of a lemma is expected");
    first_wins("plain,1:,play 0,end", "no last part");
    first_wins("plain,1:,play 0,proof:,#1", "cut short");
    first_wins("plain,1:,play 0,end,end,proof:,#1", "line 8: the proof is complete before");
    first_wins("plain,proof:,#1,1:,play 0,end", "no such lemma");
    first_wins("plain,proof:,packed 0", "each part but the last");
    first_wins("plain,1:,play 0,end,proof:,=1", "line 9: no step calls the lemma");
    first_wins("plain,1:,play 0,end,aside:,#1,proof:,#1", "called twice");
    first_wins("plain,proof:,skip", "no such step");
    first_wins("plain,1:,skip,aside:,#1,proof:,=1", "no such step");
    first_wins("plain,aside:,skip", "no last part");
    EXPECT_TRUE(verdict_on_lemmas(
                    edge, "winner first",
                    {"plain", "1:", "end", "aside:", "play 0", "#1", "proof:", "play 1", "=1"})
                    .valid);
    first_wins("plain,proof:,seen", "no such step");
    first_wins("small,proof:", "'plain' or 'packed'");
    first_wins("packed 0,proof:,play 2", "no such move");
    // A lemma that is true of one option, or of one claim, says nothing of another.
    expect_lemmas_refused(on("node-kayles", "path:3"), "nimber 0",
                          "packed 9,1:,small,proof:,all,#1,=1,=1", "also cited for another goal");
    expect_lemmas_refused(edge, "nimber 2", "packed 0,1:,small,proof:,all,#1,=1,small,small",
                          "also cited for another goal");
    const Position cards = read("a1 / a2", {.game = "durak"});
    expect_lemmas_refused(cards, "winner draw", "plain,1:,=1,2:,=2,proof:,#1,#2",
                          "may be circular");
}

TEST(ProofForgeries, OfThePackedSteps) {
    const auto second_wins = [](const Position& position, const std::string& form, const char* step,
                                const char* cause) {
        expect_lemmas_refused(position, "winner second", form + ",proof:," + step, cause);
    };
    const Position path = on("node-kayles", "path:3");
    const Position misere = on("node-kayles", "empty:2", true);
    second_wins(path, "packed 0", "small", "the value is another");
    second_wins(on("node-kayles", "empty:34"), "packed 0", "small", "too many items");
    second_wins(misere, "packed 0", "sum", "for normal play");
    second_wins(misere, "packed 0", "pairing 1 0", "for normal play");
    second_wins(on("node-kayles", "path:4", true), "packed 0", "path", "no path or cycle");
    second_wins(on("node-kayles", "union(path:2,path:2)"), "packed 0", "path", "no path or cycle");
    second_wins(on("node-kayles", "complete:4"), "packed 0", "path", "no path or cycle");
    second_wins(path, "packed 0", "heaps", "for misere play");
    second_wins(path, "packed 0", "sum 2", "each part but the last");
    second_wins(path, "packed 0", "pairing 2 1 0", "has no partner");
    second_wins(path, "packed 0", "replies 0 1", "no such move");
    second_wins(path, "packed 0", "replies 0", "has no reply");
    second_wins(path, "packed 0", "replies 0 2 / 1 0 2", "not a symmetry");
    second_wins(path, "packed 0", "replies 0 2 / 0 0 0", "not one to one");
    Position line = on("general-position", "path:4");
    second_wins(line, "packed", "image 1 0 2 3", "not a symmetry");
    second_wins(on("gp-avoidance", "empty:2", true), "packed", "sum 1", "for normal play");
    line.settings["chosen"] = {0};
    second_wins(line, "packed", "replies / 3 2 1 0", "does not keep the state");

    const Position tokens = on("upr", "cycle:5");
    second_wins(tokens, "packed", "race 256", "tokens that are apart");
    second_wins(on("upr", "path:5", true), "packed", "race", "in normal play");
    second_wins(tokens, "packed", "outrun 2 3 4", "may stop or outlast");
    second_wins(tokens, "packed", "count", "allow more moves");
    second_wins(tokens, "packed", "trim", "with one token");
    second_wins(on("uir", "cycle:4"), "packed", "symmetry 1 2 3 0", "not a symmetry");
    second_wins(on("uir", "path:2"), "packed", "answers 1 0 0", "used too often");
    second_wins(on("uir", "path:4"), "packed", "answers 1 2 2", "a move has no answer");
    second_wins(on("uir", "path:4"), "packed", "answers 1 3 3", "an answer is no move");
    second_wins(on("uif", "path:3"), "packed", "answers 1 2 2", "restricted deletion");
    expect_lemmas_refused(on("dir", "path:3"), "nimber 1", "packed,proof:,trim", "for the winner");
    const Position trail = on("partizan-edge-geography", "path:2");
    second_wins(trail, "packed", "mirror 1 0", "cannot be mirrored");
    second_wins(trail, "packed", "race", "tokens that are apart");
    second_wins(trail, "packed", "small", "the other player wins");
    second_wins(on("partizan-edge-geography", "complete:7"), "packed", "small",
                "cannot be played out");
    second_wins(on("trail-trap", "path:17"), "packed shapes", "all", "shapes are for small");

    const auto leader_wins = [](const char* hands, bool transfer) {
        Position position = read(hands, {.game = "durak"});
        position.deal.transfer = transfer;
        return verdict_on_lemmas(position, "winner first", {"packed", "proof:", "give"}).valid;
    };
    EXPECT_TRUE(leader_wins("a1 b2 / c2 c3", false));
    EXPECT_FALSE(leader_wins("a1 b2 / c2 c1", true));
    EXPECT_FALSE(leader_wins("a1 a2 / a3 a4", false));
    EXPECT_FALSE(leader_wins("a1 / a2", false));
}

}  // namespace
}  // namespace lastmove::test

// Lists of words as positions, and words as moves.
#include "formats/words/words.hpp"

#include <gmock/gmock.h>

#include "edge_geography/positions.hpp"
#include "lastmove/error.hpp"
#include "solvers/edge_geography/pruning.hpp"
#include "support/graphs.hpp"

namespace lastmove::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string ends_of(const std::string& word, bool keep_accents = false) {
    const Graph graph = word_game({word}, keep_accents).graph;
    return graph.labels[graph.edges[0].from] + ' ' + graph.labels[graph.edges[0].to];
}

TEST(Words, EndsAreTheFirstAndLastLetters) {
    EXPECT_EQ(ends_of("Falkland Islands (Malvinas)"), "f s");
    EXPECT_EQ(ends_of("'s-Hertogenbosch 2™"), "s h");
    EXPECT_EQ(ends_of("ʻOhana"), "o a");
    EXPECT_EQ(ends_of("Москва"), "м а");
    EXPECT_EQ(ends_of("Σάμος"), "σ σ");
    EXPECT_EQ(ends_of("Fuß"), "f s");
    EXPECT_EQ(ends_of("İzmir"), "i r");
    EXPECT_EQ(ends_of("한국"), "한 국");
    EXPECT_EQ(ends_of("コーヒー"), "こ ひ");
}

TEST(Words, FollowTheRulesOfTheirPlayers) {
    EXPECT_EQ(ends_of("Казань"), "к н");
    EXPECT_EQ(ends_of("ГРАДЪ"), "г д");
    EXPECT_EQ(ends_of("ь"), "ь ь");
    for (const char* word : {"かいしゃ", "カイシャ", "ｶｲｼｬ"})
        EXPECT_EQ(ends_of(word, true), "か や");
    EXPECT_EQ(ends_of("ガッ", true), "が つ");
    EXPECT_THAT(
        word_game({"ねこ", "ネコ", "びょういん", "びよういん"}, false).settings.texts("words"),
        ElementsAre("ねこ", "びょういん", "びよういん"));
}

TEST(Words, AccentsCountOnlyIfKept) {
    for (const char* word : {"Åland é", "A\u030Aland e\u0301"}) {
        EXPECT_EQ(ends_of(word), "a e");
        EXPECT_EQ(ends_of(word, true), "å é");
    }
}

TEST(Words, ARepeatCountsOnceWithAWarning) {
    std::vector<std::string> warnings;
    const Position position = word_game({" Oslo ", "", "OSLO", "Omsk"}, false,
                                        [&](const std::string& text) { warnings.push_back(text); });
    EXPECT_THAT(position.settings.texts("words"), ElementsAre("Oslo", "Omsk"));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("'OSLO'")));
}

TEST(Words, AnEntryWithNoLetterIsRefusedWithItsLine) {
    try {
        word_game({"Oslo", "", "1984"}, false);
        FAIL();
    } catch (const InputError& error) {
        EXPECT_EQ(error.line(), 3U);
        EXPECT_EQ(error.cause(), "'1984' has no letter");
    }
    EXPECT_THAT(input_error([] { word_game({"caf\xE9"}, false); }), HasSubstr("not UTF-8"));
}

TEST(Words, TheFirstPlayerSaysAnyWordAndTheNextMustFollowIt) {
    const auto state =
        start(word_game({"Chad", "Denmark", "Korea, Republic of", "Dominica"}, false));
    EXPECT_EQ(state->moves().size(), 4U);
    EXPECT_EQ(state->play("CHAD"), "Chad");
    EXPECT_THAT(state->moves(), ElementsAre("Denmark", "Dominica"));
    EXPECT_THAT(input_error([&] { state->play("Chad"); }), HasSubstr("must start with d"));
    EXPECT_THAT(input_error([&] { state->play("Denmak"); }), HasSubstr("did you mean 'Denmark'"));
}

TEST(Words, ALineOfPlayReadsBackAsItIsWritten) {
    const std::vector<Move> line{"Chad", "Denmark", "Korea, Republic of", "Faroe Islands"};
    const Position position = word_game(line, false);
    const auto split = game_named(impartial).split_moves;
    const auto state = start(position);
    for (const Move& move : split(position, state->transcript(line))) state->play(move);
    EXPECT_THAT(state->moves(), ElementsAre());
    EXPECT_EQ(split(position, "Chad Denmark, Korea, Republic of,Faroe Islands"), line);
}

TEST(Words, WordsMustFitTheirGraph) {
    const auto refusal = [](const Graph& graph, const std::vector<std::string>& words) {
        return input_error([&] {
            start({.game = impartial, .graph = graph, .settings = {{"words", words}}});
        });
    };
    EXPECT_THAT(refusal(graph_of("01 10", true), {"ab"}), HasSubstr("1 words for 2 edges"));
    EXPECT_THAT(refusal(graph_of("01"), {"ab"}), HasSubstr("directed"));
    EXPECT_THAT(refusal(graph_of("01 01", true), {"ab", "ab"}), HasSubstr("two edges"));
}

TEST(Words, RandomListsAgreeWithThePlainRules) {
    Random random(31);
    std::vector<Variant> variants =
        rule_variants(edges::pruning::pairs | edges::pruning::dead_ends);
    variants.push_back({});
    for (int round = 0; round < 100; ++round) {
        std::vector<std::string> words;
        for (int count = random.between(0, 10); count > 0; --count) {
            words.push_back("abcd"[random.below(4)] + std::to_string(count) +
                            "abcd"[random.below(4)]);
        }
        Position position = word_game(words, false);
        position.misere = round % 4 == 0;
        ASSERT_TRUE(matches_rules(position, variants));
    }
}

TEST(Words, PairsDoNotCancelInMiserePlay) {
    Position position{.game = impartial,
                      .graph = graph_of("00 01 10", true),
                      .misere = true,
                      .settings = {{"tokens", {1}}}};
    EXPECT_EQ(solve(position).winner, Winner::second);
    position.graph.edges.resize(1);
    EXPECT_EQ(solve(position).winner, Winner::first);
}

}  // namespace
}  // namespace lastmove::test

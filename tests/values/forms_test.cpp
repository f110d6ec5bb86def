// Canonical forms and what is read from them, against definitions and laws.
#include <gmock/gmock.h>

#include "support/oracle.hpp"
#include "values/naive.hpp"

namespace lastmove::test {
namespace {

std::string canonical(const std::string& typed) { return Value(typed).text().value(); }

TEST(Notation, ShortNamesAndTheirForms) {
    for (const char* text : {"0", "-3/2", "*", "*2", "1*", "^", "^*", "v2", "1/2^3*2", "{1|-1}",
                             "{{2|0}|0}", "{2*|-2*}", "v*", "-1v*3", "*1000"})
        EXPECT_EQ(canonical(text), text);
    const std::pair<const char*, const char*> equals[] = {{"{|}", "0"},
                                                          {"{0|}", "1"},
                                                          {"{0|1}", "1/2"},
                                                          {"{0|0}", "*"},
                                                          {"{0|*}", "^"},
                                                          {"{0,*|0}", "^*"},
                                                          {"{0|^}", "^2*"},
                                                          {"{0|^*}", "^2"},
                                                          {"{*|*}", "0"},
                                                          {"{0|*2}", "^*3"},
                                                          {"{1,1*|1*,1}", "1*2"},
                                                          {"{-5|7}", "0"},
                                                          {"2/4", "1/2"},
                                                          {"-^", "v"},
                                                          {"-1^", "-1^"},
                                                          {" { 1 | −1 } ", "{1|-1}"},
                                                          {"2±1", "{3|1}"},
                                                          {"↑∗", "^*"},
                                                          {"⇓", "v2"},
                                                          {"*2+*3", "*"},
                                                          {"-{2|0}", "{0|-2}"},
                                                          {"1/2 - 1/4", "1/4"},
                                                          {"*0", "0"},
                                                          {"{|-3}", "-4"}};
    for (const auto& [typed, text] : equals) EXPECT_EQ(canonical(typed), text) << typed;
}

TEST(Notation, AnErrorSaysWhy) {
    const std::pair<const char*, const char*> cases[] = {{"", "should come"},
                                                         {"{1|", "should come"},
                                                         {"{1|2", "',' or '}'"},
                                                         {"1/3", "power of two"},
                                                         {"1/0", "power of two"},
                                                         {"0.5", "a fraction"},
                                                         {"1|0", "need braces"},
                                                         {"{2|1||0}", "its own braces"},
                                                         {"{2||1|0}", "its own braces"},
                                                         {"*1001", "at most 1000"},
                                                         {"99999999999999999999", "at most 2^30"},
                                                         {"1+-1", "a switch"},
                                                         {"*^", "should end"},
                                                         {"{0|1/536870912}", "finer than"},
                                                         {"1073741824+1", "beyond"}};
    for (const auto& [typed, cause] : cases) {
        const char* const text = typed;
        EXPECT_THAT(input_error([&] { Value{text}; }), testing::HasSubstr(cause)) << text;
    }
}

TEST(Notation, ADeepFormNeedsNoLargeStack) {
    constexpr int depth = 60'000;
    std::string typed;
    for (int level = 0; level < depth; ++level) typed += "{0|";
    EXPECT_EQ(canonical(typed + "*" + std::string(depth, '}')), "^60000*");
}

TEST(Forms, AreCanonicalAndEqualTheirGames) {
    Random random(1);
    NaiveGames naive;
    for (int round = 0; round < 1500; ++round) {
        const int game = naive.random_game(random, 4, round % 4 == 0);
        const Value value(naive.text(game));
        SCOPED_TRACE(naive.text(game));
        ASSERT_TRUE(naive.equal(naive.of(value), game));
        ASSERT_TRUE(naive.is_canonical(naive.of(value)));
        ASSERT_EQ(canonical(value.text().value()), value.text());
        ASSERT_EQ(Value::unpacked(value.packed()).text(), value.text());
    }
}

TEST(Forms, AddAndCompareAsTheirGames) {
    Random random(2);
    NaiveGames naive;
    const int zero = naive.make({});
    for (int round = 0; round < 400; ++round) {
        const Value a(naive.text(naive.random_game(random, 4, round % 3 == 0)));
        const Value b(naive.text(naive.random_game(random, 3, round % 2 == 0)));
        SCOPED_TRACE(a.short_text() + " and " + b.short_text());
        ASSERT_TRUE(naive.equal(naive.of(a + b), naive.sum(naive.of(a), naive.of(b))));
        ASSERT_TRUE(naive.is_canonical(naive.of(a + b)));
        ASSERT_EQ(a <= b, naive.at_most(naive.of(a), naive.of(b)));
        ASSERT_EQ(a >= b, naive.at_most(naive.of(b), naive.of(a)));
        ASSERT_EQ((a + -a).text(), "0");
        // The text does not depend on how a value was reached.
        ASSERT_EQ((b + a - b).text(), a.text());
        ASSERT_EQ((b + a - b).hash(), a.hash());
        const Outcome outcome = a.outcome();
        ASSERT_EQ(outcome == Outcome::left || outcome == Outcome::previous,
                  naive.at_most(zero, naive.of(a)));
        ASSERT_EQ(outcome == Outcome::right || outcome == Outcome::previous,
                  naive.at_most(naive.of(a), zero));
    }
}

/// The left and right stops under a tax, by the definition of cooling, in steps of 1/256.
class TaxedStops {
public:
    static constexpr int steps = 256;
    using Walls = std::vector<std::pair<double, double>>;

    static Walls of(const Value& value) {
        if (const auto number = value.number())
            return Walls(6 * steps, {number->approximate(), number->approximate()});
        Walls walls(6 * steps, {-1e9, 1e9});
        for (const bool left : {true, false}) {
            for (const Value& option : left ? value.left() : value.right()) {
                const Walls next = of(option);
                for (int tax = 0; tax < std::ssize(walls); ++tax) {
                    auto& [mine, theirs] = walls[tax];
                    if (left) mine = std::max(mine, next[tax].second - 1.0 * tax / steps);
                    if (!left) theirs = std::min(theirs, next[tax].first + 1.0 * tax / steps);
                }
            }
        }
        const auto met = std::ranges::find_if(walls, [](auto at) { return at.first <= at.second; });
        std::fill(met, walls.end(), *met);
        return walls;
    }
};

TEST(Thermographs, FollowTheDefinitionOfCooling) {
    Random random(3);
    NaiveGames naive;
    int hot = 0;
    for (int round = 0; round < 200; ++round) {
        const auto option = [&] {
            return Value(naive.text(naive.random_game(random, 2))) +
                   Value(std::to_string(random.between(-3, 3)));
        };
        const auto inner = [&] { return Value({option(), option()}, {option()}); };
        const Value value({inner(), inner()}, {inner(), -inner()});
        if (value.number()) continue;
        SCOPED_TRACE(value.short_text());
        const Thermograph graph = value.thermograph();
        const TaxedStops::Walls walls = TaxedStops::of(value);
        const auto at = [&](const Dyadic& tax) {
            return walls[static_cast<std::size_t>(tax.approximate() * TaxedStops::steps)];
        };
        for (const auto& [tax, stop] : graph.left) ASSERT_EQ(stop.approximate(), at(tax).first);
        for (const auto& [tax, stop] : graph.right) ASSERT_EQ(stop.approximate(), at(tax).second);
        ASSERT_EQ(graph.left[0].stop, value.left_stop());
        ASSERT_EQ(graph.right[0].stop, value.right_stop());
        ASSERT_EQ(graph.mean.approximate(), walls.back().first);
        ASSERT_EQ(graph.temperature.approximate() * TaxedStops::steps,
                  std::ranges::find(walls, walls.back()) - walls.begin());
        hot += graph.left.size() > 2 ? 1 : 0;
    }
    EXPECT_GT(hot, 10);
    EXPECT_EQ(Value("3").temperature().text(), "-1");
    EXPECT_EQ(Value("3/8").temperature().text(), "-1/8");
}

TEST(AtomicWeights, AddAndDecideGames) {
    const auto weight = [](const char* text) { return Value(text).atomic_weight()->text(); };
    EXPECT_EQ(weight("*5"), "0");
    EXPECT_EQ(weight("^*"), "1");
    EXPECT_EQ(weight("v3"), "-3");
    EXPECT_EQ(weight("{0|v*}"), "0");
    EXPECT_EQ(weight("{^2|v}"), "1/2");
    EXPECT_EQ(weight("{^2|v2}"), "*");
    for (const char* other : {"1", "{1|0}", "{0|{0|-1}}"})
        EXPECT_FALSE(Value(other).atomic_weight());

    Random random(4);
    NaiveGames naive;
    for (int round = 0; round < 400; ++round) {
        const Value a(naive.text(naive.random_game(random, 4, true)));
        const Value b(naive.text(naive.random_game(random, 4, true)));
        SCOPED_TRACE(a.short_text() + " and " + b.short_text());
        ASSERT_EQ((a + b).atomic_weight()->text(),
                  (*a.atomic_weight() + *b.atomic_weight()).text());
        // A weight of 1 or more is just what beats a remote star.
        ASSERT_EQ(*a.atomic_weight() >= Value("1"), a > Value("*16"));
    }
}

TEST(Packing, RefusesOtherNumbers) {
    for (const std::vector<std::int64_t>& numbers :
         {std::vector<std::int64_t>{}, {2, 0}, {1, 1}, {1, 0, 1, 0, 5, 0}, {1, 0, 1}})
        EXPECT_THAT(input_error([&] { Value::unpacked(numbers); }), testing::HasSubstr("packed"));
    EXPECT_EQ(Value::unpacked({1, 2147483648, 1, 1, 0, 0, 0, -1073741824}).text(), "{2|1}");
}

}  // namespace
}  // namespace lastmove::test

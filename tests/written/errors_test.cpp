// What is wrong with a rule file is said with its place.
#include <gmock/gmock.h>

#include "solvers/written/compiled_solver.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (; times > 0; --times) all += text;
    return all;
}

/// What reading and then solving the rules on a path of three vertices says.
std::string fault_in_rules(const std::string& text, const Options& limits = {.threads = 1}) {
    try {
        const auto rules =
            std::make_shared<const written::Rules>(written::read_rules(text, "my.game"));
        const written::GraphBoard board({.vertices = 3, .edges = {{0, 1}, {1, 2}}}, 0, true);
        const written::WrittenState root(
            std::make_shared<written::Instance>(written::Instance{rules, board}), {});
        Context context(limits);
        const Budget::Scope scope(&context.budget());
        return std::string(
            to_string(written::make_compiled_solver(root, context)->solve(root, {}).winner));
    } catch (const std::exception& error) {
        return error.what();
    }
}

TEST(RuleErrors, MarkTheirPlace) {
    EXPECT_EQ(fault_in_rules("game g\nset blue\nmove v in V - blu do blue += v\n"),
              "my.game:3: 'blu' is not declared; did you mean 'blue'?\n"
              "  move v in V - blu do blue += v\n"
              "                ^^^");
    EXPECT_EQ(
        fault_in_rules("game g\nset S\nmove v in V\n  if v in S + at(v) do S += v"),
        "my.game:4: the two sides must be of one type, but they are a vertex set and an edge set\n"
        "    if v in S + at(v) do S += v\n"
        "            ^^^^^^^^^");
}

TEST(RuleErrors, NameTheirCause) {
    const std::pair<std::string, std::string> cases[] = {
        {"mvoe v in V do S += v", "did you mean 'move'?"},
        {"move v in V S += v", "expected 'do'"},
        {"move v in V\ndo S += v", "indent the next line"},
        {"move v in V if S do S += v", "write 'X != {}'"},
        {"move v in V if S = {} do S += v", "write '=='"},
        {"move v in V if v ∈ S do S += v", "is written 'in'"},
        {"move v in V if 0 < |S| < 2 do S += v", "cannot be chained"},
        {"move v in V do S += {v}", "'u + v'"},
        {"move v in V do S += 1", "expected a vertex set, but this is a number"},
        {"move v in V do v += S", "no part of the state"},
        {"move v in V do S += ball(v)", "ball(X, k)"},
        {"move v in V do score += 1", "'left maximises'"},
        {"parameter k\nmove v in V do k += 1", "cannot change a parameter"},
        {"numbers h\nmove v in V if h > 0 do S += v", "write h[v]"},
        {"set T = U, U", "has no value yet"},
        {"directed", "'game g directed'"},
        {"set S", "declared twice"},
        {"set ball", "cannot be a name"},
        {"let f(x) = g(x)\nlet g(x) = f(x)\nmove v in f(V) do S += v", "no recursion"},
        {"let near = N(v)\nmove v in V do S += near", "'v' is not declared"},
        {"move v in V do S += v\nleft k in 1..2 do S = V", "different labels"},
        {"move v in V do S += v\nleft maximises\nleft wins if S == V", "ends only when"},
        {"move v in V do S += v\nleft maximizes", "did you mean 'maximises'?"},
        {"move v in V do S += v\nleft win if S == V", "did you mean 'wins'?"},
        {"number n = 2147483648", "at most 2,147,483,647"},
        {"", "has no 'move'"}};
    for (const auto& [text, cause] : cases)
        EXPECT_THAT(fault_in_rules("game g\nset S\n" + text), HasSubstr(cause)) << text;
    EXPECT_THAT(fault_in_rules(""), HasSubstr("'game NAME'"));
    EXPECT_THAT(fault_in_rules("version 2\ngame g"), HasSubstr("reads version 1"));
}

TEST(RuleErrors, RefuseHugeAndDeepRules) {
    const std::string head = "game g\nset S\nmove v in V - S do S += ";
    EXPECT_THAT(fault_in_rules(head + repeated("(", 40'000)), HasSubstr("200 levels"));
    EXPECT_THAT(fault_in_rules(head + repeated("v + ", 20'000) + "v"), HasSubstr("200 levels"));
    EXPECT_THAT(fault_in_rules(head + repeated(" ", 100'000) + "v"), HasSubstr("limit of 100,000"));
    EXPECT_THAT(
        fault_in_rules(head + repeated("f(", 60) + "v" + repeated(")", 60) + "\nlet f(x) = x + x"),
        HasSubstr("20,000 terms"));
}

TEST(RuleErrors, ShowTheLineOfPlay) {
    EXPECT_THAT(fault_in_rules("game g\ntoken t = {v in V: |N(v)| == 2}\nmove v in N(t) do t = v"),
                testing::ContainsRegex("the line [02] 1 comes back to the state at the start"));
    EXPECT_THAT(fault_in_rules("game g\nnumbers h = 100\nmove add do h[V] += 100"),
                testing::AllOf(HasSubstr("my.game:3: this comes to 300"),
                               HasSubstr("line of play add add")));
    EXPECT_THAT(fault_in_rules("game g\nnumber n = 50000\nmove do n = n * n"),
                HasSubstr("32 bits"));
    EXPECT_THAT(fault_in_rules("game g\nset S\nmove v in V - S if 1 % |S| == 0 do S += v"),
                HasSubstr("needs b > 0"));
}

TEST(RuleErrors, DearExpressionsStopAtTheTimeLimit) {
    for (const char* const last : {"|S|", "0"}) {
        const std::string dear =
            "game g\nset S\nmove v in V - S if all a in 1..2000000000, b in 1..2000000000: a % 7 + "
            "b % 5 + 1 > ";
        EXPECT_EQ(
            fault_in_rules(dear + last + " + dist(V, V) do S += v", {.threads = 1, .time = 0.02}),
            "time");
    }
}

TEST(RuleFiles, AreReadAsPeopleSaveThem) {
    for (const char* const text :
         {"\xEF\xBB\xBFgame g\r\nset S\r\nmove v in V - N[S]\r\n\tdo S += v",
          "\n    version 1\n    game a-1 # A name.\n\n    set S\n    move v in V-N[S]\n      do "
          "S+=v;\n  ",
          "game g\rmove v\xC2\xA0in V - N[S] do S += v\rset S\r"}) {
        EXPECT_EQ(fault_in_rules(text), "first") << text;
    }
}

}  // namespace
}  // namespace lastmove::test

#include "helpers.hpp"

namespace lastmove::test {
namespace {

std::string repeated(const std::string& piece, std::size_t count) {
    std::string text;
    while (count-- > 0) text += piece;
    return text;
}

std::string limit_met(const std::string& text) {
    try {
        for (Reader reader = Reader::from_text(text); reader.next();) {
        }
    } catch (const LimitError& error) {
        return error.cause();
    }
    return "none";
}

TEST(Limits, ADeclaredSizeIsCheckedFirst) {
    for (const char* text : {"p edge 1000000000000000000 0", "p edge 10000001 0", ":~~~~~~~~\n",
                             R"({"vertices":1000000000000000000,"edges":[]})",
                             R"({"vertices":1e30,"edges":[]})", "grid:100000x100000"}) {
        EXPECT_THAT(limit_met(text), HasSubstr("limit of 10,000,000 vertices")) << text;
    }
    EXPECT_THAT(limit_met("p edge 5 1000000000000000000"), HasSubstr("100,000,000 edges"));
    EXPECT_THAT(limit_met(R"({"clauses":[[10000001]]})"), HasSubstr("10,000,000 variables"));
    EXPECT_THAT(limit_met(R"({"attacker":[)" + repeated("[0,1],", 100'001)),
                HasSubstr("100,000 cards"));
}

TEST(Limits, NestingEndsAt200) {
    for (const std::string& text :
         {R"({"meta":)" + repeated(R"({"a":)", 5000), R"({"nodes":[{"id":)" + repeated("[", 5000),
          repeated("[", 5000), "graph" + repeated("{", 5000),
          "<graphml>" + repeated("<graph><data>", 5000), repeated("line(", 5000)}) {
        EXPECT_THAT(limit_met(text), HasSubstr("limit of 200 levels")) << text.substr(0, 30);
    }
    EXPECT_EQ(limit_met(repeated("line(", 200) + "cycle:3" + repeated(")", 200)), "none");
}

TEST(Limits, NothingExpandsWithoutBound) {
    EXPECT_THAT(limit_met("<!DOCTYPE a [<!ENTITY b 'c'>]><graph><node id='&b;'/></graph>"),
                HasSubstr("entity expansion"));
    EXPECT_THAT(
        refusal(repeated(packed(std::string(1'000'000, 'a')), 50), {.most_bytes = 2'000'000}),
        HasSubstr("2,000,000 bytes"));
    std::string group = "{";
    for (int name = 0; name < 2000; ++name) group += std::to_string(name) + " ";
    EXPECT_THAT(limit_met("graph{" + group + "}--" + group + "}}"), HasSubstr("from groups"));
}

}  // namespace
}  // namespace lastmove::test

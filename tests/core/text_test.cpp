#include "base/text.hpp"

#include <gmock/gmock.h>

#include "core/names.hpp"
#include "support/oracle.hpp"

namespace lastmove {
namespace {

using testing::ElementsAre;

TEST(Text, EscapesWhatCouldSteerATerminal) {
    EXPECT_EQ(json_string("a\"\\\x1b[31m\xc2\x9b\xff é"), R"("a\"\\\u001b[31m\u009b� é")");
    EXPECT_EQ(printable("\"\\\n"), R"("\\u000a)");
}

TEST(Text, NumbersSaturate) {
    EXPECT_EQ(parse_natural("0012"), 12U);
    EXPECT_EQ(parse_natural("99999999999999999999999"), UINT64_MAX);
    EXPECT_FALSE(parse_natural("-1"));
    EXPECT_EQ(with_commas(1234567), "1,234,567");
}

TEST(Text, SuggestsOnlyNearNames) {
    EXPECT_EQ(suggestion("Gird", {"king", "grid"}), "; did you mean 'grid'?");
    EXPECT_EQ(suggestion("kayles", {"durak", "node-kayles"}), "; did you mean 'node-kayles'?");
    EXPECT_EQ(suggestion("chess", {"king", "grid"}), "");
}

TEST(Names, EveryLabelSurvivesAListOfMoves) {
    const Graph graph{.vertices = 7, .labels = {"a", "New York", "a,b", "\"", "", "1-2", "x\ty"}};
    const VertexNames names(graph);
    std::string line;
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) line += names.spell(vertex) + ", ";
    std::vector<Vertex> found;
    for (const std::string& move : split_list(line)) found.push_back(names.find(move));
    EXPECT_THAT(found, ElementsAre(0, 1, 2, 3, 4, 5, 6));
    EXPECT_THAT(split_list(R"(["New York", 3])"), ElementsAre("New York", "3"));
    EXPECT_EQ(test::input_error([&] { names.find("new york"); }),
              "there is no vertex 'new york'; did you mean 'New York'?");
}

}  // namespace
}  // namespace lastmove

#include "core/families.hpp"

#include "formats/graph6.hpp"
#include "formats/graphs/repeats.hpp"
#include "helpers.hpp"
#include "support/data.hpp"

namespace lastmove::test {
namespace {

std::string family_sketch(const std::string& name) { return sketch(read(name).graph); }

TEST(Families, NumberTheirVerticesAsDocumented) {
    EXPECT_EQ(family_sketch("path:0"), "0:");
    EXPECT_EQ(family_sketch("cycle:3"), "3: 0-1 0-2 1-2");
    EXPECT_EQ(family_sketch("star:2"), "3: 0-1 0-2");
    EXPECT_EQ(family_sketch("grid:2x3"), "6: 0-1 0-3 1-2 1-4 2-5 3-4 4-5");
    EXPECT_EQ(family_sketch("knight:2x3"), "6: 0-5 2-3");
    EXPECT_EQ(family_sketch("queens:1x3"), "3: 0-1 0-2 1-2");
    EXPECT_EQ(family_sketch("hypercube:2"), "4: 0-1 0-2 1-3 2-3");
    EXPECT_EQ(family_sketch("kneser:4,2"), "6: 0-5 1-4 2-3");
    EXPECT_EQ(family_sketch("line(grid:2)"), "4: 0-1 0-2 1-3 2-3");
    EXPECT_EQ(family_sketch("lexicographic(path:2, empty:2)"), "4: 0-2 0-3 1-2 1-3");
    EXPECT_EQ(family_sketch("union(multipartite:1,2,path:2)"), "5: 0-1 0-2 3-4");
    EXPECT_EQ(family_sketch("join(empty:2,cycle:4)"), family_sketch("wheel:2,4"));
    EXPECT_EQ(family_sketch("cartesian(path:3,cycle:4)"), family_sketch("cylinder:3x4"));
    EXPECT_EQ(family_sketch("cartesian(cycle:3,cycle:4)"), family_sketch("torus:3x4"));
    EXPECT_EQ(family_sketch("petersen:5,1"), family_sketch("cylinder:2x5"));
    EXPECT_EQ(family_sketch("complement(line(complete:6))"), family_sketch("kneser:6,2"));
    EXPECT_EQ(read("queens:8").name, "queens:8");
}

TEST(Families, KnowTheirSizeWithoutBeingBuilt) {
    for (const std::string name : {"path:1",
                                   "cycle:7",
                                   "complete:6",
                                   "empty:4",
                                   "star:0",
                                   "hypercube:5",
                                   "hypercube:0",
                                   "multipartite:1,2,3",
                                   "wheel:2,5",
                                   "kneser:9,3",
                                   "kneser:5,3",
                                   "kneser:6,1",
                                   "petersen:8,3",
                                   "petersen:8,4",
                                   "grid:0x4",
                                   "torus:3x5",
                                   "king:3x7",
                                   "knight:5x2",
                                   "queens:4x7",
                                   "queens:7x4",
                                   "rook:3x5",
                                   "cylinder:1x3",
                                   "regular:11,4,1",
                                   "regular:9,6,2",
                                   "line(grid:4x5)",
                                   "line(wheel:2,5)",
                                   "line(complement(star:5))",
                                   "line(lexicographic(path:3,star:2))",
                                   "line(join(path:3,union(path:2,star:3)))"}) {
        const Family family = parse_family(name);
        const Graph graph = build(family);
        EXPECT_EQ(size_of(family).vertices, graph.vertices) << name;
        EXPECT_EQ(size_of(family).edges, graph.edges.size()) << name;
        EXPECT_FALSE(io::has_repeats(graph)) << name;
    }
}

TEST(Families, RandomOnesHaveTheRightDegrees) {
    EXPECT_EQ(family_sketch("random:6,1,3"), family_sketch("complete:6"));
    EXPECT_EQ(family_sketch("random:6,0,3"), "6:");
    EXPECT_NEAR(read("random:400,0.3,1").graph.edges.size(), 23940, 500);
    EXPECT_NEAR(read("random:100000,1e-6,1").graph.edges.size(), 5000, 300);
    for (int degree = 0; degree < 12; ++degree) {
        std::vector<int> degrees(12);
        for (const Edge& edge : read("regular:12," + std::to_string(degree) + ",5").graph.edges) {
            EXPECT_LT(edge.from, edge.to);
            ++degrees[edge.from];
            ++degrees[edge.to];
        }
        EXPECT_THAT(degrees, testing::Each(degree));
    }
}

TEST(Families, ASeedNamesTheSameGraphInEveryRelease) {
    EXPECT_EQ(family_sketch("random:10,0.3,1"), sketch(R"(Ioaa{X_Yw)"));
    EXPECT_EQ(family_sketch("regular:10,3,1"), sketch(R"(Ico`@gUQ_)"));
}

TEST(Families, ExplainMistakes) {
    const auto error = [](const std::string& name) { return input_error([&] { read(name); }); };
    EXPECT_THAT(error("quens:8"), HasSubstr("did you mean 'queens'?"));
    EXPECT_THAT(error("queens"), HasSubstr("queens:RxC"));
    EXPECT_THAT(error("petersen:5"), HasSubstr("expected petersen:N,K"));
    EXPECT_THAT(error("grid:3x1..5"), HasSubstr("lastmove table"));
    EXPECT_THAT(error("cycle:2"), HasSubstr("at least 3"));
    EXPECT_THAT(error("random:5,2,1"), HasSubstr("from 0 to 1"));
    EXPECT_THAT(error("regular:5,3,1"), HasSubstr("odd"));
    EXPECT_THAT(error("grid:100000x100000"), HasSubstr("limit of 10,000,000 vertices"));
    EXPECT_THAT(error("line(star:9000000)"), HasSubstr("limit of 100,000,000 edges"));
    EXPECT_THAT(error("complement(complete:100000)"), HasSubstr("limit of 100,000,000 edges"));
    EXPECT_THAT(error("path:99999999999999999999"), HasSubstr("limit"));
    EXPECT_EQ(read("rook:100000", {.defer_families = true}).family, "rook:100000");
}

}  // namespace
}  // namespace lastmove::test

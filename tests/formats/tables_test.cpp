#include "helpers.hpp"

namespace lastmove::test {
namespace {

TEST(Dimacs, CountsFromOneAndKeepsIsolatedVertices) {
    EXPECT_EQ(sketch("p edge 3 1\ne 1 2"), "3: 1-2");
    EXPECT_EQ(sketch("c a\np col 3 1\nc b\ne 1 2"), "3: 1-2");
    EXPECT_EQ(sketch("p edges 2 2\nn 1 5\ne 1 2 7\ne 2 2"), "2: 1-2 2-2");
    EXPECT_THAT(refusal("p edge 3 1\ne 0 1"), HasSubstr("line 2: expected a vertex from 1 to 3"));
    EXPECT_THAT(refusal("p edge 3 2\ne 1 2"), HasSubstr("declares 2 edges, but there are 1"));
    EXPECT_THAT(refusal("14\np edge 3 1\n\0\200"s, {}, "a.clq.b"), HasSubstr("binary"));
    EXPECT_EQ(sketch("p band 3 1\ne 1 2 5\nn 1 4\nf 2 1 3"), "3: 1-2");
}

TEST(Dimacs, AWrongCountCanBeOverridden) {
    EXPECT_THAT(refusal("p edge 3 2\ne 1 2"), HasSubstr("--ignore-counts"));
    EXPECT_EQ(sketch("p edge 3 2\ne 1 2", {.ignore_counts = true}), "3: 1-2");
    EXPECT_EQ(sketch("p edge 1 0\ne 1 2", {.ignore_counts = true}), "2: 1-2");
    EXPECT_THAT(only("p cnf 1 1\n1 0 -2 0", {.ignore_counts = true}).formula.clauses,
                ElementsAre(ElementsAre(1), ElementsAre(-2)));
}

TEST(Pace, KeepsParallelEdges) {
    EXPECT_EQ(sketch("c a\np tw 4 3\n1 2\nc b\n1 2\n2 3"), "4: 1-2 1-2 2-3");
    EXPECT_THAT(refusal("p hs 3 2\n1 2\n2 3"), HasSubstr("'p hs'"));
    EXPECT_THAT(refusal("p td 3 1\n1 2 3"), HasSubstr("line 2: "));
}

TEST(MatrixMarket, IsAnAdjacencyMatrix) {
    const std::string banner = "%%MatrixMarket matrix coordinate ";
    EXPECT_EQ(sketch(banner + "pattern symmetric\n% a\n3 3 2\n2 1\n3 3", {.game = "dir"}),
              "3: 1-2 3-3");
    EXPECT_EQ(sketch(banner + "real general\n3 3 3\n2 1 .5\n1 2 .5\n3 1 0e0"), "3: 1-2");
    const std::string arc = banner + "pattern general\n2 2 1\n2 1";
    EXPECT_EQ(sketch(arc, {.directed = true}), "2: 2>1");
    EXPECT_THAT(refusal(arc), HasSubstr("not symmetric"));
    EXPECT_THAT(refusal(banner + "pattern general\n2 3 1\n2 1"), HasSubstr("square"));
    EXPECT_THAT(refusal(banner + "pattern symmetric\n2 2 2\n2 1"), HasSubstr("declares 2"));
}

TEST(Dimacs, MergesRepeatsAndSaysSo) {
    const std::string text = "p edge 2 2\ne 1 2\ne 2 1\n";
    EXPECT_EQ(sketch(text), "2: 1-2");
    EXPECT_THAT(read_all(text + text).warnings, ElementsAre(HasSubstr("merged")));
}

TEST(EdgeList, WhatFollowsThePairIsData) {
    EXPECT_EQ(sketch("a b {}"), "2: a-b");
    EXPECT_EQ(sketch("a b {'weight': 2}"), "2: a-b");
    EXPECT_EQ(sketch("a b 2"), "2: a-b");
    EXPECT_EQ(sketch("# mine\na b # first\nb c"), "3: a-b b-c");
    EXPECT_EQ(sketch("(0, 0) (0, 1) {}"), "2: (0, 0)-(0, 1)");
    EXPECT_THAT(read_all("a b {}\nb c {}").warnings, IsEmpty());
    EXPECT_THAT(read_all("a b 2\nb c 3").warnings, ElementsAre(HasSubstr("weights")));
}

TEST(EdgeList, NamesWithSpacesAreNotSplit) {
    EXPECT_THAT(refusal("a b {}\nNew York b {}"), HasSubstr("line 2: "));
    EXPECT_THAT(refusal("a b\nb c\nNew York b", {}, "a.edgelist"), HasSubstr("a.edgelist:3: "));
    EXPECT_EQ(sketch("\"New York\" b {}"), "2: New York-b");
    EXPECT_EQ(sketch("New York\tSan Jose\nSan Jose\tb"), "3: New York-San Jose San Jose-b");
    EXPECT_EQ(sketch("a b red\nb c blue", {.format = "edgelist"}), "3: a-b b-c");
}

TEST(EdgeList, NamesAreText) {
    EXPECT_EQ(sketch("1 01"), "2: 01-1");
    EXPECT_EQ(sketch("0 100"), "2: 0-100");
    EXPECT_EQ(sketch("C# D"), "2: C#-D");
    EXPECT_EQ(sketch("Source;Target\n\"New York\";\"a;b\""), "2: New York-a;b");
    EXPECT_EQ(sketch("\"say \"\"a\"\"\",b"), "2: b-say \"a\"");
    EXPECT_EQ(sketch("\u00E9 a\ne\u0301 b"), "3: a-\u00E9 b-\u00E9");
}

TEST(EdgeList, NamesThatLookAlikeAreAmbiguousInASheet) {
    for (const char* text : {"Oslo,Rome\noslo,Rome", "1,2\n2,1.0", "1,10\n10,01", "Åbo,x\nx,åbo"}) {
        EXPECT_THAT(refusal(text), HasSubstr("--merge-names or --keep-names"));
        EXPECT_EQ(only(text, {.merge_reversed = true, .merge_names = true}).graph.vertices, 2U);
        EXPECT_EQ(only(text, {.merge_names = false}).graph.vertices, 3U);
    }
    EXPECT_EQ(sketch("T1,x\nx,t1"), "3: T1-x t1-x");
    EXPECT_EQ(sketch("New York,x\nNew\u00A0York,y"), "3: New York-x New York-y");
    EXPECT_THAT(refusal("1,2\n2,NaN"), HasSubstr("missing value"));
    EXPECT_EQ(sketch("1,2\n2,NaN", {.merge_names = false}), "3: 1-2 2-NaN");
    EXPECT_THAT(refusal("", {}, "failed-export.csv"), HasSubstr("no position"));
    EXPECT_THAT(refusal("from,to\n,2\n2,3\n3,1000\n1000,1\n"),
                HasSubstr("line 2: an edge needs two"));
}

TEST(EdgeList, BothWaysIsTwoArcsOrARepeat) {
    EXPECT_EQ(sketch("a b\nb a", {.directed = true}), "2: a>b b>a");
    EXPECT_EQ(sketch("a b\nb a", {.game = "dir"}), "2: a>b b>a");
    EXPECT_EQ(sketch("a b\nb a", {.game = "node-kayles"}), "2: a-b");
    // With no game, the graph may be converted and then played in one that counts edges.
    for (const char* game : {"", "edge-geography"}) {
        EXPECT_THAT(refusal("0 1\n1 0", {.game = game}, "a.edges"), HasSubstr("--keep-reversed"));
        EXPECT_EQ(sketch("a b\nb a", {.game = game, .merge_reversed = true}), "2: a-b");
        EXPECT_EQ(sketch("a b\nb a", {.game = game, .merge_reversed = false}), "2: a-b a-b");
    }
    EXPECT_EQ(sketch("a b\na b", {.game = "edge-geography"}), "2: a-b a-b");
}

TEST(EdgeList, FindsItsColumnsByTheHeader) {
    EXPECT_EQ(sketch("id,weight,to,from\n1,5,b,a\n2,6,c,b", {.directed = true}), "3: a>b b>c");
    EXPECT_EQ(sketch("Source,Target,Type\na,b,Directed"), "2: a>b");
    EXPECT_EQ(sketch(",source,target\n0,a,b\n1,b,c"), "3: a-b b-c");
    EXPECT_EQ(sketch("Node 1;Node 2\na;b\nb;c"), "3: a-b b-c");
    EXPECT_EQ(sketch("source target\ntarget x"), "3: source-target target-x");
}

TEST(EdgeList, AFirstRowLikeTheOthersIsAnEdge) {
    EXPECT_EQ(sketch("u v\nx y"), "4: u-v x-y");
    EXPECT_EQ(sketch("u v\n1 2"), "2: 1-2");
    EXPECT_EQ(sketch("a -> b\nb -> c"), "3: a>b b>c");
    EXPECT_EQ(sketch("x,y,km\nAnn,Bob,3\nBob,Cy,4"), "3: Ann-Bob Bob-Cy");
}

TEST(EdgeList, AFirstRowThatStandsAloneMayBeAHeader) {
    for (const char* text : {"A,B\nx,y", "Person;Friend\nAnn;Bob", "Person Friend\nAnn Bob"}) {
        EXPECT_THAT(refusal(text), HasSubstr("--no-header or --header"));
        EXPECT_EQ(only(text, {.header = true}).graph.vertices, 2U);
        EXPECT_EQ(only(text, {.header = false}).graph.vertices, 4U);
    }
    EXPECT_EQ(sketch("4 2\n1 2\n2 3", {.header = true}), "4: 1-2 2-3");
    EXPECT_EQ(sketch("4 2\n1 2\n2 3", {.header = false}), "4: 1-2 2-3 2-4");
    EXPECT_EQ(sketch("4\n0 1\n1 2", {.header = true}), "4: 0-1 1-2");
}

TEST(EdgeList, AccountsForEveryCell) {
    for (const char* text : {"a,b,c\nb,c,d", "1 2 1 99\n2 3 1 98", "1 2\n2 3 4", "a,b,2\nb,c",
                             "0,5,6\n1,6,7", "id,x,y\n1,5,6\n2,6,7"}) {
        EXPECT_THAT(refusal(text), HasSubstr("--columns")) << text;
    }
    EXPECT_EQ(sketch("a,b,c\nb,c,d", {.columns = {"2", "3"}}), "3: b-c c-d");
    EXPECT_EQ(sketch("id,x,y\n1,5,6\n2,6,7", {.columns = {"x", "y"}}), "3: 5-6 6-7");
    EXPECT_THAT(refusal("from,to\nParis, Texas,Rome"), HasSubstr("more cells than the header"));
    EXPECT_THAT(refusal("a,b\n#c,d"), HasSubstr("a comment or a row"));
    EXPECT_EQ(sketch("Source,Target,Type\na,b,Orienté", {.directed = true}), "2: a>b");
    EXPECT_EQ(sketch("Source,Target,Type\na,b,friend", {.columns = {"1", "2"}}), "2: a-b");
}

TEST(EdgeList, WhatTheFileSaysOfItselfHolds) {
    const std::string snap = "# Undirected graph: g\n# Nodes: 3 Edges: 1\n";
    EXPECT_EQ(sketch(snap + "0\t1\n1\t0", {.game = "edge-geography"}), "3: 0-1");
    EXPECT_EQ(sketch(snap + "0\t1", {.game = "dir"}), "3: 0-1");
    EXPECT_EQ(sketch("```\n" + snap + "0\t1\n```"), "3: 0-1");
    EXPECT_THAT(refusal(snap + "0\t1\n2\t3"), HasSubstr("declares 3 vertices"));
    EXPECT_THAT(refusal("# Nodes: 3 Edges: 2\n0\t1"), HasSubstr("declares 2 edges"));
    EXPECT_EQ(sketch("# Directed graph: g\n# Nodes: 2\n0\t1\n1\t0"), "2: 0>1 1>0");
    EXPECT_EQ(sketch("# Directed graph: g\n# Nodes: 2\n0\t1\n1\t0", {.merge_reversed = true}),
              "2: 0-1");
    EXPECT_EQ(sketch("% asym posweighted\n% 1 3 3\n1 2 5 99"), "3: 1>2");
    EXPECT_EQ(sketch("% bip unweighted\n% 2 2 2\n1 1\n2 1"), "4: L1-R1 L2-R1");
    EXPECT_THAT(refusal("% sym positive\n1 2 2"), HasSubstr("--count-weights"));
    EXPECT_EQ(sketch("% sym positive\n1 2 2", {.count_weights = true}), "2: 1-2 1-2");
}

TEST(Matrix, AnEntryIsAWeightOrACount) {
    const std::string text = ",a,b\na,0,2\nb,2,0";
    EXPECT_THAT(refusal(text), HasSubstr("--ignore-weights or --count-weights"));
    EXPECT_EQ(sketch(text, {.game = "node-kayles"}), "2: a-b");
    EXPECT_EQ(sketch(text, {.count_weights = false}), "2: a-b");
    EXPECT_EQ(sketch(text, {.count_weights = true}), "2: a-b a-b");
}

TEST(Matrix, MayHaveHeadings) {
    const std::string rows = "0,1,0\n1,0,1\n0,1,0";
    EXPECT_EQ(sketch("a,b,c\n" + rows), "3: a-b b-c");
    EXPECT_EQ(sketch("0,1,2\n" + rows), "3: 0-1 1-2");
    EXPECT_EQ(sketch(",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0"), "3: 0-1 1-2");
    EXPECT_EQ(sketch("a b c\na 0 1 0\nb 1 0 1\nc 0 1 0"), "3: a-b b-c");
    EXPECT_EQ(sketch("3\n0 1 0\n1 0 1\n0 1 0"), "3: 0-1 1-2");
    EXPECT_EQ(sketch("0.0e+00 1.0e+00 0.0\n1.0e+00 0.0 1.0\n0.0 1.0 0.0"), "3: 0-1 1-2");
    EXPECT_EQ(sketch("010\n101\n010"), "3: 0-1 1-2");
}

TEST(Matrix, IsReadByRows) {
    EXPECT_EQ(sketch("0 1\n1 0", {.format = "matrix"}), "2: 0-1");
    EXPECT_EQ(sketch("0 1 0\n1 0 1\n0 1 0"), "3: 0-1 1-2");
    EXPECT_EQ(sketch("0 1 0\n0 0 1\n0 0 0", {.directed = true}), "3: 0>1 1>2");
    EXPECT_EQ(sketch(",a,b\na,0,1\nb,1,0"), "2: a-b");
    EXPECT_THAT(sketches("0 1 0\n1 0 0\n0 0 0\n\n0 1\n1 0"), ElementsAre("3: 0-1", "2: 0-1"));
    EXPECT_EQ(sketch("0 1 0\n1 0 0\n0 0 0\n\nGirth: infinity\nRadius: 1"), "3: 0-1");
}

TEST(Matrix, WithNamesAndASlipIsNoEdgeList) {
    const std::string rows = "a,0,1,0\nb,1,0,1\nc,0,1,";
    EXPECT_THAT(refusal(",a,b,c\n" + rows + "x"), HasSubstr("line 4: expected 0 or 1"));
    EXPECT_THAT(refusal(",c,b,a\n" + rows + "0"), HasSubstr("line 2: this row is 'a', but"));
    EXPECT_THAT(refusal("a,b,c\n0,1,0,a\n1,0,1,b\n0,1,0,c"), HasSubstr("matrix"));
}

TEST(Matrix, RefusesRaggedRowsAndAsymmetry) {
    EXPECT_THAT(refusal("0 1 0\n1 0\n0 1 0"), HasSubstr("line 2: this row has 2 entries"));
    EXPECT_THAT(refusal("0 1 0\n0 0 1\n0 1 0"), HasSubstr("line 2: the matrix is not symmetric"));
}

TEST(AdjacencyList, HouseOfGraphs) {
    EXPECT_EQ(sketch("1: 2\n2: 1\n3:"), "3: 1-2");
    EXPECT_EQ(sketch("1: 2\n2: 1\n\nAcyclic: Yes\nChromatic Number: 2\nGirth: infinity"), "2: 1-2");
    EXPECT_THAT(sketches("1: 2\n2: 1\n\n1:\n"), ElementsAre("2: 1-2", "1:"));
    EXPECT_THAT(refusal("1: 2 3\n2: 1\n3:"), HasSubstr("only one"));
}

TEST(AdjacencyList, NetworkX) {
    EXPECT_EQ(sketch("a b c\nb\nc"), "3: a-b a-c");
    EXPECT_EQ(sketch("a b c\nb\nz"), "4: a-b a-c");
    EXPECT_EQ(sketch("#x.py\n# GMT Mon Jan  1 00:00:00 2024\n# \n0 1 2\n1 2\n2"), "3: 0-1 0-2 1-2");
}

TEST(Detection, NamesBothReadings) {
    const auto both = [](const char* a, const char* b) {
        return testing::AllOf(HasSubstr("--format "s + a), HasSubstr("--format "s + b));
    };
    EXPECT_THAT(refusal("0 1\n1 0"), both("edgelist", "matrix"));
    EXPECT_THAT(refusal("a b c\nb c d"),
                testing::AllOf(HasSubstr("--columns"), HasSubstr("--format adjlist")));
    EXPECT_THAT(refusal("apple\nelephant"), both("words", "adjlist"));
    EXPECT_THAT(refusal("4\n0 1\n1 2"), HasSubstr("if that counts the vertices"));
    EXPECT_THAT(refusal("3 2\n1 2\n2 3"), HasSubstr("numbers of vertices and edges"));
}

TEST(Detection, TheNameAndTheOptionSettleDoubts) {
    EXPECT_EQ(sketch("0 1\n1 0", {.directed = true}, "a.edgelist"), "2: 0>1 1>0");
    EXPECT_EQ(sketch("a b c\nb c d", {}, "A.ADJLIST"), "4: a-b a-c b-c b-d");
    EXPECT_EQ(sketch("a b c\nb c d", {.format = "edgelist"}, "a.adjlist"), "3: a-b b-c");
    EXPECT_EQ(sketch("p edge 2 1\ne 1 2", {}, "misnamed.csv"), "2: 1-2");
    EXPECT_THAT(refusal("graph [\n node [ id 1 ]\n]"), HasSubstr("GML"));
}

TEST(Detection, NamesTheFormatsThatAreNotRead) {
    const std::pair<const char*, std::string> files[] = {
        {"Pajek", "*Vertices 2\n*Edges\n1 2\n"},
        {"TGF", "1 a\n2 b\n#\n1 2\n"},
        {"TSPLIB", "NAME : a\nEDGE_DATA_SECTION\n1 2\n-1\n"},
        {"gxl", "<?xml version='1.0'?>\n<gxl><graph/></gxl>"},
        {"xz",
         "\xFD"
         "7zXZ\0\0"s}};
    for (const auto& [name, text] : files) EXPECT_THAT(refusal(text), HasSubstr(name));
    EXPECT_THAT(refusal("% a\n3 2\n2\n1 3\n2", {}, "a.graph.gz"), HasSubstr("METIS"));
}

TEST(Detection, MetisIsNoOtherFormatWhateverItsName) {
    for (const char* text : {"3 2\n2\n1 3\n2", "4 4\n2 4\n1 3\n2 4\n1 3", "3 1\n2\n1\n\n",
                             "3 3 10\n1 2 3\n1 1 3\n1 1 2", "2 1 1\n2 7\n1 7"}) {
        EXPECT_THAT(read_all(text, {.game = "node-kayles"}).positions, IsEmpty()) << text;
    }
}

TEST(Warnings, SayOnceWhatAGameIgnores) {
    EXPECT_THAT(
        read_all(":Ab\n:CoN\n:Ab\n:CoN", {.game = "node-kayles"}).warnings,
        ElementsAre("node-kayles counts a repeated edge once", "node-kayles ignores loops"));
    EXPECT_THAT(read_all(":Ab\n:CoN", {.game = "edge-geography"}).warnings, IsEmpty());
    EXPECT_THAT(read_all("Ch\nCg", {.game = "edge-geography", .directed = true}).warnings,
                ElementsAre(HasSubstr("--directed")));
}

TEST(Words, AreOneALineOrOneColumn) {
    const auto words = [](const std::string& text) {
        return only(text, {.format = "words"}).settings.texts("words");
    };
    const auto towns = ElementsAre("Oslo", "New York", "Århus");
    EXPECT_THAT(words("Oslo\nNew York\n\n Århus \nOSLO"), towns);
    EXPECT_THAT(words("Oslo, New York, Århus"), towns);
    EXPECT_THAT(words("No;City\n1;Oslo\n2;New York\n3;Århus"), towns);
    EXPECT_THAT(refusal("word,n\nOslo,1\nTotal,1", {.format = "words"}), HasSubstr("line 3: "));
    EXPECT_THAT(refusal("city\nOslo\nRome\nBern", {.format = "words"}), HasSubstr("--header"));
    EXPECT_THAT(refusal("Città\nOslo", {.format = "words"}, "a.csv"), HasSubstr("--header"));
    EXPECT_THAT(only("Città\nOslo", {.format = "words", .header = true}).settings.texts("words"),
                ElementsAre("Oslo"));
    EXPECT_THAT(only("Land,Stadt\nPeru,Lima", {.format = "words", .columns = {"Stadt"}})
                    .settings.texts("words"),
                ElementsAre("Lima"));
    EXPECT_THAT(refusal("a\nb\n\n12\n", {.format = "words"}),
                HasSubstr("line 4: '12' has no letter"));
}

TEST(Hands, AreTypedOrInColumns) {
    const Deal deal = read("6S 9H / 7S AH trump=S").deal;
    EXPECT_EQ(only("6S 9H / 7S AH trump=S").deal, deal);
    EXPECT_EQ(only("sep=;\nMy deals;;\n;;\nTrump;Defender;Attacker\nS;7S AH;6S 9H").deal, deal);
    const Outcome outcome = read_all("6S / 7S\n6S 9X / 7S\n8S / 9S");
    EXPECT_EQ(outcome.positions.size(), 2U);
    EXPECT_THAT(outcome.errors, ElementsAre(testing::StartsWith("line 2: ")));
}

}  // namespace
}  // namespace lastmove::test

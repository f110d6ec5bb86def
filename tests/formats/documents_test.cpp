#include "helpers.hpp"

namespace lastmove::test {
namespace {

std::string graphml(const std::string& inside, const std::string& keys = "") {
    return "<graphml>" + keys + "<graph edgedefault='undirected'>" + inside + "</graph></graphml>";
}

TEST(Graphml, EdgesMayComeFirstAndNodesHoldGraphs) {
    EXPECT_EQ(
        sketch(R"(<graph edgedefault="undirected"><edge source="a" target="c"/><node id="a"/>)"
               R"(<node id="b"><graph edgedefault="undirected"><node id="c"/></graph></node>)"
               R"(</graph>)"),
        "3: a-c");
}

TEST(Graphml, IsXml) {
    EXPECT_EQ(sketch("<!DOCTYPE graphml SYSTEM 'no-such.dtd'>" +
                     graphml("<node id='a&amp;&#233;'/><!-- <node id='b'/> -->"
                             "<edge source='a&amp;é' target='a&amp;é'/>")),
              "1: a&é-a&é");
    EXPECT_THAT(sketches("<graphml><graph><node id='a'/></graph><graph/></graphml>"),
                ElementsAre("1:", "0:"));
    EXPECT_THAT(refusal("<graphml>\n<graph>\n</graphml>"), HasSubstr("line 3: this is not valid"));
}

TEST(Graphml, MayMixArcsAndEdges) {
    const std::string text = graphml(
        "<node id='a'/><node id='b'/><node id='c'/><edge source='a' target='b'/>"
        "<edge source='b' target='c' directed='true'/>");
    EXPECT_EQ(sketch(text, {.game = "dir"}), "3: a>b b>a b>c");
    EXPECT_EQ(sketch(text, {.split_edges = true}), "3: a>b b>a b>c");
    EXPECT_THAT(refusal(text), HasSubstr("--split-edges"));
    EXPECT_THAT(refusal(text, {.game = "edge-geography"}), HasSubstr("a mix of arcs"));
}

TEST(Graphml, RefusesLooseEndsAndHyperedges) {
    EXPECT_THAT(refusal(graphml("<node id='a'/>\n<edge source='a' target='b'/>")),
                HasSubstr("line 2: an edge ends at 'b'"));
    EXPECT_THAT(refusal(graphml("\n<hyperedge/>")), HasSubstr("line 2: no game here"));
    EXPECT_THAT(refusal(graphml("<node id='a'/><node id='a'/>")), HasSubstr("two nodes"));
}

TEST(Graphml, ErrorsFarDownNameTheirLines) {
    const Position path = read("path:3000");
    const std::string text = write(path, "graphml");
    EXPECT_EQ(only(text).graph, path.graph);
    // Node v is on line v + 4, and the edge from it on line v + 3004.
    const auto error = [&](const std::string& old, const std::string& fresh) {
        return refusal(std::string(text).replace(text.find(old), old.size(), fresh));
    };
    EXPECT_EQ(error("id=\"2000\"", "id='7'"), "line 2004: two nodes have the id '7'");
    EXPECT_THAT(error("source=\"1000\"", "source='x'"), HasSubstr("line 4004: an edge ends at"));
    EXPECT_THAT(error("source=\"2000\"", "source"), HasSubstr("line 5004: this is not valid"));
    EXPECT_THAT(error("</graph>", "<hyperedge/></graph>"), HasSubstr("line 6003: no game"));
}

TEST(Attributes, GiveHeightsAndNames) {
    const ReadOptions options{.heights_attribute = "h", .names_attribute = "label"};
    for (const std::string& text :
         {graphml("<node id='1'><data key='k'>3</data><data key='n'>x</data></node>"
                  "<node id='0'><data key='n'>y</data></node>",
                  "<key id='k' for='node' attr.name='h'><default>2</default></key>"
                  "<key id='n' for='node' attr.name='label'/>"),
          "graph{node[h=2]; 1[h=3,label=x]; 0[label=y]}"s,
          R"({"nodes":[{"id":1,"h":3.0,"label":"x"},{"id":0,"h":2,"label":"y"}],"links":[]})"s}) {
        EXPECT_THAT(only(text, options).settings.numbers("heights"), ElementsAre(3, 2));
        EXPECT_THAT(only(text, options).graph.labels, ElementsAre("x", "y"));
        EXPECT_THAT(only(text, {.heights_attribute = "h"}).settings.numbers("heights"),
                    ElementsAre(2, 3));
        EXPECT_THAT(refusal(text, {.heights_attribute = "z"}), HasSubstr("no attribute 'z'"));
    }
    EXPECT_THAT(refusal("Ch", options), HasSubstr("no vertex attributes"));
}

TEST(Dot, ExpandsChainsAndGroups) {
    EXPECT_EQ(sketch("digraph{a->{b c}->d; z}"), "5: a>b a>c b>d c>d");
    EXPECT_THAT(sketches("// a\n# b\nGRAPH{/* c */ a--b} DiGraph g {a->b}"),
                ElementsAre("2: a-b", "2: a>b"));
    EXPECT_THAT(refusal("graph{\na->b}"), HasSubstr("line 2: "));
    EXPECT_THAT(refusal("graph{\n{a}\n} /*\n*/ graph{b}\ngraph{\na->b}"), HasSubstr("line 6: "));
}

TEST(Dot, PortsAndQuotesAreNotPartOfAName) {
    EXPECT_EQ(sketch(R"(graph{a:p--"b"; b--a})"), "2: a-b a-b");
    EXPECT_EQ(sketch(R"(strict graph{a:p--"b"; b--a})"), "2: a-b");
    EXPECT_EQ(sketch(R"(graph{"x:y"--"%1"})"), "2: %1-x:y");
    EXPECT_EQ(sketch(R"(graph{1--01; "a"+"b"--ab})"), "3: 01-1 ab-ab");
    EXPECT_THAT(refusal("graph{2a--b}"), HasSubstr("quotes"));
}

TEST(Dot, AttributesChangeNothing) {
    EXPECT_EQ(
        sketch("digraph{node[shape=box]; k=v; subgraph s{a[label=<<b>x</b>>]} a->b[dir=back]}"),
        "2: a>b");
}

TEST(Dot, ArrowsAtBothEndsAreTwoArcs) {
    EXPECT_EQ(sketch("digraph{a->b[dir=both]; b->c}"), "3: a>b b>a b>c");
    EXPECT_EQ(sketch("strict digraph{edge[dir=both]; a->b; b->a}"), "2: a>b b>a");
    EXPECT_EQ(sketch("digraph{edge[dir=none]; a->b}"), "2: a-b");
    EXPECT_EQ(sketch("graph{a--b[dir=both]}"), "2: a-b");
}

TEST(Dot, ABadFileDoesNotSpoilTheNext) {
    for (const char* text :
         {"graph{a} /* b", "graph{\"a", "graph{<a", "graph{{{a--", "graph{a}@", "graph{a}}"}) {
        EXPECT_THAT(refusal(text), HasSubstr("line ")) << text;
        EXPECT_EQ(sketch("graph{a--b}"), "2: a-b") << text;
    }
}

TEST(NodeLink, TakesLinksOrEdges) {
    const std::string nodes = R"({"nodes":[{"id":1},{"id":"1"},{"id":[0,1]}])";
    EXPECT_EQ(sketch(nodes + R"(,"links":[{"source":1,"target":"1"}]})"), "3: \"1\"-1");
    EXPECT_EQ(sketch(nodes + R"(,"edges":[{"source":[0, 1],"target":1}],"directed":true})"),
              "3: [0,1]>1");
    EXPECT_THAT(refusal(nodes + "}"), HasSubstr("'links' or 'edges'"));
}

TEST(NodeLink, HonoursMultigraph) {
    const std::string rest =
        R"("nodes":[{"id":0},{"id":1}],"links":[{"source":0,"target":1},{"source":1,"target":0}]})";
    EXPECT_EQ(sketch(R"({"multigraph":true,)" + rest), "2: 0-1 0-1");
    EXPECT_EQ(sketch(R"({"multigraph":false,)" + rest), "2: 0-1");
}

TEST(NodeLink, EndsArePositionsOnlyIfNoneIsAnId) {
    const std::string link = R"(,"links":[{"source":0,"target":1}]})";
    EXPECT_EQ(sketch(R"({"nodes":[{"name":"a"},{"name":"b"}])" + link), "2: a-b");
    EXPECT_EQ(sketch(R"({"nodes":[{"id":"a"},{"id":"b"}])" + link), "2: a-b");
    EXPECT_EQ(sketch(R"({"nodes":[{"id":7},{"id":1},{"id":0}])" + link), "3: 0-1");
    EXPECT_THAT(refusal(R"({"nodes":[{"id":1},{"id":2}])" + link), HasSubstr("no node"));
}

}  // namespace
}  // namespace lastmove::test

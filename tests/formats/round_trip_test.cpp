#include <set>

#include "core/random.hpp"
#include "formats/formats.hpp"
#include "helpers.hpp"

namespace lastmove::test {
namespace {

std::string awkward_name(Random& random) {
    static const std::vector<std::string> pieces = {
        "a", "B", "0",  "1",  "01", " ",    "\"", "'",      "\\",     ",",      ";",     "\t",
        "#", "%", "=",  "-",  "+",  "@",    "<",  ">",      "&amp;",  "(",      ")",     "{",
        "}", ":", "--", "->", "é",  "東京", "|",  "Source", "Target", "graph",  "p",     "e",
        "/", ".", "\n", "[",  "]",  "6S",   "c",  "\u00A0", "node",   "weight", "path:2"};
    std::string name;
    for (int count = random.between(1, 3); count > 0; --count) {
        name += pieces[random.below(pieces.size())];
    }
    return name;
}

Graph awkward_graph(Random& random, bool named) {
    Graph graph{.vertices = static_cast<Vertex>(random.below(6)), .directed = random.chance(0.3)};
    const bool simple = random.chance(0.5);
    for (Vertex from = 0; from < graph.vertices; ++from) {
        for (Vertex to = simple ? from + 1 : 0; to < graph.vertices; ++to) {
            if (random.chance(simple ? 0.6 : 0.3)) graph.edges.push_back({from, to});
        }
    }
    random.shuffle(graph.edges);
    std::set<std::string> names;
    while (named && names.size() < graph.vertices) names.insert(awkward_name(random));
    graph.labels.assign(names.begin(), names.end());
    random.shuffle(graph.labels);
    return graph;
}

/// What is read back, with the format given and with it detected, is what was written.
TEST(RoundTrip, AWriterKeepsTheGraphOrRefusesIt) {
    for (const std::string name :
         {"json", "graph6", "sparse6", "digraph6", "dimacs", "edgelist", "csv", "tsv", "matrix",
          "adjlist", "hog-list", "graphml", "dot", "node-link"}) {
        const Format& format = format_named(name);
        const int rounds = 1000;
        Random random(3);
        int written = 0;
        for (int round = 0; round < rounds; ++round) {
            Graph graph = awkward_graph(random, format.names && round % 4 != 0);
            if (name == "digraph6") graph.directed = true;
            std::string text;
            if (input_error([&] { text = write({.graph = graph}, name); }) != "no error") continue;
            ++written;
            for (const std::string& given : {name, ""s}) {
                Graph back = only(text, {.format = given}).graph;
                if (!format.names) back.labels.clear();
                ASSERT_EQ(sketch(back), sketch(graph)) << name << ":\n" << text;
            }
        }
        EXPECT_GT(written, rounds / 4) << name;
    }
}

TEST(RoundTrip, HeightsGoThroughAttributes) {
    Position position = read("path:3");
    position.settings["heights"] = {2, 0, 255};
    for (const char* format : {"graphml", "dot", "node-link"}) {
        const std::string text = write(position, format);
        EXPECT_EQ(only(text, {.game = "uir"}).settings, position.settings);
        EXPECT_EQ(only(text).settings, position.settings);
        EXPECT_THAT(only(text, {.game = "node-kayles"}).settings.numbers("heights"), IsEmpty());
    }
    position.settings["heights"].numbers.pop_back();
    EXPECT_THROW(write(position, "graphml"), InputError);
}

TEST(RoundTrip, SlidesGoThroughAttributes) {
    const Graph graph{.vertices = 3, .edges = {{0, 1, 3}, {1, 2}, {1, 2, 5'000'000'000}}};
    for (const char* format : {"graphml", "dot", "node-link"}) {
        EXPECT_EQ(only(write({.graph = graph}, format)).graph, graph) << format;
    }
    EXPECT_EQ(only("0 1 {'slides': 3}\n1 2 {}\n1 2 {'a': 1, 'slides': 5000000000}").graph, graph);
    EXPECT_EQ(only("source,target,slides\n0,1,3.0\n1,2,\n1,2,5000000000").graph, graph);
    EXPECT_THAT(refusal("graph{a--b[slides=0]}"), HasSubstr("'slides'"));
}

TEST(RoundTrip, AnEdgeIsNoArcInADirectedGame) {
    for (const char* format : {"edgelist", "csv", "tsv", "adjlist"}) {
        EXPECT_EQ(sketch(write(read("path:2"), format), {.game = "dir"}), "2: 0-1") << format;
    }
}

TEST(Writers, RefuseWhatTheFormatCannotHold) {
    const auto error = [](const char* input, const char* format) {
        return input_error([&] { write(read(input), format); });
    };
    EXPECT_THAT(error("s6::CoN", "graph6"), HasSubstr("cannot hold loops"));
    EXPECT_THAT(error("s6::Ab", "matrix"), HasSubstr("cannot hold parallel edges"));
    EXPECT_THAT(error("d6:&AS", "sparse6"), HasSubstr("cannot hold a directed graph"));
    EXPECT_THAT(error("g6:Cg", "csv"), HasSubstr("cannot hold isolated vertices"));
}

TEST(Writers, KeepNamesText) {
    const auto with_names = [](const std::string& a, const std::string& b, const char* format) {
        return write({.graph = {.vertices = 2, .edges = {{0, 1}}, .labels = {a, b}}}, format);
    };
    EXPECT_EQ(with_names("=1+1", "@A1", "csv"),
              "Source,Target,Type\n\"'=1+1\",\"'@A1\",Undirected\n");
    EXPECT_THAT(with_names("<a/>", "&", "graphml"), HasSubstr(R"("&lt;a/&gt;" target="&amp;")"));
    EXPECT_THAT(with_names("a\"]; b", "\\N", "dot"), HasSubstr(R"("\N" [label="\\N"])"));
    for (const Format& format : formats()) {
        std::string text;
        const std::string error =
            input_error([&] { text = with_names("\x1b[2J", "\u009b2J", format.name.data()); });
        EXPECT_THAT(text + error,
                    testing::Not(testing::AnyOf(HasSubstr("\x1b"), HasSubstr("\x9b"))));
    }
}

}  // namespace
}  // namespace lastmove::test

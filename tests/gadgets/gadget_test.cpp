#include "lastmove/gadget.hpp"

#include <gmock/gmock.h>

#include <set>

#include "core/random.hpp"
#include "gadgets/report.hpp"
#include "gadgets/trial.hpp"
#include "lastmove/check.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"
#include "reductions/chain.hpp"
#include "reductions/substitution.hpp"
#include "support/graphs.hpp"
#include "support/oracle.hpp"

namespace lastmove::test {
namespace {

using namespace gadgets;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::vector<std::string> vertex_games{"dir", "dif", "dpr", "dpf", "uir", "uif", "upr", "upf"};

std::vector<std::size_t> graph_counts(const checking::GraphClass& wanted, bool connected,
                                      int most) {
    std::vector<std::size_t> counts;
    for (std::vector<TinyGraph> graphs(1); std::ssize(counts) < most;) {
        std::vector<TinyGraph> children;
        std::size_t count = 0;
        for (const TinyGraph& parent : graphs) {
            for_each_child(parent, wanted, connected,
                           [&](const TinyGraph&, const auto&) { ++count; });
            for_each_child(parent, wanted, false,
                           [&](const TinyGraph& child, const auto&) { children.push_back(child); });
        }
        counts.push_back(count);
        graphs = std::move(children);
    }
    return counts;
}

// OEIS A000088, A001349, A005142, A112410 and A003085.
TEST(SmallGraphs, HaveTheKnownCounts) {
    EXPECT_THAT(graph_counts({}, false, 7), ElementsAre(1, 2, 4, 11, 34, 156, 1044));
    EXPECT_THAT(graph_counts({}, true, 7), ElementsAre(1, 1, 2, 6, 21, 112, 853));
    EXPECT_THAT(graph_counts({.bipartite = true}, true, 8),
                ElementsAre(1, 1, 1, 3, 5, 17, 44, 182));
    EXPECT_THAT(graph_counts({.most_degree = 3}, true, 8),
                ElementsAre(1, 1, 2, 6, 10, 29, 64, 194));
    EXPECT_THAT(graph_counts({.directed = true}, true, 4), ElementsAre(1, 2, 13, 199));
}

Candidate random_candidate(Random& random, const Family& family, int vertices) {
    const bool directed = reducing::has_arcs(family.to);
    const bool two_ports = family.replaces == Replaces::arc ||
                           game_of(family.to).tokens > game_of(family.from).tokens ||
                           random.chance(0.7);
    Candidate candidate{{.vertices = vertices}, two_ports ? 1 : 0};
    for (const Edge& edge : random_graph(random, vertices, 0.6, directed).edges) {
        candidate.graph.neighbours[edge.from] |= 1U << edge.to;
        if (!directed) candidate.graph.neighbours[edge.to] |= 1U << edge.from;
    }
    for (auto& height : candidate.heights)
        height = random.between(1, std::max(1, family.most_height));
    if (family.replaces == Replaces::arc) candidate.heights[1] = candidate.heights[0];
    return candidate;
}

TEST(Trial, TheQuickSearchAgreesWithTheSolverAndThePromisesHold) {
    Random random(1);
    const Options limits{.theory = false, .threads = 1};
    const Budget clock(limits);
    int compared = 0;
    for (const std::string from : {"dir", "uir", "upr", "dpf"}) {
        Suite suite({from}, 0, 1, limits);
        for (int round = 0; round < 128; ++round) {
            const Family family{.from = {from},
                                .to = {vertex_games[round % 8]},
                                .replaces = round / 8 % 2 == 0 ? Replaces::vertex : Replaces::arc,
                                .most_height = std::array{0, 3, 4, 5}[round / 16 % 4]};
            if (family.replaces == Replaces::arc &&
                game_of(family.to).tokens > game_of(family.from).tokens)
                continue;
            Trial trial(family, suite, limits, clock);
            for (int pair = 0; pair < 3; ++pair) {
                const gadgets::Test& test = suite.at(random.below(25), limits);
                Candidate candidate = random_candidate(random, family, random.between(2, 4));
                // The second time, the search has what it remembers of other heights.
                for (int again = 0; again < 2; ++again) {
                    candidate.heights = random_candidate(random, family, 2).heights;
                    std::uint64_t work = 0;
                    const auto won = trial.quick_answer(candidate, test, work);
                    if (!won) continue;
                    const Gadget gadget = gadget_of(family, candidate);
                    const Reduced reduced =
                        reducing::Chain("", {.gadget = gadget})
                            .run(test.source, [](auto&, auto&, const auto& promise,
                                                 const Position& result) {
                                EXPECT_EQ(reducing::broken_promise(promise, result), std::nullopt);
                            });
                    ASSERT_EQ(*won, solve(reduced.position, limits).winner == Winner::first)
                        << gadget_json(gadget) << write(test.source);
                    ++compared;
                }
            }
        }
    }
    EXPECT_GT(compared, 1500);
}

FindResult found(const Family& family, int vertices, unsigned threads = 1) {
    return find_gadgets(
        {.family = family, .vertices = vertices, .count = 20, .limits = {.threads = threads}});
}

/// Equal for gadgets that are alike but for the numbering.
std::vector<std::uint32_t> shape_of(const Gadget& gadget) {
    SymmetryQuery query{.canonical = true};
    for (Vertex vertex = 0; vertex < gadget.graph.vertices; ++vertex) {
        const int height = gadget.heights.empty() ? 0 : gadget.heights[vertex];
        query.colours.push_back(4 * height + 2 * (vertex == gadget.ports[0]) +
                                (vertex == gadget.ports[1]));
    }
    const Adjacency graph(gadget.graph);
    const std::vector<Vertex> order = find_symmetry(graph, query).canonical_order;
    std::vector<std::uint32_t> shape;
    for (const Vertex from : order) {
        shape.push_back(query.colours[from]);
        for (const Vertex to : order) shape.push_back(graph.adjacent(from, to));
    }
    return shape;
}

TEST(Find, TriesEachGadgetOnceAndPassesJustThoseThatCheckDoes) {
    std::set<std::vector<std::uint32_t>> all;
    std::set<std::vector<std::uint32_t>> right;
    const std::vector<Edge> pairs = graph_of("01 02 03 12 13 23").edges;
    const Options limits{.threads = 1};
    Suite suite({"dir"}, 0, 1, limits);
    for (int code = 0; code < 64 * 81 * 2; ++code) {
        Gadget gadget{.from = {"dir"},
                      .to = {"uir"},
                      .graph = {.vertices = 4},
                      .ports = {0, Vertex(code % 2)}};
        for (int pair = 0; pair < 6; ++pair) {
            if ((code >> (pair + 1) & 1) != 0) gadget.graph.edges.push_back(pairs[pair]);
        }
        for (int rest = code >> 7; gadget.heights.size() < 4; rest /= 3)
            gadget.heights.push_back(1 + rest % 3);
        if (components(Adjacency(gadget.graph)).size() > 1 || !all.insert(shape_of(gadget)).second)
            continue;
        bool agrees = true;
        for (std::size_t index = 0; agrees && index < 200; ++index) {
            const gadgets::Test& test = suite.at(index, limits);
            agrees =
                solve(reducing::substituted(gadget, test.source), limits).winner == test.winner;
        }
        if (agrees) right.insert(shape_of(gadget));
    }
    const SizeResult size =
        found({.from = {"dir"}, .to = {"uir"}, .most_height = 3}, 4).sizes.back();
    EXPECT_EQ(size.candidates, all.size());
    std::set<std::vector<std::uint32_t>> passed;
    for (const Gadget& gadget : size.passed) passed.insert(shape_of(gadget));
    EXPECT_EQ(passed, right);
    EXPECT_EQ(size.passed.size(), 8U);
    EXPECT_EQ(size.passed.front().graph.edges.size(), 3U);
}

TEST(Find, FindsTheProvedArcGadgets) {
    const FindResult any = found({.from = {"dir"}, .to = {"uif"}, .replaces = Replaces::arc}, 6, 2);
    ASSERT_EQ(any.sizes.back().passed.size(), 1U);
    EXPECT_EQ(shape_of(any.sizes.back().passed[0]), shape_of(gadget_named("dir-to-uif")));
    EXPECT_THAT(search_text(any), HasSubstr("arc gadgets from dir to uif, on up to 5 vertices"));

    const Family cubic{.from = {"dir"},
                       .to = {"uif"},
                       .replaces = Replaces::arc,
                       .keep = parse_keep("planar,degree=3")};
    std::vector<std::vector<std::uint32_t>> shapes;
    for (const SizeResult& size : found(cubic, 8).sizes) {
        for (const Gadget& gadget : size.passed) shapes.push_back(shape_of(gadget));
    }
    EXPECT_THAT(shapes, testing::Contains(shape_of(gadget_named("dir-to-uif-degree-3"))));
}

TEST(Find, KeepsWhatItIsAskedTo) {
    const auto passed = [](const char* keep) {
        return found({.from = {"dir"}, .to = {"uir"}, .most_height = 3, .keep = parse_keep(keep)},
                     4)
            .sizes.back()
            .passed.size();
    };
    EXPECT_EQ(passed("bipartite"), 1U);
    EXPECT_EQ(passed("degree=3"), 1U);
    EXPECT_EQ(passed("planar"), 8U);
    // With an edge between its ports, this is K5.
    Gadget clique{.graph = graph_of("02 03 04 12 13 14 23 24 34"), .ports = {0, 1}};
    EXPECT_FALSE(reducing::has_outer_ports(clique));
    clique.ports = {0, 2};
    EXPECT_TRUE(reducing::has_outer_ports(clique));
}

TEST(Find, ACancelledSearchRulesNothingMoreOut) {
    std::atomic<bool> cancel = false;
    const FindResult result =
        find_gadgets({.family = {.from = {"dir"}, .to = {"uif"}},
                      .vertices = 6,
                      .limits = {.cancel = &cancel},
                      .finished = [&](const SizeResult& size) { cancel = size.vertices == 3; }});
    EXPECT_EQ(result.limit, "interrupt");
    EXPECT_FALSE(result.sizes.back().complete());
    EXPECT_THAT(search_text(result), HasSubstr("on up to 3 vertices"));
}

TEST(OwnGame, SaysWhoCanForceWhatAndWhatIsLeft) {
    const std::vector<OwnGame> games = own_games(gadget_named("dir-to-uir4"));
    for (const auto& forces : games[0].forces) {
        EXPECT_THAT(forces, ElementsAre(ElementsAre("the exit 5 with first to move")));
    }
    // The three outcomes of Lemma 2 of Fox and Geissler.
    std::vector<std::string> left;
    for (const Leftover& leftover : games[0].leftovers) left.push_back(leftover.left);
    EXPECT_THAT(left, testing::UnorderedElementsAre("deleted: 4; height: 1=1 2=2 3=1 5=1",
                                                    "deleted: 3 4; height: 1=1 2=1 5=1",
                                                    "deleted: 1 2 3 4; height: 5=1"));
    EXPECT_EQ(games[1].winner, Player::first);
    EXPECT_THAT(games[1].leftovers, IsEmpty());
}

TEST(Substitution, ResultsThatAreNotPlanarBreakThePromise) {
    const Graph path = graph_of("01");
    const Position clique{.graph = reducing::named(graph_of("01 02 03 04 12 13 14 23 24 34"))};
    EXPECT_THAT(
        reducing::broken_promise({.vertices = 5, .edges = 10, .planar_if = &path}, clique).value(),
        HasSubstr("not planar"));
    EXPECT_FALSE(
        reducing::broken_promise({.vertices = 5, .edges = 10, .planar_if = &clique.graph}, clique));
}

TEST(Substitution, LabelsStayDistinctWhateverTheSourceIsCalled) {
    Position source{.game = "dir", .graph = graph_of("01 12", true), .settings = {{"tokens", {0}}}};
    source.graph.labels = {"x", "y", "x>y.c"};
    const Explanation told = explain("dir-to-uif", source);
    const auto& labels = told.reduced.position.graph.labels;
    EXPECT_EQ(std::set(labels.begin(), labels.end()).size(), 11U);
    EXPECT_EQ(told.winner, Winner::second);
}

// The two remarks on UIR in docs/results.md.
TEST(Results, Uir3KeepsItsWinnerWhenTheEdgesBetweenGadgetsBecomeOddPaths) {
    const auto stretched = [](const Position& source) {
        Position result = reduce("dir-to-uir3", source).position;
        Graph& graph = result.graph;
        graph.labels.clear();
        graph.roles.clear();
        const std::size_t edges = graph.edges.size();
        for (std::size_t edge = 5 * source.graph.vertices; edge < edges; ++edge) {
            for (std::size_t added = 0; added < 2 * (edge % 3); ++added) {
                graph.edges.push_back(
                    {graph.vertices, std::exchange(graph.edges[edge].to, graph.vertices)});
                ++graph.vertices;
            }
        }
        result.settings["heights"].numbers.resize(graph.vertices, 1);
        return result;
    };
    const CheckResult result = check({stretched}, {.exhaustive = true, .game = "dir"});
    EXPECT_EQ(result.checked, 793U);
    EXPECT_EQ(result.wrong + result.unknown, 0U);
}

TEST(Results, EqualHeightsChangeNoWinnerOnABipartiteGraph) {
    Random random(2);
    for (int round = 0; round < 200; ++round) {
        Position flat{.game = "uir",
                      .graph = random_graph(random, 7, 0.5, false),
                      .settings = {{"tokens", {round % 7}}}};
        std::erase_if(flat.graph.edges, [](Edge edge) { return (edge.from + edge.to) % 2 == 0; });
        Position tall = flat;
        tall.settings["heights"] = std::vector<int>(7, 3 + round % 2);
        ASSERT_EQ(solve(tall, {.theory = false, .threads = 1}).winner, plain_winner(flat))
            << write(tall);
    }
}

}  // namespace
}  // namespace lastmove::test

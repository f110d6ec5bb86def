// Graphs too large for brute force. The searches check each other, or the value follows from how
// the graph was built.
#include <gtest/gtest.h>

#include "kayles/cases.hpp"
#include "solvers/kayles/nimber_memo.hpp"
#include "support/resume.hpp"

namespace lastmove::kayles {
namespace {

test::Variant with(Tuning tuning, unsigned threads = 1) {
    return {{.theory = false, .threads = threads}, tuning};
}

void add_copy(Graph& sum, const Graph& part) {
    for (const Edge& edge : part.edges) {
        sum.edges.push_back({edge.from + sum.vertices, edge.to + sum.vertices});
    }
    sum.vertices += part.vertices;
}

/// With each vertex made a clique, which changes nothing in either play.
Graph blown_up(const std::string& name, int copies) {
    return family("lexicographic(" + name + ",complete:" + std::to_string(copies) + ")");
}

TEST(LargeGraphs, ShapesAndSetsAgree) {
    Random random(21);
    for (int round = 0; round < 30; ++round) {
        const int size = random.between(18, 28);
        const Graph graph = test::random_graph(random, size, (2.5 + round % 5 * 1.5) / size);
        const Position position = position_on(graph, round % 2 == 1);
        const Nimber value = value_of(position, with({.disabled_rules = by_set | rule::full_mex}));
        for (const Tuning& tuning :
             {Tuning{},
              {.disabled_rules = by_shape},
              {.most_kernels = Kernels::portable, .disabled_rules = by_shape},
              {.least_words = 2, .disabled_rules = by_shape | no_leaves},
              {.table_bytes = 1 << 16, .disabled_rules = by_set},
              {.most_kernels = Kernels::portable, .disabled_rules = by_set}}) {
            ASSERT_EQ(value_of(position, with(tuning)), value) << round;
        }
    }
}

// Large enough for waves that overflow, and for sets too large for a wave.
TEST(LargeGraphs, TheFullMexAgreesWithTheSearchWithoutIt) {
    Random random(28);
    Nimber highest = 0;
    for (int round = 0; round < 6; ++round) {
        const int size = 30 + 2 * round;
        const Position position =
            position_on(test::random_graph(random, size, 0.15 + round * 0.04));
        const Nimber value = value_of(position, with({.disabled_rules = by_set | rule::full_mex}));
        highest = std::max(highest, value);
        for (const Tuning& tuning : {Tuning{.disabled_rules = by_set},
                                     {.most_kernels = Kernels::portable, .disabled_rules = by_set},
                                     {.least_words = 2, .disabled_rules = by_set},
                                     {.table_bytes = 1 << 17, .disabled_rules = by_set}}) {
            ASSERT_EQ(value_of(position, with(tuning)), value) << round;
        }
    }
    EXPECT_GE(highest, 6U);
}

TEST(LargeGraphs, WideBoardsAgreeWithNarrowOnes) {
    Random random(22);
    for (const char* name : {"grid:3x4", "petersen:5,2", "random:12,0.3,1"}) {
        for (const bool misere : {false, true}) {
            const Nimber value = value_of(position_on(family(name), misere));
            for (const int copies : {8, 15, 27}) {
                const Position wide =
                    position_on(test::shuffled(random, blown_up(name, copies)), misere);
                EXPECT_EQ(value_of(wide, with({.disabled_rules = by_set})), value) << name;
                if (copies > 8) continue;
                EXPECT_EQ(value_of(wide, with({.disabled_rules = by_shape})), value) << name;
            }
        }
    }
}

TEST(LargeGraphs, PathsByShapeByLengthAndByPeriod) {
    for (const char* name : {"path:90", "cycle:131", "path:270"}) {
        const Position position = position_on(family(name));
        EXPECT_EQ(value_of(position, with({.disabled_rules = by_shape})), value_of(position))
            << name;
    }
    for (int length = 600; length < 640; ++length) {
        const Position position = position_on(family("path:" + std::to_string(length)));
        const Result result = solve(position, {.nimber = true, .threads = 1});
        EXPECT_EQ(result.method, "period of paths");
        EXPECT_EQ(result.nimber, value_of(position, with({}))) << length;
    }
}

TEST(LargeGraphs, ALongPathHasAWinningMove) {
    Position position = position_on(family("path:100001"));
    const Result result = solve(position, {.threads = 1});
    ASSERT_EQ(result.winner, Winner::first);
    position.after = {result.move.value()};
    EXPECT_EQ(value_of(position), 0U);
}

TEST(LargeGraphs, ManyComponents) {
    const Graph wild = family("grid:3x5");
    Graph sum = wild;
    Graph heaps = wild;
    for (int copies = 0; copies < 200; ++copies) add_copy(sum, family("grid:3x3"));
    for (int copies = 0; copies < 3000; ++copies) add_copy(heaps, family("path:2"));
    EXPECT_EQ(value_of(position_on(sum)), value_of(position_on(wild)));
    EXPECT_EQ(value_of(position_on(heaps, true)), value_of(position_on(wild, true)));

    // Each path of three vertices is a nim heap of 2.
    Graph nim;
    const Graph heap = family("path:3");
    for (int copies = 0; copies < 5000; ++copies) add_copy(nim, heap);
    EXPECT_EQ(value_of(position_on(nim, true)), 0U);
    add_copy(nim, heap);
    EXPECT_EQ(value_of(position_on(nim, true)), 2U);
}

TEST(LargeGraphs, HubsAndComplementsAreNotBuiltAsBitSets) {
    // The hub leaves nothing, and a leaf leaves the other leaves.
    EXPECT_EQ(value_of(position_on(family("star:20000"))), 2U);
    EXPECT_EQ(value_of(position_on(family("star:20000"), true)), 2U);
    EXPECT_EQ(value_of(position_on(family("star:20000"), false, "arc-kayles")), 1U);
    // Every maximal clique of a grid has two vertices.
    EXPECT_EQ(value_of(position_on(family("grid:100x100"), false, "clique-forming")), 0U);
    EXPECT_EQ(value_of(position_on(family("grid:100x100"), true, "clique-forming")), 1U);
}

/// A sum of graphs with the nimbers 1, 2, ..., 2^(j-1) has options of every nimber below 2^j - 1,
/// and beside one more vertex it has that one too. The join of the two has the options of both.
TEST(LargeGraphs, HighNimbers) {
    Graph sum{.vertices = 1};
    for (Nimber power = 2; power <= 32; power *= 2) {
        Graph join = sum;
        add_copy(join, sum);
        ++join.vertices;
        for (Vertex from = 0; from < sum.vertices; ++from) {
            for (Vertex to = sum.vertices; to < join.vertices; ++to)
                join.edges.push_back({from, to});
        }
        EXPECT_EQ(value_of(position_on(join), with({})), power);
        EXPECT_EQ(value_of(position_on(join), with({.disabled_rules = by_shape})), power);
        add_copy(sum, join);
    }
}

TEST(LargeGraphs, APairingIsPlayedToTheEnd) {
    for (const char* name : {"grid:20x20", "queens:15"}) {
        const Position position = position_on(family(name));
        const Result result = solve(position, {.line = true, .threads = 1, .time = 60});
        ASSERT_EQ(result.limit, "");
        const auto state = start(position);
        for (const Move& move : result.line.value()) state->play(move);
        EXPECT_TRUE(state->moves().empty());
        EXPECT_EQ(state->result(), result.winner);
    }
}

TEST(LargeGraphs, LimitsGiveUnknown) {
    for (const char* name : {"grid:11x14", "queens:20", "grid:41x44", "grid:99x102"}) {
        for (const bool misere : {false, true}) {
            const Result result = solve(position_on(family(name), misere),
                                        {.threads = 1, .memory = 40 << 20, .time = 0.02});
            EXPECT_EQ(result.winner, Winner::unknown) << name;
            EXPECT_NE(result.limit, "") << name;
        }
    }
}

TEST(LargeGraphs, ThreadsShareGrowingTables) {
    for (const char* name : {"grid:3x11", "queens:8", "random:32,0.2,1", "line(grid:4x5)"}) {
        for (const bool misere : {false, true}) {
            const Position position = position_on(family(name), misere);
            EXPECT_EQ(value_of(position, with({.eager_threads = true}, 3)),
                      value_of(position, with({})));
        }
    }
}

TEST(LargeGraphs, BothKernelsVisitTheSameNodes) {
    for (const char* name : {"grid:3x13", "queens:7", "random:30,0.2,1", "line(grid:4x5)"}) {
        for (const bool misere : {false, true}) {
            const Position position = position_on(family(name), misere);
            const Options options{.nimber = !misere, .theory = false, .threads = 1};
            EXPECT_EQ(solve(position, options, {.most_kernels = Kernels::portable}).nodes,
                      solve(position, options).nodes)
                << name;
        }
    }
}

TEST(LargeGraphs, EverySearchResumes) {
    const std::vector<test::Variant> searches{
        with({}), with({.disabled_rules = by_set}),
        with({.least_words = 2, .disabled_rules = by_shape}),
        with({.most_kernels = Kernels::portable, .least_words = 2})};
    for (const char* name : {"grid:4x6", "random:26,0.2,1", "line(grid:3x5)"}) {
        for (const bool misere : {false, true}) {
            EXPECT_TRUE(test::resumes_soundly(position_on(family(name), misere), searches)) << name;
        }
    }
    // Its nimber is high, so that its options get a full mex.
    EXPECT_TRUE(test::resumes_soundly(position_on(family("random:39,0.2,1")), {with({})}));
}

TEST(NimberMemo, NeverAnswersForAnotherSetAndKeepsMostAsItGrows) {
    Context context({.threads = 1, .memory = 30'000'001});
    NimberMemo& memo = context.table_of<NimberMemo>();
    constexpr Word count = 50'000;
    const auto hash = [](Word set) { return NimberMemo::hash_of(scramble(set)); };
    const auto find = [&](Word wanted) { return NimberMemo::find(memo.probe(wanted), 1); };
    ASSERT_EQ(find(0), 0U);
    for (Word set = 0; set < count; ++set) memo.store(hash(set), set % 64);
    Word kept = 0;
    for (Word set = 0; set < count; ++set) {
        const Word found = find(hash(set));
        ASSERT_TRUE(found == 0 || found == Word{1} << (set % 64 ^ 1));
        kept += found != 0 ? 1 : 0;
        ASSERT_EQ(find(hash(set) ^ Word{1} << (57 + set % 7)), 0U);
    }
    EXPECT_GT(kept, count * 9 / 10);
}

TEST(NimberMemo, KeepsTheLastHashOfEachBucketAsTheSmallestTableGrows) {
    Context context({.threads = 1});
    NimberMemo memo(context, 1 << 16);
    for (Word bucket = 1; bucket <= 128; ++bucket) memo.store((bucket << 57) - 1, bucket % 64);
    memo.make_room(1024);
    for (Word bucket = 1; bucket <= 128; ++bucket)
        ASSERT_EQ(NimberMemo::find(memo.probe((bucket << 57) - 1), 0), Word{1} << bucket % 64);
}

}  // namespace
}  // namespace lastmove::kayles
